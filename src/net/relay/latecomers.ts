/** Gets a state for clients that are too far behind for frames. The players give one in turn, and it counts once their checks agree. */
import { fail } from "../../core/internal.ts";
import type { Packed } from "../../replay/internal.ts";
import type { Member } from "./member.ts";

/** Saving costs a player time, so latecomers cannot make them do it more often. */
const ASK_EVERY_MS = 3000;
const WAIT_MS = 20_000;

export interface OfferedState {
  readonly block: number;
  readonly packed: Packed;
}

export class Latecomers {
  /** With the last frame that each has. */
  readonly waiting = new Map<Member, { readonly upTo: number; readonly sinceMs: number }>();
  offered: OfferedState | undefined;
  #askedAtMs = Number.NEGATIVE_INFINITY;
  #turn = 0;

  /** Asks the next of `players`, if it is time to. One whose last answer is still on its way is not asked again. */
  ask(players: readonly Member[], nowMs: number): void {
    if (this.waiting.size === 0) this.offered = undefined;
    if (this.waiting.size === 0 || nowMs - this.#askedAtMs < ASK_EVERY_MS) return;
    const free = players.filter(({ owesState }) => !owesState);
    if (free.length === 0) return;
    const player = free[this.#turn++ % free.length];
    this.#askedAtMs = nowMs;
    player.owesState = true;
    player.send({ type: "state-wanted" });
  }

  offer(player: Member, block: number, packed: Packed | null): void {
    if (!player.owesState) fail("bad-value", "it sent a state that nobody asked for");
    player.owesState = false;
    if (packed) this.offered = { block, packed };
  }

  /** Those for whom no state has come in time. */
  overdue(nowMs: number): Member[] {
    return [...this.waiting].flatMap(([member, { sinceMs }]) => (nowMs - sinceMs > WAIT_MS ? member : []));
  }
}
