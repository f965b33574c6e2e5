/** A progress bar on standard error, where that is a terminal. */

export interface Progress extends Disposable {
  advance(steps?: number): void;
}

export async function showProgress(total: number, unit = ""): Promise<Progress> {
  if (!process.stderr.isTTY) return { advance() {}, [Symbol.dispose]() {} };
  const { SingleBar, Presets } = await import("cli-progress");
  const bar = new SingleBar(
    { format: `{bar} {value} of {total}${unit}`, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return { advance: (steps = 1) => bar.increment(steps), [Symbol.dispose]: () => bar.stop() };
}

/** Does work that has a limit of time, under a bar of the seconds that it has taken. */
export async function withSecondsShown<T>(seconds: number | undefined, work: () => Promise<T>): Promise<T> {
  if (seconds === undefined) return work();
  using progress = await showProgress(seconds, " s");
  let shown = 0;
  const timer = setInterval(() => progress.advance(Number(shown++ < seconds)), 1000);
  return await work().finally(() => clearInterval(timer));
}
