/** Long work in slices, between which the page draws and answers. */
const SLICE_MS = 12;

export async function inSlices<T>(work: Iterator<void, T>): Promise<T> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume));
    const until = performance.now() + SLICE_MS;
    do {
      const next = work.next();
      if (next.done) return next.value;
    } while (performance.now() < until);
  }
}
