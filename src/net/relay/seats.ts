/** Who has which seat of a room. A dropped player's seat is kept for a while, and stays theirs until someone else takes it. */
import { fail } from "../../values/internal.ts";
import type { Hello } from "../protocol/messages.ts";
import type { Member } from "./member.ts";

export interface Seat {
  member?: Member | undefined;
  secret?: string | undefined;
  keptUntilMs: number;
  /** Why its last player was refused. It is kept, as the farewell may have been lost with the connection. */
  refusal?: { readonly secret: string | undefined; readonly reason: string };
  /** The number of the last batch of actions that the relay has taken for it. */
  lastBatch: number;
}

export class Seats {
  readonly all: Seat[] = [];

  /** By player: whether someone is in the seat. */
  get taken(): boolean[] {
    return this.all.map(({ member }) => member !== undefined);
  }

  playerOf(secret: string): number {
    return this.all.findIndex((seat) => seat.secret === secret);
  }

  /** Chooses a client's seat. Its old connection may still be in it. Throws if there is none. */
  choose({ secret, wantsOwnSeat, seat: wanted }: Hello, players: number, nowMs: number): number {
    while (this.all.length < players) this.all.push({ keptUntilMs: Number.NEGATIVE_INFINITY, lastBatch: 0 });
    const own = this.playerOf(secret);
    if (own >= 0) return own;
    const { refusal } = this.all.find((seat) => seat.refusal?.secret === secret) ?? {};
    if (wantsOwnSeat) fail("bad-value", refusal?.reason ?? "the secret holds no seat in this room");
    if (wanted !== undefined) {
      if (wanted >= players) fail("bad-value", `the room has ${players} seats, from 0, so there is no seat ${wanted}`);
      return this.isKept(wanted, nowMs) ? fail("bad-value", `seat ${wanted} of the room is taken`) : wanted;
    }
    const unclaimed = this.all.findIndex((seat) => seat.secret === undefined);
    const free = unclaimed >= 0 ? unclaimed : this.all.findIndex((seat) => !isKept(seat, nowMs));
    return free >= 0 ? free : fail("bad-value", `all ${players} seats of the room are taken; join as a spectator`);
  }

  noteRefusal(player: number, reason: string): void {
    this.all[player].refusal = { secret: this.all[player].secret, reason };
  }

  /** Without `keptUntilMs`, the player's secret no longer gives it the seat back. */
  vacate(player: number, keptUntilMs?: number): void {
    const seat = this.all[player];
    seat.member = undefined;
    seat.keptUntilMs = keptUntilMs ?? Number.NEGATIVE_INFINITY;
    if (keptUntilMs === undefined) seat.secret = undefined;
  }

  /** Whether someone is in it, or may come back to it. */
  isKept(player: number, nowMs: number): boolean {
    return isKept(this.all[player], nowMs);
  }

  isAnyKept(nowMs: number): boolean {
    return this.all.some((seat) => isKept(seat, nowMs));
  }
}

function isKept({ member, keptUntilMs }: Seat, nowMs: number): boolean {
  return member !== undefined || keptUntilMs > nowMs;
}
