/** A rate that may be saved up for a few seconds, since a stalled connection delivers all that it has held back at once. */

const BURST_SECONDS = 5;

export class Allowance {
  #usedSeconds = 0;
  #atMs = Number.NEGATIVE_INFINITY;

  /** Uses up what so many seconds allow. If there is not that much left, it uses nothing and returns false. */
  take(seconds: number, nowMs: number): boolean {
    const used = Math.max(this.#usedSeconds - (nowMs - this.#atMs) / 1000, 0) + seconds;
    if (used > BURST_SECONDS) return false;
    this.#usedSeconds = used;
    this.#atMs = nowMs;
    return true;
  }
}
