/** A progress bar on standard error, where that is a terminal. */

export interface Progress extends Disposable {
  advance(steps?: number): void;
  /** For work that turns up on the way. */
  addStep(): void;
}

export async function showProgress(total: number, unit = ""): Promise<Progress> {
  if (!process.stderr.isTTY) return { advance() {}, addStep() {}, [Symbol.dispose]() {} };
  const { SingleBar, Presets } = await import("cli-progress");
  // Parts of a step move the bar and not the count, and they may add up to a hair less than a whole.
  const formatValue = (value: number): string => String(Math.floor(value + 1e-6));
  const bar = new SingleBar(
    { format: `{bar} {value} of {total}${unit}`, formatValue, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return {
    advance: (steps = 1) => bar.increment(steps),
    addStep: () => bar.setTotal(bar.getTotal() + 1),
    [Symbol.dispose]: () => bar.stop(),
  };
}

/** Does the work of one step, and lets the bar creep through that step in the `seconds` that it may take. */
export async function asOneStep<T>(progress: Progress, seconds: number, work: () => Promise<T>): Promise<T> {
  let left = seconds + 1;
  const timer = setInterval(() => {
    if (left === 1) return;
    left--;
    progress.advance(1 / (seconds + 1));
  }, 1000);
  return await work().finally(() => {
    clearInterval(timer);
    progress.advance(left / (seconds + 1));
  });
}

/** Does work that has a limit of time, under a bar of the seconds that it has taken. */
export async function withSecondsShown<T>(seconds: number | undefined, work: () => Promise<T>): Promise<T> {
  if (seconds === undefined) return work();
  using progress = await showProgress(seconds, " s");
  let shown = 0;
  const timer = setInterval(() => progress.advance(Number(shown++ < seconds)), 1000);
  return await work().finally(() => clearInterval(timer));
}
