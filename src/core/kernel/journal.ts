/** What happened, for tests, sound and effects. It is no part of the state: systems cannot read it, and it is bounded. */
import { expectObject, expectText, freezeJson, JOURNAL_CAPACITY, type Json } from "../../values/internal.ts";
import { withEvent } from "./event-check.ts";

export interface GameEvent {
  readonly tick: number;
  readonly type: string;
  /** `null` if none was given. */
  readonly payload: Json;
}

/** A type, a test, or any of a type and a first and last tick. */
export type EventFilter =
  string | ((event: GameEvent) => boolean) | { readonly type?: string; readonly from?: number; readonly to?: number };

export class Journal {
  /** Stands for this journal in a checkpoint, which must not keep its events alive. */
  readonly identity = {};
  /** How many were emitted on the way to now, those drained and trimmed included. */
  total = 0;
  /** Stands for the events of the latest tick, pose or opening, those drained and trimmed included. */
  check = 0;
  #events: GameEvent[] = [];

  emit(tick: number, type: string, payload: unknown = null): void {
    expectText(type, "the type of an event");
    const copy = freezeJson(payload, `the event "${type}": payload`);
    this.#events.push(Object.freeze({ tick, type, payload: copy }));
    this.check = withEvent(this.check, type, copy);
    this.total++;
    // Trimmed in batches, so that a full journal costs no more per event than an empty one.
    if (this.#events.length === 2 * JOURNAL_CAPACITY) this.#events = this.#events.slice(JOURNAL_CAPACITY);
  }

  read(filter?: EventFilter): GameEvent[] {
    const events = this.#events.slice(-JOURNAL_CAPACITY);
    return filter === undefined ? events : events.filter(testFor(filter));
  }

  /** The events that were emitted after `total` had this value. */
  since(total: number): GameEvent[] {
    return total < this.total ? this.#events.slice(total - this.total) : [];
  }

  drain(): GameEvent[] {
    if (this.#events.length === 0) return [];
    const events = this.read();
    this.clear();
    return events;
  }

  clear(): void {
    // Setting a length is a call into the runtime, and bots clear an empty journal for every choice they try.
    if (this.#events.length > 0) this.#events.length = 0;
  }

  /** Drops the events after `tick` and, given what `total` was at some moment of that tick, those after the moment. */
  rewind(tick: number, total = this.total): void {
    const { length } = this.#events;
    const untilTick = this.#events.findLastIndex((event) => event.tick <= tick) + 1;
    this.#events.length = Math.max(0, Math.min(untilTick, length - (this.total - total)));
    this.total = Math.min(total, this.total - (length - this.#events.length));
  }
}

function testFor(filter: EventFilter): (event: GameEvent) => boolean {
  if (typeof filter === "function") return filter;
  if (typeof filter === "string") return (event) => event.type === filter;
  expectObject(filter, "the filter of events()", ["type", "from", "to"]);
  const { type, from = 0, to = Number.POSITIVE_INFINITY } = filter;
  return (event) => (type === undefined || event.type === type) && event.tick >= from && event.tick <= to;
}
