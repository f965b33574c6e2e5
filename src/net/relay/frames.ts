/** A room's frames: those still open, and as many closed ones as latecomers may need. An action that is late is never lost. */
import { fail } from "../../values/internal.ts";
import { Allowance } from "../protocol/allowance.ts";
import { bytesOf, type Entry, MAX_MESSAGE_BYTES, type Terms } from "../protocol/messages.ts";
import type { Limits } from "./limits.ts";

/** This much of the match is always kept. A latecomer who is further behind is given a state, if there is one. */
export const KEPT_SECONDS = 20;
/** A history under this size is kept however old it is. That is often the whole of a turn-based match. */
export const SMALL_HISTORY_BYTES = 32 * 1024;
const MAX_AHEAD_SECONDS = 2;
const MAX_BACKLOG_SECONDS = 30;
/** A client hears nothing while a message is on its way, and would take a long one on a slow line for a dead relay. */
const PIECE_BYTES = 64 * 1024;

export class Frames {
  /** The last frame that has closed. */
  closed: number;
  readonly #terms: Terms;
  readonly #limits: Limits;
  /** One for each seat, so that a client cannot reset its allowance by connecting again. */
  readonly #allowances: Allowance[] = [];
  /** Entries as JSON text, by tick. */
  readonly #open = new Map<number, string[]>();
  /** By player: the latest frame that has an entry of theirs, and how much of it is theirs. */
  readonly #latest: { tick: number; bytes: number }[] = [];
  /** The closed frames that are not empty, after `#forgottenUpTo`. */
  readonly #history: { readonly tick: number; readonly text: string; readonly bytes: number }[] = [];
  #forgottenUpTo: number;
  #bytes = 0;

  constructor(terms: Terms, limits: Limits, firstTick: number) {
    this.closed = this.#forgottenUpTo = firstTick;
    this.#terms = terms;
    this.#limits = limits;
  }

  /** Throws if the seat has given too much. It counts what the others get, which can be more than was sent: `1e20` grows. */
  addBatch(entry: Extract<Entry, { number: number }>, wantedTick: number, nowMs: number): void {
    const { player } = entry;
    const { tickRate } = this.#terms;
    const { bytesPerSecond } = this.#limits;
    const text = JSON.stringify(entry);
    const bytes = bytesOf(text);
    const tick = Math.max(this.#earliestFor(player), Math.min(wantedTick, this.closed + MAX_AHEAD_SECONDS * tickRate));
    if (tick > this.closed + MAX_BACKLOG_SECONDS * tickRate)
      fail("bad-value", `it sends more actions than ${MAX_BACKLOG_SECONDS} s of frames can hold`);
    this.#allowances[player] ??= new Allowance();
    if (!this.#allowances[player].take(bytes / bytesPerSecond, nowMs))
      fail("bad-value", `its seat gives more than ${bytesPerSecond} bytes of actions a second`);
    this.#put(player, tick, text, bytes);
  }

  addAway(player: number, isAway: boolean): void {
    const text = JSON.stringify({ player, isAway } satisfies Entry);
    this.#put(player, this.#earliestFor(player), text, bytesOf(text));
  }

  /** Returns the message that gives clients the frames that have just closed. */
  closeUpTo(upTo: number): string {
    let frames = "";
    for (let tick = this.closed + 1; tick <= upTo && this.#open.size > 0; tick++) {
      const entries = this.#open.get(tick);
      if (!entries) continue;
      this.#open.delete(tick);
      const text = `{"tick":${tick},"entries":[${entries.join()}]}`;
      const bytes = bytesOf(text);
      this.#history.push({ tick, text, bytes });
      this.#bytes += bytes;
      frames = frames === "" ? text : `${frames},${text}`;
    }
    this.closed = upTo;
    return messageOf(upTo, frames);
  }

  hasAllAfter(tick: number): boolean {
    return tick >= this.#forgottenUpTo && tick <= this.closed;
  }

  /** The messages that have every closed frame after `after`. */
  messagesAfter(after: number): string[] {
    const messages: string[] = [];
    let piece: string[] = [];
    let pieceBytes = 0;
    for (const { tick, text, bytes } of this.#history) {
      if (tick <= after) continue;
      piece.push(text);
      pieceBytes += bytes;
      if (pieceBytes < PIECE_BYTES) continue;
      messages.push(messageOf(tick, piece.join()));
      [piece, pieceBytes] = [[], 0];
    }
    return [...messages, messageOf(this.closed, piece.join())];
  }

  bytesAfter(after: number): number {
    let bytes = this.#bytes;
    for (let index = 0; this.#history[index]?.tick <= after; index++) bytes -= this.#history[index].bytes;
    return bytes;
  }

  /** Frames after `neededAfter` are dropped only if the history is larger than `historyBytes`. */
  forgetOld(neededAfter: number, historyBytes: number): void {
    const oldUpTo = Math.min(this.closed - KEPT_SECONDS * this.#terms.tickRate, neededAfter);
    let count = 0;
    for (const { tick, bytes } of this.#history) {
      if (this.#bytes <= (tick <= oldUpTo ? Math.min(SMALL_HISTORY_BYTES, historyBytes) : historyBytes)) break;
      this.#bytes -= bytes;
      this.#forgottenUpTo = tick;
      count++;
    }
    this.#history.splice(0, count);
  }

  /** One player's entries keep their order. What is too much for one frame goes into the next. */
  #earliestFor(player: number): number {
    const { tick = 0, bytes = 0 } = this.#latest[player] ?? {};
    return Math.max(this.closed + 1, bytes > MAX_MESSAGE_BYTES ? tick + 1 : tick);
  }

  #put(player: number, tick: number, text: string, bytes: number): void {
    const latest = this.#latest[player];
    this.#latest[player] = { tick, bytes: bytes + (tick === latest?.tick ? latest.bytes : 0) };
    const entries = this.#open.get(tick);
    if (entries) entries.push(text);
    else this.#open.set(tick, [text]);
  }
}

function messageOf(upTo: number, frames: string): string {
  return `{"type":"frames","upTo":${upTo},"frames":[${frames}]}`;
}
