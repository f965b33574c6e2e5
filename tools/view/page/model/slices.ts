/** Long work in slices, between which the page draws and answers. */
import type { Cursor, Playback } from "../../../../src/replay/internal.ts";
import { messageOf } from "../../../../src/values/internal.ts";

const SLICE_MS = 12;
/** To draw the page in every frame would take much of the time from the work. */
const PROGRESS_MS = 250;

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

/** Work in slices that can be watched and given up. Once cancelled, it has neither a result nor a failure to come. */
export class Job<T> {
  readonly over: Promise<void>;
  steps = 0;
  result: T | undefined;
  failure: string | undefined;
  #isCancelled = false;

  constructor(work: Generator<void, T>, onChange: () => void) {
    const progress = setInterval(onChange, PROGRESS_MS);
    this.over = inSlices(this.#run(work)).then(() => {
      clearInterval(progress);
      onChange();
    });
  }

  cancel(): void {
    this.#isCancelled = true;
  }

  *#run(work: Generator<void, T | undefined>): Generator<void, void> {
    try {
      for (; !this.#isCancelled; this.steps++) {
        const next = work.next();
        if (next.done) {
          this.result = next.value;
          return;
        }
        yield;
      }
      // The work disposes of its sim.
      work.return(undefined);
    } catch (error) {
      this.failure = messageOf(error);
    }
  }
}

export function* stepsTo(run: Playback, tick: number): Generator<void, void> {
  for (; !run.done && run.tick < tick; run.step()) yield;
}

/** Returns whether the cursor has arrived. With no checkpoints the way may be long, and it goes a slice at a call. */
export function approach(cursor: Cursor, tick: number): boolean {
  return cursor.seek(tick, cursor.timeline.checkpoints ? undefined : startSlice());
}
