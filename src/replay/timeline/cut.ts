/** Cuts a range of a timeline into a replay that stands alone. It expects what today's code does, so it verifies. */
import { expectInteger } from "../../core/internal.ts";
import type { Replay } from "../file/replay.ts";
import { record } from "../recording/record.ts";
import { Cursor } from "./cursor.ts";
import type { Timeline } from "./timeline.ts";

/** Pauses after each tick, so that its owner can keep a page alive. A range that ends in a crash keeps the crash. */
export function* cutReplay(timeline: Timeline, from: number, to: number, recordedOn: string): Generator<void, Replay> {
  expectInteger(from, "the first tick of a cut", timeline.firstTick, timeline.reached - 1);
  expectInteger(to, "the last tick of a cut", from + 1, timeline.reached);
  const cursor = new Cursor(timeline, from);
  const recorder = record(cursor.sim, { recordedOn });
  while (cursor.tick < to) yield cursor.step();
  return recorder.finish();
}
