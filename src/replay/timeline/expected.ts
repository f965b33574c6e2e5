/** Expected beside actual. A file holds whole states only at its keyframes, so that is where fields can be compared. */
import type { Keyframe } from "../replay.ts";
import { diffKeyframe, type KeyframeDiff } from "../verify.ts";
import type { Cursor } from "./cursor.ts";
import type { Timeline } from "./timeline.ts";

/** The first keyframe from both `tick` and the divergence on, or else the last since the divergence, that the run reaches. */
export function keyframeFor({ replay, divergence, reached, crash }: Timeline, tick: number): Keyframe | undefined {
  if (divergence === undefined) return undefined;
  const lastWhole = crash ? reached - 1 : reached;
  const usable = replay.expected.keyframes.filter(({ tick }) => tick >= divergence && tick <= lastWhole);
  return usable.find((keyframe) => keyframe.tick >= tick) ?? usable.at(-1);
}

/** Moves `cursor` to the keyframe. */
export function compareWithKeyframe(cursor: Cursor, keyframe: Keyframe): KeyframeDiff {
  cursor.seek(keyframe.tick);
  return diffKeyframe(cursor.sim, keyframe);
}
