/** A room once it has started: it closes frames on time, has checks compared, and brings latecomers up to date. */
import { fail, isPlainObject } from "../../core/internal.ts";
import type { Packed } from "../../replay/internal.ts";
import { blockTicksOf } from "../protocol/checks.ts";
import type { Batch, ClientMessage, Farewell, Hello, RelayMessage, Start, Terms } from "../protocol/messages.ts";
import { Frames, KEPT_SECONDS } from "./frames.ts";
import { Latecomers } from "./latecomers.ts";
import type { Limits } from "./limits.ts";
import type { Member } from "./member.ts";
import { Referee } from "./referee.ts";
import type { Seats } from "./seats.ts";

/** A game with more ticks than this allows gets several frames in a message. */
const LEAST_GAP_MS = 8;
/** The outline of the tick, and then the state at the system where the two part. */
const PIECES_OF_EVIDENCE = 2;

/** What a match needs of its room. */
export interface Venue {
  readonly members: ReadonlySet<Member>;
  readonly seats: Seats;
  dismiss(member: Member, farewell: Farewell, nowMs: number): void;
}

export class RelayedMatch {
  readonly startedAtMs: number;
  /** When the next frame closes. */
  dueMs: number;
  readonly #venue: Venue;
  readonly #terms: Terms & { readonly seed: number };
  readonly #tickMs: number;
  readonly #frames: Frames;
  readonly #referee: Referee;
  readonly #latecomers = new Latecomers();
  /** By player: how many pieces have been passed on. */
  readonly #evidence: number[] = [];

  constructor(venue: Venue, terms: Terms & { readonly seed: number }, limits: Limits, nowMs: number) {
    this.#venue = venue;
    this.#terms = terms;
    this.#tickMs = 1000 / terms.tickRate;
    // All the rooms of one tick rate close their frames at the same moment, so the relay wakes once for them.
    this.startedAtMs = Math.floor(nowMs / this.#tickMs) * this.#tickMs;
    this.dueMs = this.startedAtMs + this.#tickMs;
    this.#frames = new Frames(terms, limits);
    this.#referee = new Referee(blockTicksOf(terms.tickRate));
    for (const [player, isTaken] of venue.seats.taken.entries()) if (!isTaken) this.#frames.addAway(player, true);
    for (const member of venue.members) this.#start(member, 0);
  }

  get closedTick(): number {
    return this.#frames.closed;
  }

  closeFrames(nowMs: number): void {
    if (nowMs < this.dueMs) return;
    const upTo = Math.max(Math.floor((nowMs - this.startedAtMs) / this.#tickMs), this.#frames.closed + 1);
    const text = this.#frames.closeUpTo(upTo);
    for (const member of this.#venue.members) if (member.isPlaying) member.connection.send(text);
    this.dueMs = this.startedAtMs + (upTo + Math.ceil(LEAST_GAP_MS / this.#tickMs)) * this.#tickMs;
  }

  admit(member: Member, { resume }: Hello, nowMs: number): void {
    const upTo = resume?.upTo ?? 0;
    this.#latecomers.waiting.set(member, { upTo, sinceMs: nowMs });
    const isNear = this.closedTick - upTo <= KEPT_SECONDS * this.#terms.tickRate;
    const framesWillDo = this.#frames.hasAllAfter(upTo) && (isNear || this.#players().length === 0);
    if (framesWillDo || !this.#mayHaveState()) this.#serveFrames(member, nowMs);
    else this.#latecomers.ask(this.#players(), nowMs);
  }

  release(member: Member): void {
    this.#latecomers.waiting.delete(member);
    if (member.isPlaying && member.player !== null) this.#frames.addAway(member.player, true);
  }

  /** Throws if the client had no business sending it. */
  receive(member: Member, message: Exclude<ClientMessage, { type: "hello" | "ping" | "leave" }>, nowMs: number): void {
    if (!member.isPlaying) fail("bad-value", `it sent ${message.type} before its start`);
    if (message.type === "checks") {
      const mismatch = this.#referee.report(member, message.block, message.checks, this.closedTick);
      if (mismatch) for (const other of this.#playing()) this.#tellOfMismatch(other);
      this.#serveState();
      return;
    }
    const player = member.player ?? fail("bad-value", `a spectator cannot send ${message.type}`);
    if (message.type === "actions") this.#take(player, message, nowMs);
    else if (message.type === "evidence") this.#passOn(member, player, message.packed);
    else {
      this.#latecomers.offer(member, message.block, message.packed);
      this.#serveState();
    }
  }

  /** What need not be done at every frame. */
  sweep(nowMs: number): void {
    this.#frames.forgetOld();
    this.#referee.forgetOld(this.closedTick);
    if (this.#mayHaveState()) this.#latecomers.ask(this.#players(), nowMs);
    for (const member of this.#latecomers.overdue(nowMs)) this.#serveFrames(member, nowMs);
    // After a mismatch the clients have evidence to pass, and leave by themselves.
    if (this.#referee.mismatch || this.#players().some(({ hasEnded }) => !hasEnded)) return;
    for (const member of this.#playing())
      if (member.hasEnded) this.#venue.dismiss(member, { kind: "over", reason: "the match has ended" }, nowMs);
  }

  #take(player: number, { number, tick, actions }: Batch, nowMs: number): void {
    const seat = this.#venue.seats.all[player];
    if (number !== seat.lastBatch + 1)
      fail("bad-value", `it sent batch ${number} of its actions after batch ${seat.lastBatch}`);
    this.#frames.addBatch({ player, number, actions: actions.filter(mayBeAction) }, tick, nowMs);
    seat.lastBatch++;
  }

  #tellOfMismatch(member: Member): void {
    const { mismatch } = this.#referee;
    if (!mismatch) return;
    if (mismatch.players.includes(member.player as number)) member.owedEvidence = PIECES_OF_EVIDENCE;
    member.send({ type: "mismatch", ...mismatch });
  }

  /** A player who returns is asked again, but the others get a seat's evidence only once. */
  #passOn(member: Member, player: number, packed: Packed): void {
    if (member.owedEvidence === 0) fail("bad-value", "it sent evidence that nobody asked for");
    member.owedEvidence--;
    this.#evidence[player] = (this.#evidence[player] ?? 0) + 1;
    if (this.#evidence[player] > PIECES_OF_EVIDENCE) return;
    const text = JSON.stringify({ type: "evidence", player, packed } satisfies RelayMessage);
    for (const other of this.#playing()) other.connection.send(text);
  }

  #serveState(): void {
    const { offered, waiting } = this.#latecomers;
    if (!offered) return;
    const check = this.#referee.agreedCheck(offered.block, Math.min(this.#players().length, 2));
    const tick = (offered.block + 1) * blockTicksOf(this.#terms.tickRate) - 1;
    if (check === undefined || !this.#frames.hasAllAfter(tick)) return;
    for (const [member, { upTo }] of waiting)
      if (upTo < tick) this.#join(member, tick, { packed: offered.packed, check });
    this.#latecomers.offered = undefined;
  }

  #serveFrames(member: Member, nowMs: number): void {
    const upTo = this.#latecomers.waiting.get(member)?.upTo ?? 0;
    if (this.#frames.hasAllAfter(upTo)) this.#join(member, upTo);
    else {
      const reason = `it is too late to catch up: the relay has let go of the early frames, and ${this.#whyNoState()}`;
      this.#venue.dismiss(member, { kind: "refused", reason }, nowMs);
    }
  }

  #whyNoState(): string {
    if (!this.#terms.canSave) return "the game cannot be saved";
    if (this.#referee.mismatch) return "the players' games have desynced";
    return this.#players().length === 0
      ? "no player is there to give the state"
      : "no player gave a state that fits in a message";
  }

  #join(member: Member, upTo: number, state?: Start["state"]): void {
    this.#latecomers.waiting.delete(member);
    this.#start(member, upTo, state);
    if (member.player !== null) this.#frames.addAway(member.player, false);
    this.#tellOfMismatch(member);
  }

  #start(member: Member, upTo: number, state?: Start["state"]): void {
    member.isPlaying = true;
    member.send({
      type: "start",
      seed: this.#terms.seed,
      startedAtMs: this.startedAtMs,
      lastBatch: member.player === null ? 0 : this.#venue.seats.all[member.player].lastBatch,
      nextBlock: this.#referee.nextBlockOf(member),
      state,
    });
    for (const text of this.#frames.messagesAfter(upTo)) member.connection.send(text);
  }

  #playing(): Member[] {
    return [...this.#venue.members].filter(({ isPlaying }) => isPlaying);
  }

  #players(): Member[] {
    return this.#playing().filter(({ player }) => player !== null);
  }

  #mayHaveState(): boolean {
    return this.#terms.canSave && !this.#referee.mismatch;
  }
}

/** Every client pays for refusing an action, and a message has room for thousands of values that no game would take. */
function mayBeAction(value: unknown): boolean {
  return isPlainObject(value) && typeof value.type === "string" && typeof value.name === "string";
}
