/**
 * Gets states from a room's players, for clients that are far behind or have strayed. The players give one in turn, and it
 * counts once their checks agree on it. The latest is kept, so that the match outlives every one of its clients.
 */

import type { Packed } from "../../replay/internal.ts";
import { fail } from "../../values/internal.ts";
import type { ClientRun } from "./client-run.ts";
import type { Member } from "./member.ts";
import type { AgreedState } from "./referee.ts";

/** Saving costs a player time, so nobody can make them do it more often. */
const ASK_EVERY_MS = 3000;
/** How often a state is asked for when no client is waiting for one. It doubles for as long as no state comes. */
const RENEW_EVERY_MS = 20_000;

export interface KeptState extends AgreedState {
  readonly packed: Packed;
  /** Absent for the save that the room opened from. */
  readonly giver?: ClientRun | undefined;
}

export class States {
  kept: KeptState | undefined;
  /** A state that a player has sent, and that the players' checks have not yet confirmed. */
  offered: { readonly block: number; readonly packed: Packed; readonly giver: ClientRun | undefined } | undefined;
  readonly #maxBytes: number;
  #askedAtMs = Number.NEGATIVE_INFINITY;
  #renewMs = RENEW_EVERY_MS;
  #turn = 0;

  /** A state of more than `maxBytes` is passed on, and not kept. */
  constructor(opening: KeptState | undefined, maxBytes: number) {
    this.kept = opening;
    this.#maxBytes = maxBytes;
  }

  /** The frames after this tick are needed to go on from the kept state. */
  get keptTick(): number {
    return this.kept?.tick ?? 0;
  }

  get keptBytes(): number {
    return this.kept?.packed.data.length ?? 0;
  }

  /** Asks the next of `players`, if it is time to. One whose last answer is still on its way is not asked again. */
  ask(players: readonly Member[], isAwaited: boolean, nowMs: number): void {
    if (nowMs - this.#askedAtMs < (isAwaited ? ASK_EVERY_MS : this.#renewMs)) return;
    const free = players.filter(({ owesState }) => !owesState);
    if (free.length === 0) return;
    if (!isAwaited) this.#renewMs *= 2;
    this.#askedAtMs = nowMs;
    askForState(free[this.#turn++ % free.length]);
  }

  offer(player: Member, block: number, packed: Packed | null): void {
    expectOwedState(player);
    if (packed && !player.run?.strayedAt) this.offered = { block, packed, giver: player.run };
  }

  /** Returns the offered state, which the players have agreed on. */
  agreeOn(agreed: AgreedState): KeptState {
    const { packed, giver } = this.offered as NonNullable<States["offered"]>;
    const state = { ...agreed, packed, giver };
    this.offered = undefined;
    if (packed.data.length <= this.#maxBytes && agreed.tick > (this.kept?.tick ?? -1))
      [this.kept, this.#renewMs] = [state, RENEW_EVERY_MS];
    return state;
  }

  /** Drops the states that this run gave, as a player who was alone for a while may be outvoted afterwards. */
  distrust(stray: ClientRun): void {
    if (this.offered?.giver === stray) this.offered = undefined;
    if (this.kept?.giver === stray && this.kept.tick >= (stray.strayedAt?.tick ?? 0)) this.kept = undefined;
  }
}

export function askForState(member: Member): void {
  member.owesState = true;
  member.send({ type: "state-wanted" });
}

export function expectOwedState(member: Member): void {
  if (!member.owesState) fail("bad-value", "it sent a state that nobody asked for");
  member.owesState = false;
}
