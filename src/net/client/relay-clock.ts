/**
 * What time it is at the relay, from the latest pings. The two directions are measured apart, so neither the clocks nor the
 * two delays need be alike. It goes by the median, which a stall does not move, and allows for the jitter around it.
 */

const PING_MS = 500;
/** The first few come faster, so that the pace is right from the start. */
const [FIRST_PINGS, FIRST_PING_MS] = [8, 50];
/** A longer gap between two wakes is time in which the client was busy, as a page is while it loads. */
const BUSY_MS = 200;
const SAMPLES = 24;
const MAX_JITTER_MS = 80;
/** Two clocks that run on do not drift this far apart within the samples, even if a browser blurs its own. */
const STEP_MS = 200;

export class RelayClock {
  roundTripMs = 0;
  /** Add it to the client's time: the relay's time by which a message sent then will have arrived. */
  arrivalMs = 0;
  /** The same with no allowance for jitter. */
  usualArrivalMs = 0;
  /** Likewise: the relay's time up to which its messages will have come in. */
  heardMs = 0;
  readonly #samples: { readonly up: number; readonly down: number }[] = [];

  /** Whether the samples are all from pings that the client was awake for. */
  #isClean = false;
  #pingAtMs = Number.NEGATIVE_INFINITY;
  #awakeAtMs = 0;
  #busyUntilMs = 0;

  get samples(): number {
    return this.#samples.length;
  }

  /** Call it whenever the client's code runs. */
  wake(nowMs: number): void {
    if (nowMs - this.#awakeAtMs > BUSY_MS) this.#busyUntilMs = nowMs;
    this.#awakeAtMs = nowMs;
  }

  /** Whether to send a ping now. */
  takePing(nowMs: number): boolean {
    if (nowMs < this.#pingAtMs) return false;
    this.#pingAtMs = nowMs + (this.samples < FIRST_PINGS ? FIRST_PING_MS : PING_MS);
    return true;
  }

  /** An answer that may have waited for a busy client says little of the line, and counts only until a better one comes. */
  note(sentAtMs: number, relayMs: number, nowMs: number): void {
    const mayHaveWaited = sentAtMs < this.#busyUntilMs;
    const samples = this.#samples;
    const [up, down] = [relayMs - sentAtMs, nowMs - relayMs];
    // A round trip cannot be negative. So one clock has stood still, as `performance.now` may in a sleep.
    if (samples.some((old) => Math.min(old.up + down, up + old.down) < -STEP_MS))
      [samples.length, this.#isClean, this.#pingAtMs] = [0, false, nowMs];
    if (mayHaveWaited && this.#isClean) return;
    if (!mayHaveWaited && !this.#isClean) [samples.length, this.#isClean] = [0, true];
    if (samples.push({ up, down }) > SAMPLES) samples.shift();
    this.roundTripMs = median(samples.map(({ up, down }) => up + down));
    const ups = samples.map(({ up }) => up);
    this.arrivalMs = slowest(ups);
    this.usualArrivalMs = median(ups);
    this.heardMs = -slowest(samples.map(({ down }) => down));
  }
}

function slowest(delays: readonly number[]): number {
  const middle = median(delays);
  return middle + Math.min(2 * median(delays.map((delay) => Math.abs(delay - middle))), MAX_JITTER_MS);
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
}
