/** Ten minutes of the arena, indexed: the worst seek against playing it whole, and what the index weighs. */
import { heapStats } from "bun:jsc";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { playReplay, type Replay, record } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { Cursor } from "../../src/replay/timeline/cursor.ts";
import { openTimeline } from "../../src/replay/timeline/timeline.ts";
import { unwrap } from "../../src/values/failure.ts";
import { median } from "../measure.ts";
import { fasterThan, type Row, within } from "../row.ts";

const TICKS = 600 * arena.tickRate;

function recordMarathon(): Replay {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, TICKS);
  return recorder.finish();
}

function milliseconds(work: () => void): number {
  const startNs = Bun.nanoseconds();
  work();
  return (Bun.nanoseconds() - startNs) / 1e6;
}

function heapMb(): number {
  Bun.gc(true);
  return heapStats().heapSize / 1e6;
}

export default function* seek(): Iterable<Row> {
  const replay = recordMarathon();
  const beforeMb = heapMb();
  const timeline = unwrap(openTimeline(arena, replay));
  timeline.index();
  const indexMb = heapMb() - beforeMb;
  if (timeline.reached !== TICKS || timeline.divergence !== undefined) throw new Error("the run did not replay");

  // The dearest seeks are to the last tick before each checkpoint. All of them are tried, from the start.
  const cursor = new Cursor(timeline);
  let worstMs = 0;
  for (let tick = TICKS; tick > 0; tick = (timeline.checkpoints?.atOrBefore(tick).tick ?? 0) - 1) {
    const tries = [1, 2, 3].map(() => {
      cursor.seek(0);
      return milliseconds(() => cursor.seek(tick));
    });
    worstMs = Math.max(worstMs, median(tries));
  }
  const wholeMs = milliseconds(() => unwrap(playReplay(arena, replay)).step(TICKS));
  const work = "the worst seek in ten minutes of the arena";
  yield fasterThan({ work, ours: worstMs, peer: ["replaying it whole", wholeMs], unit: "ms", target: 50 });
  yield within({ work: "that seek", ours: worstMs, peer: ["budget", 100], unit: "ms", target: 1 });
  yield within({ work: "its index", ours: indexMb, peer: ["budget", 64], unit: "MB", target: 1 });
}
