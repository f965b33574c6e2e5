/** What an update moved, from the summaries of the old file and the new. */
import type { Json } from "../../src/core/index.ts";
import type { Replay } from "../../src/replay/index.ts";
import { valueWords } from "../host/terminal/differences.ts";
import { plain } from "../host/terminal/words.ts";

const SAME_END = "takes another way to the same end";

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

/** Such as `was 41, now 42`. */
export function movedWords(moved: Moved): string {
  const [left, right] = sidesOf(moved);
  if (left === undefined) return "new";
  if (right === undefined) return "gone";
  if (left === right) return SAME_END;
  return moved.kind === "field" ? `was "${left}", now "${right}"` : `was ${left}, now ${right}`;
}

/** What it was and what it is, for two columns. */
export function movedCells(moved: Moved): [string, string] {
  const [left, right] = sidesOf(moved);
  return [left ?? "(none)", left === right ? SAME_END : (right ?? "(none)")];
}

function sidesOf({ kind, was, now }: Moved): (string | undefined)[] {
  // A field's line ends in digits of its print, which mean nothing to a reader.
  return [was, now].map((value) =>
    value === undefined ? undefined : kind === "field" ? plain(String(value).replace(/ #\w+$/, "")) : valueWords(value),
  );
}
