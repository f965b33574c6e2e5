/** Who has which seat of a room. A dropped player's seat is kept for a while, and stays theirs until someone else takes it. */
import { fail } from "../../core/internal.ts";
import type { Hello } from "../protocol/messages.ts";
import type { Member } from "./member.ts";

export interface Seat {
  member?: Member | undefined;
  secret?: string | undefined;
  keptUntilMs: number;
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

  /** The seat for a client, in a room of so many. Its old connection may still be in it. Throws if there is none. */
  choose({ secret, wantsOwnSeat }: Hello, players: number, nowMs: number): number {
    while (this.all.length < players) this.all.push({ keptUntilMs: Number.NEGATIVE_INFINITY, lastBatch: 0 });
    const own = this.playerOf(secret);
    if (own >= 0) return own;
    if (wantsOwnSeat) fail("bad-value", "the secret holds no seat in this room");
    const unclaimed = this.all.findIndex((seat) => seat.secret === undefined);
    const free = unclaimed >= 0 ? unclaimed : this.all.findIndex((seat) => !isKept(seat, nowMs));
    return free >= 0 ? free : fail("bad-value", `all ${players} seats of the room are taken; join as a spectator`);
  }

  /** Without `keptUntilMs`, its secret holds it no longer. */
  vacate(player: number, keptUntilMs?: number): void {
    const seat = this.all[player];
    seat.member = undefined;
    seat.keptUntilMs = keptUntilMs ?? Number.NEGATIVE_INFINITY;
    if (keptUntilMs === undefined) seat.secret = undefined;
  }

  isAnyKept(nowMs: number): boolean {
    return this.all.some((seat) => isKept(seat, nowMs));
  }
}

function isKept({ member, keptUntilMs }: Seat, nowMs: number): boolean {
  return member !== undefined || keptUntilMs > nowMs;
}
