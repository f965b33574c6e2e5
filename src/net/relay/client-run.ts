/** One run of the match in one client, as the relay knows it from its checks. It outlasts a broken line, but not a reload. */

/** A player who strays this many times within this time is refused. */
const [MOST_STRAYS, STRAYS_WITHIN_MS] = [3, 300_000];

export class ClientRun {
  /** `null` for a spectator. */
  readonly player: number | null;
  readonly secret: string;
  /** The first block whose checks it has yet to report. */
  nextBlock = 0;
  /** The first block after the state that it took on last for having strayed. */
  restartBlock: number | undefined;
  reportedAtMs = 0;
  /** As of its last ping. */
  confirmedTick = 0;
  hasEnded = false;
  /** Whether it will never report again. */
  isGone = false;
  /** Set from when it is found to have strayed until it says that it has taken on another state. No check counts meanwhile. */
  strayedAt: { readonly tick: number; readonly atMs: number } | undefined;
  #straysAtMs: readonly number[];

  /** `before` is the seat's previous run. A player who reloads keeps its count of strays. */
  constructor(player: number | null, secret: string, before?: ClientRun) {
    this.player = player;
    this.secret = secret;
    this.#straysAtMs = before?.secret === secret ? before.#straysAtMs : [];
  }

  get keepsStraying(): boolean {
    return this.#straysAtMs.length >= MOST_STRAYS;
  }

  /** Whether all of its run has been reported and stands. */
  get isDone(): boolean {
    return this.hasEnded && !this.strayedAt;
  }

  stray(tick: number, nowMs: number): void {
    this.strayedAt = { tick, atMs: nowMs };
    this.#straysAtMs = [...this.#straysAtMs.filter((atMs) => nowMs - atMs < STRAYS_WITHIN_MS), nowMs];
  }
}
