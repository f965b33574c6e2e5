/** Long work in slices, between which the page draws and answers. */
import type { Cursor } from "../../../../src/replay/internal.ts";

const SLICE_MS = 12;

/** Tells when a slice that starts now is used up. */
function startSlice(): () => boolean {
  const until = performance.now() + SLICE_MS;
  return () => performance.now() >= until;
}

export async function inSlices<T>(work: Iterator<void, T>): Promise<T> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume));
    const isOver = startSlice();
    do {
      const next = work.next();
      if (next.done) return next.value;
    } while (!isOver());
  }
}

/** Returns whether the cursor has arrived. With no checkpoints the way may be long, and it goes a slice at a call. */
export function approach(cursor: Cursor, tick: number): boolean {
  return cursor.seek(tick, cursor.timeline.checkpoints ? undefined : startSlice());
}
