/** New replays from a timeline. A branch is the run up to a take-over and then the new play, and a cut is a range of it. */
import { endingWith, expectInteger, fail } from "../../values/internal.ts";
import { posesSlot, systemsSlot, withPose } from "../file/event-checks.ts";
import { inStreamOrder, type Replay } from "../file/replay.ts";
import { record, recordWith } from "../recording/record.ts";
import { Recording } from "../recording/recording.ts";
import { Cursor } from "./cursor.ts";
import { handOver } from "./player.ts";
import type { Timeline } from "./timeline.ts";

export interface Branch {
  /** The tick of the take-over. */
  readonly from: number;
  /** Ends the branch. The sim is no longer the cursor's: give it to a new one. */
  finish(): Replay;
}

/** What comes before it is the timeline's own input, so it needs no state to start from. */
class Continuation extends Recording {
  protected override get standsAlone(): boolean {
    return false;
  }
}

export function canBranch({ sim, tick, timeline }: Cursor): boolean {
  return sim.outcome === null && tick !== timeline.crash?.tick && tick <= timeline.checkedInputs.lastTick;
}

export function startBranch(cursor: Cursor, recordedOn: string): Branch {
  const { sim, tick: from, timeline } = cursor;
  if (!canBranch(cursor)) fail("bad-call", `the run is over at tick ${from}; take over from an earlier tick`);
  handOver(sim);
  const recorder = recordWith(sim, { recordedOn }, Continuation);
  const { seed, level, config, start, actions } = timeline.replay;
  // Only at the last tick has a cursor made the poses of the tick that it stands on.
  const isPosed = from === timeline.checkedInputs.lastTick;
  const earlier = actions.filter(({ tick, type }) => tick < from || (isPosed && type === "pose"));
  const shared = from - timeline.firstTick;
  return {
    from,
    finish() {
      const live = recorder.finish();
      const checks = new Uint32Array(shared + live.length + 1);
      checks.set(live.expected.checks, shared);
      const { trace } = timeline;
      checks.set(Array.from(trace.checks).slice(0, shared + 1));
      const eventChecks = new Uint32Array(2 * checks.length);
      eventChecks.set(live.expected.eventChecks ?? [], systemsSlot(shared));
      const earlierEvents = Array.from(trace.eventChecks ?? []);
      eventChecks.set(earlierEvents.slice(0, posesSlot(shared)));
      // The poses that were made before the take-over come before those made after it.
      eventChecks[posesSlot(shared)] += live.actions
        .filter(({ tick, type }) => tick === from && type === "pose")
        .reduce((check) => withPose(check, 0), isPosed ? earlierEvents[posesSlot(shared)] : 0);
      return {
        ...live,
        seed,
        level,
        config,
        start,
        length: shared + live.length,
        actions: inStreamOrder([...earlier, ...live.actions]),
        expected: { ...live.expected, checks, eventChecks },
      };
    },
  };
}

/**
 * Pauses after each tick, so that its owner can keep a page alive. A range that ends in a crash keeps the crash. The cut
 * of a game that cannot be saved has the whole run up to `to`.
 */
export function* cutReplay(timeline: Timeline, from: number, to: number, recordedOn: string): Generator<void, Replay> {
  expectInteger(from, "the first tick of a cut", timeline.firstTick, timeline.reached - 1);
  expectInteger(to, "the last tick of a cut", from + 1, timeline.reached);
  const cursor = new Cursor(timeline, timeline.checkpoints ? from : timeline.firstTick);
  return yield* endingWith(() => cursor.sim.dispose(), recordTo(cursor, to, recordedOn));
}

function* recordTo(cursor: Cursor, to: number, recordedOn: string): Generator<void, Replay> {
  const recorder = record(cursor.sim, { recordedOn });
  while (cursor.tick < to) yield cursor.step();
  return recorder.finish();
}
