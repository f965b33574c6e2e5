/** Who is in a room, from the first client to the last. It starts the match when enough seats are taken. */
import { fail } from "../../core/internal.ts";
import type { ClientMessage, Farewell, Hello, Terms } from "../protocol/messages.ts";
import type { Limits } from "./limits.ts";
import type { Member } from "./member.ts";
import { RelayedMatch, type Venue } from "./relayed-match.ts";
import { Seats } from "./seats.ts";
import { agreeOn } from "./terms.ts";

const DEFAULT_PLAYERS = 2;
/** For so long, one player is believed that the run has ended. The others have time to get there. */
const ENDING_MS = 5000;

export class Room implements Venue {
  readonly members = new Set<Member>();
  readonly seats = new Seats();
  readonly dismiss: Venue["dismiss"];
  match: RelayedMatch | undefined;
  readonly #limits: Limits;
  #terms: Terms;
  #usedAtMs: number;
  /** When the first player said that its run had ended, and whether all of them have. */
  #endingAtMs: number | undefined;
  #haveAllEnded = false;

  constructor(terms: Terms, limits: Limits, dismiss: Venue["dismiss"], nowMs: number) {
    this.#terms = terms;
    this.#limits = limits;
    this.dismiss = dismiss;
    this.#usedAtMs = nowMs;
  }

  /** The room's name is then free for another match. */
  hasEnded(nowMs: number): boolean {
    return this.#haveAllEnded || (this.#endingAtMs !== undefined && nowMs - this.#endingAtMs < ENDING_MS);
  }

  /** Whether this is the room that a client was in before. */
  knows({ secret, resume }: Hello): boolean {
    return resume ? resume.startedAtMs === this.match?.startedAtMs : this.seats.playerOf(secret) >= 0;
  }

  /** Throws why not. */
  admit(member: Member, hello: Hello, nowMs: number): void {
    const terms = agreeOn(this.#terms, hello.terms);
    const { players = DEFAULT_PLAYERS, startWith = players, seed = hello.spareSeed } = terms;
    if (member.destination.spectator) this.#expectRoomToWatch();
    else member.player = this.seats.choose(hello, players, nowMs);
    this.#terms = member.player === null ? terms : { ...terms, players, startWith };
    this.#usedAtMs = nowMs;
    this.members.add(member);
    member.send({ type: "welcome", player: member.player });
    if (member.player === null) member.send({ type: "seats", seats: this.seats.taken });
    else this.#seat(member, member.player, hello.secret, nowMs);

    if (this.match) this.match.admit(member, hello, nowMs);
    else if (this.seats.taken.filter(Boolean).length >= Math.min(startWith, players)) {
      const settled = { ...this.#terms, seed };
      this.#terms = settled;
      this.match = new RelayedMatch(this, settled, this.#limits, nowMs);
    }
  }

  /** A player of a match that is under way keeps the seat, if `mayReturn`. */
  release(member: Member, mayReturn: boolean, nowMs: number): void {
    if (!this.members.delete(member)) return;
    this.match?.release(member);
    if (member.player === null) return;
    this.seats.vacate(member.player, mayReturn && this.match ? nowMs + this.#limits.returnSeconds * 1000 : undefined);
    this.#announceSeats();
  }

  /** Throws if the client had no business sending it. */
  receive(member: Member, message: Exclude<ClientMessage, { type: "hello" | "leave" }>, nowMs: number): void {
    const { match } = this;
    if (message.type !== "ping") {
      if (message.type === "actions") this.#usedAtMs = nowMs;
      (match ?? fail("bad-value", `it sent ${message.type} before the start`)).receive(member, message, nowMs);
      return;
    }
    member.send({ type: "pong", sentAtMs: message.sentAtMs, relayMs: nowMs });
    if (!match || !member.isPlaying) return;
    member.hasEnded = message.hasEnded;
    member.noteLag(message.hasEnded ? 0 : (match.closedTick - message.confirmedTick) / this.#terms.tickRate, nowMs);
    if (!message.hasEnded || member.player === null) return;
    this.#endingAtMs ??= nowMs;
    this.#haveAllEnded ||= this.seats.all.every((seat) => seat.member?.hasEnded ?? true);
  }

  /** Returns whether the room is still needed. */
  sweep(nowMs: number): boolean {
    this.match?.sweep(nowMs);
    // A waiting client has no frames to prompt its pings, and a hidden tab may have no timers.
    for (const member of this.members) if (!member.isPlaying) member.send({ type: "seats", seats: this.seats.taken });
    const farewell = this.#farewellAt(nowMs);
    if (farewell) for (const member of this.members) this.dismiss(member, farewell, nowMs);
    return this.members.size > 0 || (!farewell && this.seats.isAnyKept(nowMs));
  }

  #farewellAt(nowMs: number): Farewell | undefined {
    const { idleRoomSeconds } = this.#limits;
    if (nowMs - this.#usedAtMs > idleRoomSeconds * 1000)
      return { kind: "refused", reason: `nobody has joined the room or acted in it for ${idleRoomSeconds} s` };
    const isDeserted = this.match && !this.seats.isAnyKept(nowMs);
    return isDeserted ? { kind: "over", reason: "every player has left" } : undefined;
  }

  #seat(member: Member, player: number, secret: string, nowMs: number): void {
    const seat = this.seats.all[player];
    const reason = "another client has come with this seat's secret";
    if (seat.member) this.dismiss(seat.member, { kind: "refused", reason }, nowMs);
    Object.assign(seat, { member, secret });
    this.#announceSeats();
  }

  #expectRoomToWatch(): void {
    const { spectators } = this.#limits;
    if ([...this.members].filter(({ player }) => player === null).length >= spectators)
      fail("bad-value", `the room is at its limit of ${spectators} spectators`);
  }

  #announceSeats(): void {
    const seats = this.seats.taken;
    for (const member of this.members) member.send({ type: "seats", seats });
  }
}
