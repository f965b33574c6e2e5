/**
 * The line of loads. Each gets its turn in the order asked for, and time stands still until it has ended. So neither the
 * network nor the disk decides anything, and a recording holds no timing.
 */
import { native, nextTask } from "./natives.ts";

/** Less than the tools give a tick before they call it a hang. */
export const PATIENCE_SECONDS = 8;
/** They give a page longer to open, when a dev server may first have to build it. */
const OPENING_SECONDS = 40;
/** A page that always has a load under way still gets its ticks. */
const MAX_TURNS_A_TICK = 10_000;

const cancelTimer = clearTimeout.bind(window);

/** Whether it settles, either way, before our patience ends. */
export function endsInTime(promise: Promise<unknown>, seconds = PATIENCE_SECONDS): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = native.setTimeout(() => resolve(false), 1000 * seconds);
    const end = (): void => {
      cancelTimer(timer);
      resolve(true);
    };
    promise.then(end, end);
  });
}

interface Waiter {
  readonly tick: number;
  readonly isRecording: boolean;
  noteUncontrolled(name: string): void;
}

export class Loads {
  readonly #turns: (() => Promise<unknown>)[] = [];
  readonly #page: Waiter;
  #stirred: PromiseWithResolvers<void> | undefined;

  constructor(page: Waiter) {
    this.#page = page;
  }

  hold<T>(load: Promise<T> | (() => Promise<T>), what: string): Promise<T> {
    if (typeof load !== "function") load.catch(() => {});
    return new Promise((resolve) => {
      this.add(async () => {
        const begun = typeof load === "function" ? load() : load;
        const end = (): Promise<void> => {
          resolve(begun);
          return nextTask();
        };
        if (await this.wait(begun, what)) return end();
        const endLater = (): void => this.add(end);
        begun.then(endLater, endLater);
      });
    });
  }

  /**
   * For an `import()`, which begins in its turn since it runs code. A module may await loads at its top level, so its own go
   * ahead of the line. If it awaits anything else, it ends in the callback that lets it go on.
   */
  holdModule<T>(begin: () => Promise<T>): Promise<T> {
    return new Promise((resolve) => {
      this.add(async () => {
        const behind = this.#turns.splice(0);
        this.#stirred = Promise.withResolvers();
        let hasEnded = false;
        const ended = new Promise<T>((run) => run(begin())).finally(() => {
          hasEnded = true;
        });
        resolve(ended);
        await this.wait(Promise.race([ended, this.#stirred.promise]), "an import()");
        await nextTask();
        await this.settle(() => hasEnded);
        this.#turns.unshift(...behind);
      });
    });
  }

  /** Whether it ended in time. If not, it is named, and the page goes on. */
  async wait(work: Promise<unknown>, what: string): Promise<boolean> {
    const { tick, isRecording } = this.#page;
    const seconds = tick === 0 && !isRecording ? OPENING_SECONDS : PATIENCE_SECONDS;
    const hasEnded = await endsInTime(work, seconds);
    if (!hasEnded) this.#page.noteUncontrolled(`${what} (not ended after ${seconds} seconds)`);
    return hasEnded;
  }

  /** Says that the page's code has asked for something, which shows that a module has begun to run. */
  stir(): void {
    this.#stirred?.resolve();
  }

  async settle(isEnough?: () => boolean): Promise<void> {
    for (let left = MAX_TURNS_A_TICK; left > 0 && this.#turns.length > 0 && !isEnough?.(); left--)
      await this.#turns.shift()?.();
  }

  add(turn: () => Promise<unknown>): void {
    this.#turns.push(turn);
    this.stir();
  }
}
