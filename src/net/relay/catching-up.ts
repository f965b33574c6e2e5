/** Brings clients to the run that the players agree on: latecomers, those who return, and those who have strayed. */
import type { Hello, Terms } from "../protocol/messages.ts";
import type { DesyncRecord } from "./desync-record.ts";
import { type Frames, KEPT_SECONDS, SMALL_HISTORY_BYTES } from "./frames.ts";
import type { Member } from "./member.ts";
import type { Referee } from "./referee.ts";
import type { KeptState, States } from "./states.ts";

/** How long a client waits for a new state: briefly if what the relay has stored would do, and longer if not. */
const [SHORT_WAIT_MS, LONG_WAIT_MS] = [7000, 20_000];

/** The tick of a client that has not yet got the save that its room opened from. */
const NO_TICK = -1;

/** What the parts of a match need of it. */
export interface MatchContext {
  readonly frames: Frames;
  readonly referee: Referee;
  readonly states: States;
  readonly desync: DesyncRecord;
  readonly terms: Terms;
  /** The clients that are getting frames. */
  playing(): Member[];
  /** The players who are there and have not strayed. */
  trusted(): Member[];
  /** Starts the client from the state if there is one, and otherwise from the frame after `upTo`. */
  serve(member: Member, upTo: number, state: KeptState | undefined, nowMs: number): void;
  refuse(member: Member, reason: string, nowMs: number): void;
}

interface Wait {
  /** The client needs a state from after this tick. */
  readonly after: number;
  /** Set if its own run has strayed, so that frames alone cannot bring it back. */
  readonly needsState: boolean;
  /** Whether it has found the kept state wrong. */
  readonly needsFresh: boolean;
  readonly sinceMs: number;
}

export class CatchingUp {
  readonly #match: MatchContext;
  readonly #waiting = new Map<Member, Wait>();

  constructor(match: MatchContext) {
    this.#match = match;
  }

  /** A client that reconnects gets every frame if it can, so that its replay stays the whole match. */
  admit(member: Member, { resume, wantsFreshState = false }: Hello, nowMs: number): void {
    const { frames, referee, terms } = this.#match;
    const strayedAt = member.run?.strayedAt;
    const after = strayedAt ? strayedAt.tick - 1 : (resume?.upTo ?? (terms.save ? NO_TICK : 0));
    const wait = { after, needsState: strayedAt !== undefined, needsFresh: wantsFreshState, sinceMs: nowMs };
    this.#waiting.set(member, wait);
    const stored = this.#storedFor(wait, resume !== undefined);
    // The tick of a desync may go otherwise each time that it is run, so a state from after it is better.
    const isNear = stored && stored.upTo >= Math.max(referee.desyncTick, frames.closed - KEPT_SECONDS * terms.tickRate);
    if (stored && (isNear || (resume && !stored.state))) this.#serve(member, stored.upTo, stored.state, nowMs);
    else this.sweep(nowMs);
  }

  /** For a client that is playing, and has just strayed. */
  restart(member: Member, tick: number, nowMs: number): void {
    this.#waiting.set(member, { after: tick - 1, needsState: true, needsFresh: true, sinceMs: nowMs });
    this.#match.states.ask(this.#match.trusted(), true, nowMs);
  }

  release(member: Member): void {
    this.#waiting.delete(member);
  }

  /** Call it whenever the checks may have come to agree on the state that a player has offered. */
  serveOffered(nowMs: number): void {
    const { frames, referee, states, terms } = this.#match;
    if (!states.offered) return;
    const agreed = referee.agreedState(states.offered.block, Math.min(this.#match.trusted().length, 2));
    if (!agreed || referee.dispute || !frames.hasAllAfter(agreed.tick)) return;
    const state = states.agreeOn(agreed);
    // A client that is playing gets no frames again, and has kept only the latest.
    const isRecent = state.isLast || frames.closed - state.tick <= KEPT_SECONDS * terms.tickRate;
    for (const [member, { after }] of this.#waiting)
      if (state.tick > after && (isRecent || !member.isPlaying)) this.#serve(member, state.tick, state, nowMs);
  }

  sweep(nowMs: number): void {
    const { frames, referee, states, terms } = this.#match;
    const players = this.#match.trusted();
    // During a dispute no player's state is trusted. A latecomer runs the disputed tick itself, and so may settle it.
    const mayCome = terms.canSave && players.length > 0 && !referee.dispute;
    for (const [member, wait] of this.#waiting) {
      if (member.isPlaying) continue;
      const stored = this.#storedFor(wait, false);
      if (mayCome && nowMs - wait.sinceMs < (stored ? SHORT_WAIT_MS : LONG_WAIT_MS)) continue;
      if (stored) this.#serve(member, stored.upTo, stored.state, nowMs);
      else this.#match.refuse(member, `it is too late to catch up: ${this.#whyNot(wait)}`, nowMs);
    }
    if (!mayCome) return;
    // A state is renewed once the frames since outweigh it, so a large world is seldom saved.
    const isOld =
      frames.closed - states.keptTick > KEPT_SECONDS * terms.tickRate &&
      frames.bytesAfter(states.keptTick) > Math.max(SMALL_HISTORY_BYTES, states.keptBytes);
    if (this.#waiting.size > 0 || isOld) states.ask(players, this.#waiting.size > 0, nowMs);
  }

  /** The stored frames or state that would serve this client, so that no player need be asked. */
  #storedFor(wait: Wait, prefersFrames: boolean): { upTo: number; state?: KeptState } | undefined {
    const { frames, terms } = this.#match;
    const { kept } = this.#match.states;
    const { after, needsState, needsFresh } = wait;
    const plain = !needsState && frames.hasAllAfter(after) ? { upTo: after } : undefined;
    if (plain && (prefersFrames || frames.closed - after <= KEPT_SECONDS * terms.tickRate)) return plain;
    const isUsable = kept && !needsFresh && kept.tick > after && frames.hasAllAfter(kept.tick);
    return isUsable ? { upTo: kept.tick, state: kept } : plain;
  }

  #serve(member: Member, upTo: number, state: KeptState | undefined, nowMs: number): void {
    this.#waiting.delete(member);
    this.#match.serve(member, upTo, state, nowMs);
  }

  #whyNot({ needsState }: Wait): string {
    const { terms, referee } = this.#match;
    const lack = needsState ? "its game has strayed from the others'" : "the relay has let go of the early frames";
    if (!terms.canSave) return `${lack}, and the game cannot be saved`;
    if (this.#match.trusted().length === 0) return `${lack}, and no player is there to give the state`;
    return `${lack}, and ${referee.dispute ? "the players' games have desynced" : "no player gave a state that fits in a message"}`;
  }
}
