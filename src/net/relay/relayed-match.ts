/** A room once it has started: it closes frames on time, has checks compared, and sees the match to an ending that all have confirmed. */
import { fail, isPlainObject } from "../../values/internal.ts";
import { blockTicksOf } from "../protocol/checks.ts";
import type { Batch, ClientMessage, Farewell, Hello, Terms } from "../protocol/messages.ts";
import { CatchingUp, type MatchContext } from "./catching-up.ts";
import type { ClientRun } from "./client-run.ts";
import { DesyncRecord } from "./desync-record.ts";
import { Frames } from "./frames.ts";
import type { Limits } from "./limits.ts";
import type { Member } from "./member.ts";
import { Oversight } from "./oversight.ts";
import { Referee } from "./referee.ts";
import type { Seats } from "./seats.ts";
import { type KeptState, States } from "./states.ts";

/** The least time between two messages of frames. A game with shorter ticks gets several frames in each. */
const LEAST_GAP_MS = 8;
/** When one player's run ends, the match counts as ended for this long, which lets the others reach that tick. */
const ENDING_MS = 5000;

/** What a match needs of its room. */
export interface MatchRoom {
  readonly members: ReadonlySet<Member>;
  readonly seats: Seats;
  dismiss(member: Member, farewell: Farewell, nowMs: number): void;
}

export class RelayedMatch implements MatchContext {
  readonly startedAtMs: number;
  /** When the next frame closes. */
  dueMs: number;
  readonly terms: Terms & { readonly seed: number };
  readonly frames: Frames;
  readonly referee: Referee;
  readonly states: States;
  readonly desync: DesyncRecord;
  readonly oversight: Oversight;
  readonly #catchingUp: CatchingUp;
  readonly #room: MatchRoom;
  readonly #limits: Limits;
  readonly #tickMs: number;
  /** When the first player's run ended, and whether those of all who were there have. */
  #endingAtMs: number | undefined;
  #haveAllEnded = false;

  constructor(
    room: MatchRoom,
    terms: Terms & { readonly seed: number },
    opening: KeptState | undefined,
    limits: Limits,
    nowMs: number,
  ) {
    const { tickRate } = terms;
    const firstTick = opening?.tick ?? 0;
    this.#room = room;
    this.terms = terms;
    this.#limits = limits;
    this.#tickMs = 1000 / tickRate;
    // All the rooms of one tick rate close their frames at the same moment, so the relay wakes once for them.
    this.startedAtMs = (Math.floor(nowMs / this.#tickMs) - firstTick) * this.#tickMs;
    this.dueMs = this.startedAtMs + (firstTick + 1) * this.#tickMs;
    this.frames = new Frames(terms, limits, firstTick);
    this.referee = new Referee(blockTicksOf(tickRate));
    this.desync = new DesyncRecord(limits.historyBytes / 16);
    this.states = new States(opening, limits.historyBytes / 2);
    this.#catchingUp = new CatchingUp(this);
    this.oversight = new Oversight(this, this.#catchingUp);
    // A save holds the controls and the empty seats of the match that it came from, so each seat is set anew.
    for (const [player, isTaken] of room.seats.taken.entries())
      if (!isTaken || opening) this.frames.addAway(player, !isTaken);
    for (const member of room.members) {
      this.oversight.admit(member, member.hello as Hello, nowMs);
      this.#start(member, firstTick, opening, nowMs);
    }
  }

  /** The room's name is then free for another match. */
  hasEnded(nowMs: number): boolean {
    return this.#haveAllEnded || (this.#endingAtMs !== undefined && nowMs - this.#endingAtMs < ENDING_MS);
  }

  closeFrames(nowMs: number): void {
    if (nowMs < this.dueMs) return;
    const upTo = Math.max(Math.floor((nowMs - this.startedAtMs) / this.#tickMs), this.frames.closed + 1);
    const text = this.frames.closeUpTo(upTo);
    for (const member of this.#room.members) if (member.isPlaying) member.connection.send(text);
    this.dueMs = this.startedAtMs + (upTo + Math.ceil(LEAST_GAP_MS / this.#tickMs)) * this.#tickMs;
  }

  admit(member: Member, hello: Hello, nowMs: number): void {
    const reason = this.oversight.admit(member, hello, nowMs);
    if (reason) this.refuse(member, reason, nowMs);
    else this.#catchingUp.admit(member, hello, nowMs);
  }

  release(member: Member, mayReturn: boolean): void {
    this.#catchingUp.release(member);
    if (!mayReturn) this.referee.retire(member.run);
    if (member.isPlaying && member.player !== null) this.frames.addAway(member.player, true);
  }

  /** Throws if the client had no business sending it. */
  receive(member: Member, message: Exclude<ClientMessage, { type: "hello" | "ping" | "leave" }>, nowMs: number): void {
    if (!member.isPlaying) fail("bad-value", `it sent ${message.type} before its start`);
    if (message.type === "checks") {
      this.oversight.check(member, message, nowMs);
      if (member.player !== null && member.run?.isDone) this.#noteEnding(nowMs);
    } else if (message.type === "restarted") this.oversight.noteRestart(member, nowMs);
    else if (member.player === null) fail("bad-value", `a spectator cannot send ${message.type}`);
    else if (message.type === "actions") this.#take(member.player, message, nowMs);
    else if (message.type === "evidence") this.desync.passOn(member, message, this.playing());
    else {
      this.states.offer(member, message.block, message.packed);
      this.#catchingUp.serveOffered(nowMs);
    }
  }

  /** What need not be done at every frame. */
  sweep(nowMs: number): void {
    this.oversight.sweep(nowMs);
    const seated = this.oversight.runs.filter(
      (run, player): run is ClientRun => run !== undefined && this.#room.seats.isKept(player, nowMs),
    );
    this.referee.sweep(seated);
    this.#catchingUp.sweep(nowMs);
    const neededAfter = Math.min(this.states.keptTick, ...seated.map(({ confirmedTick }) => confirmedTick));
    this.frames.forgetOld(neededAfter, this.#limits.historyBytes - this.states.keptBytes - this.desync.bytes);
    if (this.#endingAtMs !== undefined) this.#end(seated, nowMs);
  }

  #take(player: number, { number, tick, actions }: Batch, nowMs: number): void {
    const seat = this.#room.seats.all[player];
    if (number !== seat.lastBatch + 1)
      fail("bad-value", `it sent batch ${number} of its actions after batch ${seat.lastBatch}`);
    this.frames.addBatch({ player, number, actions: actions.filter(mayBeAction) }, tick, nowMs);
    seat.lastBatch++;
  }

  #noteEnding(nowMs: number): void {
    this.#endingAtMs ??= nowMs;
    this.#haveAllEnded ||= this.#room.seats.all.every(({ member }) => !member || member.run?.isDone);
  }

  /** Clients whose run has ended stay connected while a player who is away could still report a different ending. */
  #end(seated: readonly ClientRun[], nowMs: number): void {
    const { dispute, hasConflicts, agreedTick } = this.referee;
    if (hasConflicts || this.desync.awaitsEvidence(nowMs)) return;
    if (!dispute && this.#players().some(({ run }) => !run?.isDone)) return;
    const isFinal = dispute !== undefined || seated.every(({ isDone }) => isDone);
    for (const member of this.playing()) {
      const { hasEnded, isDone } = member.run as ClientRun;
      if (!(member.player === null ? hasEnded : isDone)) continue;
      member.send({ type: "ended", agreedTick });
      if (isFinal) this.#room.dismiss(member, { kind: "over", reason: "the match has ended" }, nowMs);
    }
  }

  serve(member: Member, upTo: number, state: KeptState | undefined, nowMs: number): void {
    if (member.isPlaying && state) {
      const nextBlock = this.#expectChecks(member, upTo, state, nowMs);
      member.send({ type: "restart", state: { packed: state.packed, check: state.check }, nextBlock });
      return;
    }
    this.#start(member, upTo, state, nowMs);
    if (member.player !== null) this.frames.addAway(member.player, false);
    this.desync.tell(member);
  }

  #start(member: Member, upTo: number, state: KeptState | undefined, nowMs: number): void {
    member.isPlaying = true;
    member.send({
      type: "start",
      seed: this.terms.seed,
      startedAtMs: this.startedAtMs,
      lastBatch: member.player === null ? 0 : this.#room.seats.all[member.player].lastBatch,
      nextBlock: this.#expectChecks(member, upTo, state, nowMs),
      state: state && { packed: state.packed, check: state.check },
      ...(member.owesRestart && { isRestart: true }),
    });
    for (const text of this.frames.messagesAfter(upTo)) member.connection.send(text);
  }

  /** Returns the first block that it is to report. */
  #expectChecks(member: Member, upTo: number, state: KeptState | undefined, nowMs: number): number {
    const run = member.run as ClientRun;
    [run.confirmedTick, run.reportedAtMs] = [upTo, nowMs];
    member.owesRestart = run.strayedAt !== undefined;
    return this.referee.expect(run, state);
  }

  playing(): Member[] {
    return [...this.#room.members].filter(({ isPlaying }) => isPlaying);
  }

  trusted(): Member[] {
    return this.#players().filter(({ run }) => !run?.strayedAt);
  }

  refuse(member: Member, reason: string, nowMs: number): void {
    this.#room.dismiss(member, { kind: "refused", reason }, nowMs);
  }

  #players(): Member[] {
    return this.playing().filter(({ player }) => player !== null);
  }
}

/** Every client pays for refusing an action, and a message has room for thousands of values that no game would take. */
function mayBeAction(value: unknown): boolean {
  return isPlainObject(value) && typeof value.type === "string" && typeof value.name === "string";
}
