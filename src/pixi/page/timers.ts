/** Timers, animation frames and idle callbacks, by the page's own clock. */
import type { Page } from "./page.ts";

/** As in a browser, a timer that is set from five others in a row waits at least this long. Time must move for such a chain to end. */
const [MAX_NESTING, NESTED_MS] = [5, 4];

interface Timer {
  readonly run: () => unknown;
  readonly everyMs: number | undefined;
  dueMs: number;
  nesting: number;
}

export function takeTimers(page: Page): void {
  const timers = new Map<number, Timer>();
  let frames = new Map<number, FrameRequestCallback>();
  let dueFrames = frames;
  let [lastId, nesting] = [0, 0];
  const dueAfter = (ms: number, depth: number): number => page.now + Math.max(ms, depth > MAX_NESTING ? NESTED_MS : 0);

  function set(handler: TimerHandler, delay: unknown, args: unknown[], repeats: boolean): number {
    const ms = Math.max(Number(delay) | 0, 0);
    const run =
      typeof handler === "function" ? () => handler.apply(window, args) : () => new Function(String(handler))();
    timers.set(++lastId, {
      run,
      everyMs: repeats ? ms : undefined,
      dueMs: dueAfter(ms, nesting + 1),
      nesting: nesting + 1,
    });
    return lastId;
  }
  const clear = (id: number): void => void timers.delete(Number(id));
  Object.assign(window, {
    setTimeout: (handler: TimerHandler, ms?: number, ...args: unknown[]) => set(handler, ms, args, false),
    setInterval: (handler: TimerHandler, ms?: number, ...args: unknown[]) => set(handler, ms, args, true),
    clearTimeout: clear,
    clearInterval: clear,
    requestIdleCallback: (run: IdleRequestCallback) =>
      set(() => run({ didTimeout: false, timeRemaining: () => 0 }), 1, [], false),
    cancelIdleCallback: clear,
    requestAnimationFrame(callback: FrameRequestCallback): number {
      frames.set(++lastId, callback);
      return lastId;
    },
    cancelAnimationFrame(id: number): void {
      frames.delete(id);
      dueFrames.delete(id);
    },
  });

  /** Of those due together, the one that was set first. */
  function nextDue(): [number, Timer] | undefined {
    let next: [number, Timer] | undefined;
    // A tick is no whole number of milliseconds, so a time that it should just reach may be a hair ahead.
    for (const entry of timers) if (entry[1].dueMs < (next?.[1].dueMs ?? page.now + 1e-6)) next = entry;
    return next;
  }

  page.on("timers", async () => {
    for (let due = nextDue(); due; due = nextDue()) {
      const [id, timer] = due;
      // An interval keeps its pace, although it can only run when a tick does.
      if (timer.everyMs === undefined) timers.delete(id);
      else timer.dueMs += Math.max(timer.everyMs, NESTED_MS);
      nesting = timer.nesting;
      await page.call(timer.run);
    }
    nesting = 0;
  });

  page.on("frames", async () => {
    [dueFrames, frames] = [frames, new Map()];
    for (const callback of dueFrames.values()) await page.call(() => callback(page.now));
  });
}
