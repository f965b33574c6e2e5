/** An animation is a table from whole ticks to a frame. Its only state is the tick at which it began, kept in a field. */
import { expectArray, expectInteger, expectObject, fail, refuse } from "../../values/internal.ts";

export interface Animation {
  /** Ticks for one pass through all frames. */
  readonly length: number;
  /** The frame, from 0, that shows `ticks` after the start: `time.now - startedAt`. */
  frameAt(ticks: number): number;
  /** Whether an animation that does not loop has played out. */
  doneAt(ticks: number): boolean;
}

/** `durations` gives each frame's length in whole ticks. It loops unless told not to, and then holds its last frame. */
export function animation(durations: readonly number[], options: { readonly loop?: boolean } = {}): Animation {
  const { loop = true } = expectObject(options, "the options of animation()", ["loop"]);
  if (typeof loop !== "boolean") refuse("the loop option of animation()", "true or false", loop);
  if (expectArray(durations, "the durations of animation()").length === 0)
    fail("bad-definition", "an animation needs at least one frame");
  const ends: number[] = [];
  for (const [frame, ticks] of durations.entries()) {
    ends.push((ends.at(-1) ?? 0) + expectInteger(ticks, `the duration of frame ${frame}, in whole ticks,`, 1));
  }
  const length = ends[ends.length - 1];
  return Object.freeze<Animation>({
    length,
    frameAt(ticks) {
      const at = loop ? Math.max(ticks, 0) % length : Math.min(ticks, length - 1);
      return ends.findIndex((end) => at < end);
    },
    doneAt: (ticks) => !loop && ticks >= length,
  });
}
