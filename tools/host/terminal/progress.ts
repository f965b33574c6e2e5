/** A progress bar on standard error, where that is a terminal. */

export interface Progress extends Disposable {
  advance(steps?: number): void;
}

export async function showProgress(total: number): Promise<Progress> {
  if (!process.stderr.isTTY) return { advance() {}, [Symbol.dispose]() {} };
  const { SingleBar, Presets } = await import("cli-progress");
  const bar = new SingleBar(
    { format: "{bar} {value} of {total}", clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return { advance: (steps = 1) => bar.increment(steps), [Symbol.dispose]: () => bar.stop() };
}
