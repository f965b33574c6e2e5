/** A room's frames: those still open, and as many closed ones as latecomers may need. An action that is late is never lost. */
import { fail } from "../../core/internal.ts";
import { type Entry, MAX_MESSAGE_BYTES, type Terms } from "../protocol/messages.ts";

/** A client that is further behind gets a state instead, if the game can be saved. */
export const KEPT_SECONDS = 20;
/** So little is kept however old it is. That is often the whole of a turn-based match. */
const SMALL_HISTORY_BYTES = 32 * 1024;
const MAX_AHEAD_SECONDS = 2;
const MAX_BACKLOG_SECONDS = 30;

export class Frames {
  /** The last frame that has closed. */
  closed = 0;
  readonly #terms: Terms;
  readonly #historyBytes: number;
  /** Entries as JSON text, by tick. */
  readonly #open = new Map<number, string[]>();
  /** By player: the latest frame that has an entry of theirs, and how much of it is theirs. */
  readonly #latest: { tick: number; length: number }[] = [];
  /** The closed frames that are not empty, after `#forgottenUpTo`. */
  readonly #history: { readonly tick: number; readonly text: string }[] = [];
  #forgottenUpTo = 0;
  #bytes = 0;

  constructor(terms: Terms, historyBytes: number) {
    this.#terms = terms;
    this.#historyBytes = historyBytes;
  }

  /** One player's entries keep their order. What is too much for one frame goes into the next. */
  add(entry: Entry, wantedTick = 0): void {
    const { tickRate } = this.#terms;
    const text = JSON.stringify(entry);
    const latest = this.#latest[entry.player] ?? { tick: 0, length: 0 };
    const earliest = Math.max(this.closed + 1, latest.length > MAX_MESSAGE_BYTES ? latest.tick + 1 : latest.tick);
    const tick = Math.max(earliest, Math.min(wantedTick, this.closed + MAX_AHEAD_SECONDS * tickRate));
    if ("actions" in entry && tick > this.closed + MAX_BACKLOG_SECONDS * tickRate)
      fail("bad-value", `it sends more actions than ${MAX_BACKLOG_SECONDS} s of frames can hold`);
    this.#latest[entry.player] = { tick, length: text.length + (tick === latest.tick ? latest.length : 0) };
    const entries = this.#open.get(tick);
    if (entries) entries.push(text);
    else this.#open.set(tick, [text]);
  }

  /** Returns the message that says so. */
  closeUpTo(upTo: number): string {
    let frames = "";
    for (let tick = this.closed + 1; tick <= upTo && this.#open.size > 0; tick++) {
      const entries = this.#open.get(tick);
      if (!entries) continue;
      this.#open.delete(tick);
      const text = `{"tick":${tick},"entries":[${entries.join()}]}`;
      this.#history.push({ tick, text });
      this.#bytes += text.length;
      frames = frames === "" ? text : `${frames},${text}`;
    }
    this.closed = upTo;
    return this.#messageOf(frames);
  }

  hasAllAfter(tick: number): boolean {
    return tick >= this.#forgottenUpTo && tick <= this.closed;
  }

  /** The message that has every closed frame after `after`. */
  messageAfter(after: number): string {
    return this.#messageOf(this.#history.flatMap(({ tick, text }) => (tick > after ? text : [])).join());
  }

  forgetOld(): void {
    const { canSave, tickRate } = this.#terms;
    const oldUpTo = canSave ? this.closed - KEPT_SECONDS * tickRate : 0;
    let count = 0;
    for (const { tick, text } of this.#history) {
      if (this.#bytes <= (tick <= oldUpTo ? Math.min(SMALL_HISTORY_BYTES, this.#historyBytes) : this.#historyBytes))
        break;
      this.#bytes -= text.length;
      this.#forgottenUpTo = tick;
      count++;
    }
    this.#history.splice(0, count);
  }

  #messageOf(frames: string): string {
    return `{"type":"frames","upTo":${this.closed},"frames":[${frames}]}`;
  }
}
