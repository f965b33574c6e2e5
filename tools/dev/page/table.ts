/** What the two windows of a dev match share. The server holds it, and either window may change it. */

export const MAX_DELAY_MS = 300;
export const MAX_JITTER_MS = 100;

export interface Table {
  /** Of each message, each way, between a window and the relay. */
  readonly delayMs: number;
  /** The most that is added to that, at random. */
  readonly jitterMs: number;
  /** Counts the new matches that were asked for. */
  readonly round: number;
  /** The windows have gone back to local play. */
  readonly isClosed: boolean;
}
