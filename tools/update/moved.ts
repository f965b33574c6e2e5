/** What an update moved, from the summaries of the old file and the new. */
import type { Json } from "../../src/core/index.ts";
import type { Replay } from "../../src/replay/index.ts";
import { valueWords } from "../host/terminal/differences.ts";
import { plain } from "../host/terminal/words.ts";

export interface Moved {
  readonly kind: "event" | "diagnostic" | "field";
  readonly name: string;
  /** Absent on the side that has no such thing. */
  readonly was?: Json;
  readonly now?: Json;
}

/** There is nothing to list if the old file had no summary. */
export function whatMoved({ summary: before }: Replay, { summary: after }: Replay): Moved[] {
  if (!before || !after) return [];
  return (["event", "diagnostic", "field"] as const).flatMap((kind) => {
    const [old, fresh] = [before, after].map(
      (summary) => new Map(Object.entries(summary[`${kind}s`]) as [string, Json][]),
    );
    const none = kind === "event" ? 0 : undefined;
    return [...new Set([...old.keys(), ...fresh.keys()])]
      .map(
        (name): Moved => ({
          kind,
          name,
          was: old.has(name) ? old.get(name) : none,
          now: fresh.has(name) ? fresh.get(name) : none,
        }),
      )
      .filter(({ was, now }) => JSON.stringify(was) !== JSON.stringify(now));
  });
}

/** Sets apart the names of the fields whose history changed and whose line reads as before, which have no numbers to show. */
export function splitMoved(moved: readonly Moved[] = []): { shown: Moved[]; sameTotals: string[] } {
  function readsTheSame(item: Moved): boolean {
    const [left, right] = sidesOf(item);
    return item.kind === "field" && left === right;
  }
  return {
    shown: moved.filter((item) => !readsTheSame(item)),
    sameTotals: moved.filter(readsTheSame).map(({ name }) => name),
  };
}

/** Such as `was 41, now 42`. */
export function movedWords(moved: Moved): string {
  const [left, right] = sidesOf(moved);
  if (left === undefined) return "new";
  if (right === undefined) return "gone";
  return moved.kind === "field" ? `was "${left}", now "${right}"` : `was ${left}, now ${right}`;
}

/** What it was and what it is, for two columns. */
export function movedCells(moved: Moved): [string, string] {
  const [left, right] = sidesOf(moved);
  return [left ?? "(none)", right ?? "(none)"];
}

function sidesOf({ kind, was, now }: Moved): (string | undefined)[] {
  // A field's line ends in digits of its print, which mean nothing to a reader.
  return [was, now].map((value) =>
    value === undefined ? undefined : kind === "field" ? plain(String(value).replace(/ #\w+$/, "")) : valueWords(value),
  );
}
