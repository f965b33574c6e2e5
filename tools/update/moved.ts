/** What an update moved, from the summaries of the old file and the new: the ending, counts of events and single values. */
import type { Json } from "../../src/core/index.ts";
import type { Replay } from "../../src/replay/index.ts";
import { endTickOf } from "../../src/replay/internal.ts";
import { valueWords } from "../host/terminal/differences.ts";
import { number, outcomeWords } from "../host/terminal/words.ts";

export interface Moved {
  readonly kind: "ending" | "event" | "diagnostic" | "value";
  readonly name: string;
  /** Absent on the side that has no such thing. */
  readonly was?: Json;
  readonly now?: Json;
}

/** Only the ending is known of an old file that had no summary. */
export function whatMoved(old: Replay, fresh: Replay): Moved[] {
  const [was, now] = [old, fresh].map(
    (side) => `${outcomeWords(side.expected.outcome)} at tick ${number(endTickOf(side))}`,
  );
  const [before, after] = [old.summary, fresh.summary];
  const counted = (["event", "diagnostic", "value"] as const).flatMap((kind) => {
    if (!before || !after) return [];
    const [left, right] = [before, after].map(
      (summary) => new Map(Object.entries(summary[`${kind}s`]) as [string, Json][]),
    );
    // A value is listed only if it changed in its run, so of one that a side lacks nothing can be said.
    const names =
      kind === "value" ? [...left.keys()].filter((name) => right.has(name)) : [...left.keys(), ...right.keys()];
    const none = kind === "event" ? 0 : undefined;
    const valueIn = (side: Map<string, Json>, name: string): Json | undefined =>
      side.has(name) ? side.get(name) : none;
    return [...new Set(names)].map(
      (name): Moved => ({ kind, name, was: valueIn(left, name), now: valueIn(right, name) }),
    );
  });
  const moved: Moved[] = [{ kind: "ending", name: "ending", was, now }, ...counted];
  return moved.filter((item) => JSON.stringify(item.was) !== JSON.stringify(item.now));
}

/** What it was and what it is. */
export function movedCells({ kind, was, now }: Moved): string[] {
  return [was, now].map((value) =>
    value === undefined ? "none" : kind === "ending" ? String(value) : valueWords(value),
  );
}
