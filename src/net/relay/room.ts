/** Who is in a room, from the first client to the last. It starts the match when enough seats are taken. */
import { attempt, fail, messageOf } from "../../values/internal.ts";
import type { ClientMessage, Farewell, Hello, Terms } from "../protocol/messages.ts";
import type { Limits } from "./limits.ts";
import type { Member } from "./member.ts";
import { type MatchRoom, RelayedMatch } from "./relayed-match.ts";
import { Seats } from "./seats.ts";
import { askForState, expectOwedState, type KeptState } from "./states.ts";
import { agreeOn } from "./terms.ts";

const DEFAULT_PLAYERS = 2;

export class Room implements MatchRoom {
  readonly name: string;
  readonly members = new Set<Member>();
  readonly seats = new Seats();
  readonly dismiss: MatchRoom["dismiss"];
  match: RelayedMatch | undefined;
  readonly #limits: Limits;
  /** Only players set the terms, so there are none while only spectators wait. */
  #terms: Terms | undefined;
  /** The save of the terms, once a player has sent it. */
  #opening: KeptState | undefined;
  #usedAtMs: number;

  constructor(name: string, limits: Limits, dismiss: MatchRoom["dismiss"], nowMs: number) {
    this.name = name;
    this.#limits = limits;
    this.dismiss = dismiss;
    this.#usedAtMs = nowMs;
  }

  /** Whether this is the room that a client was in before. */
  knows({ secret, resume }: Hello): boolean {
    return resume ? resume.startedAtMs === this.match?.startedAtMs : this.seats.playerOf(secret) >= 0;
  }

  /** Throws the reason if the client cannot come in. */
  admit(member: Member, hello: Hello, nowMs: number): void {
    const terms = agreeOn(this.#terms ?? hello.terms, hello.terms, this.match !== undefined);
    const { players = DEFAULT_PLAYERS, startWith = players } = terms;
    if (member.destination.spectator) this.#expectRoomToWatch();
    else member.player = this.seats.choose(hello, players, nowMs);
    this.#usedAtMs = nowMs;
    member.hello = hello;
    this.members.add(member);
    member.send({ type: "welcome", player: member.player });
    if (member.player === null) member.send({ type: "seats", seats: this.seats.taken });
    else this.#seat(member, member.player, hello.secret, nowMs);

    if (this.match) this.match.admit(member, hello, nowMs);
    else if (member.player !== null) {
      this.#terms = { ...terms, players, startWith };
      this.#askForSave();
      this.#startIfReady(nowMs);
    }
  }

  /** A player of a match that is under way keeps the seat, if `mayReturn`. */
  release(member: Member, mayReturn: boolean, nowMs: number): void {
    if (!this.members.delete(member)) return;
    this.match?.release(member, mayReturn);
    if (member.player === null) return;
    this.seats.vacate(member.player, mayReturn && this.match ? nowMs + this.#limits.returnSeconds * 1000 : undefined);
    this.#announceSeats();
    if (this.match) return;
    const staying = [...this.members].filter(({ player }) => player !== null);
    if (staying.length === 0) [this.#terms, this.seats.all.length] = [undefined, 0];
    if (staying.some(({ hello }) => hello?.terms.save)) {
      this.#askForSave();
      return;
    }
    // The room drops its save when the last player who brought that save leaves.
    const { level, config } = staying[0]?.hello?.terms ?? {};
    if (this.#terms?.save && config) this.#terms = { ...this.#terms, level: level ?? null, config, save: undefined };
    this.#opening = undefined;
  }

  /** Throws if the client had no business sending it. */
  receive(member: Member, message: Exclude<ClientMessage, { type: "hello" | "leave" }>, nowMs: number): void {
    const { match } = this;
    if (message.type === "ping") {
      const agreedTick = match?.referee.agreedTick ?? 0;
      member.send({ type: "pong", sentAtMs: message.sentAtMs, relayMs: nowMs, agreedTick });
      if (member.isPlaying) match?.oversight.notePace(member, message.confirmedTick, nowMs);
    } else if (match) {
      if (message.type === "actions") this.#usedAtMs = nowMs;
      match.receive(member, message, nowMs);
    } else if (message.type === "state") {
      expectOwedState(member);
      const packed = message.packed ?? fail("bad-value", "it names a save, and does not send it");
      const { tick, check } = (member.hello as Hello).terms.save as NonNullable<Terms["save"]>;
      this.#opening = { tick, check, packed, isLast: false };
      this.#startIfReady(nowMs);
    } else fail("bad-value", `it sent ${message.type} before the start`);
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

  #askForSave(): void {
    const holders = [...this.members].filter(({ player, hello }) => player !== null && hello?.terms.save);
    if (holders.length > 0 && !this.#opening && !holders.some(({ owesState }) => owesState)) askForState(holders[0]);
  }

  #startIfReady(nowMs: number): void {
    const terms = this.#terms as Terms;
    const { players = DEFAULT_PLAYERS, startWith = players, save } = terms;
    if (this.seats.taken.filter(Boolean).length < Math.min(startWith, players) || (save && !this.#opening)) return;
    const [{ hello }] = [...this.members].filter(({ player }) => player !== null);
    const settled = { ...terms, seed: terms.seed ?? (hello as Hello).spareSeed };
    // Spectators may have come before there were terms.
    for (const member of this.members) {
      const fits = attempt(() => agreeOn(settled, (member.hello as Hello).terms, true));
      if (!fits.ok) this.dismiss(member, { kind: "refused", reason: messageOf(fits.error) }, nowMs);
    }
    if (this.seats.taken.filter(Boolean).length < Math.min(startWith, players)) return;
    this.#terms = settled;
    this.match = new RelayedMatch(this, settled, this.#opening, this.#limits, nowMs);
    this.#opening = undefined;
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
