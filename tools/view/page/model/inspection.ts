/** What the inspector shows. Where that is dear to work out, as in a large world, it waits until the viewer rests. */
import type { Snapshot } from "../../../../src/core/index.ts";
import type { KeyframeDiff } from "../../../../src/replay/index.ts";
import {
  Cursor,
  compareWithKeyframe,
  type Explanation,
  explainTick,
  keyframeFor,
  type Timeline,
} from "../../../../src/replay/internal.ts";
import type { Playhead } from "./playhead.ts";
import { approach } from "./slices.ts";

const CHEAP_MS = 25;
const REST_MS = 150;

export class Inspection {
  explanation: Explanation;
  /** `snapshot` is the state of the run that was compared. */
  comparison: (KeyframeDiff & { readonly snapshot: Snapshot }) | undefined;
  /** Its own, so that looking into a tick never disturbs the picture. */
  readonly #cursor: Cursor;
  #costMs = 0;
  #refreshedAtMs = 0;
  #movedAtMs = 0;
  #tick: number;
  #isOfBranch = false;

  constructor(timeline: Timeline) {
    this.#cursor = new Cursor(timeline);
    this.#tick = timeline.firstTick;
    this.explanation = explainTick(this.#cursor, this.#tick);
  }

  dispose(): void {
    this.#cursor.sim.dispose();
  }

  /** Returns whether anything changed. */
  refresh({ tick, branch, cursor, driver }: Playhead): boolean {
    const nowMs = performance.now();
    if (tick !== this.#tick) [this.#tick, this.#movedAtMs] = [tick, nowMs];
    const isOfBranch = branch !== undefined;
    const keyframe = isOfBranch ? undefined : keyframeFor(cursor.timeline, tick);
    const isStale = tick !== this.explanation.tick || isOfBranch !== this.#isOfBranch;
    if (!isStale && keyframe?.tick === this.comparison?.tick) return false;
    const isResting = nowMs - this.#movedAtMs > REST_MS;
    const isDue = driver.paused || nowMs - this.#refreshedAtMs > REST_MS;
    if (!isResting && !(this.#costMs < CHEAP_MS && isDue)) return false;

    if (keyframe?.tick !== this.comparison?.tick) {
      if (keyframe && !approach(this.#cursor, keyframe.tick)) return false;
      this.comparison = keyframe && {
        ...compareWithKeyframe(this.#cursor, keyframe),
        snapshot: this.#cursor.sim.reader.snapshot(),
      };
      if (!isStale) return true;
    }
    if (!isOfBranch && !approach(this.#cursor, tick - 1)) return false;
    const { sim } = cursor;
    this.explanation = isOfBranch
      ? { tick, snapshot: sim.reader.snapshot(), systems: [], inputs: [], events: [] }
      : explainTick(this.#cursor, tick);
    this.#isOfBranch = isOfBranch;
    this.#refreshedAtMs = performance.now();
    this.#costMs = this.#refreshedAtMs - nowMs;
    return true;
  }
}
