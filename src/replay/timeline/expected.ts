/** Expected beside actual. A file holds whole states only at its keyframes, so that is where fields can be compared. */
import type { Keyframe } from "../file/replay.ts";
import { diffKeyframe, type KeyframeDiff } from "../verify/verify.ts";
import type { Cursor } from "./cursor.ts";
import type { Timeline } from "./timeline.ts";

/**
 * A keyframe that shows how the run differs: the first from `tick` on, or else the last. Those at which the run is
 * back in step show nothing. A run that ends early is compared, as it ended, with the next keyframe too.
 */
export function keyframeFor(timeline: Timeline, tick: number): Keyframe | undefined {
  const { replay, mismatches, reached, crash, outcome } = timeline;
  const { keyframes } = replay.expected;
  const lastWhole = crash ? reached - 1 : reached;
  const usable = keyframes.filter(({ tick }) => tick <= lastWhole && mismatches.has(tick));
  const unreached = outcome && !crash && keyframes.find(({ tick }) => tick > reached);
  if (unreached) usable.push(unreached);
  return usable.find((keyframe) => keyframe.tick >= tick) ?? usable.at(-1);
}

/** Moves `cursor` to the keyframe, or as far as the run goes. */
export function compareWithKeyframe(cursor: Cursor, keyframe: Keyframe): KeyframeDiff {
  cursor.seek(keyframe.tick);
  return diffKeyframe(cursor.sim, keyframe);
}
