/** Traces a run in the terms that it shares with another version's, so that the one comparison of traces serves for those too. */
import stringify from "fast-json-stable-stringify";
import type { Entity, Game, GameEvent, Json, JsonObject, Snapshot } from "../../core/index.ts";
import type { SimReader } from "../../core/internal.ts";
import { posesSlot, systemsSlot } from "../file/event-checks.ts";
import { mapLeaves } from "../history/event-history.ts";
import { FieldHistory } from "../history/field-history.ts";
import { numberedPrints } from "../history/numbering.ts";
import { add, hexOf, mix, type Print, ValuePrints } from "../history/print.ts";
import type { SystemWrites } from "../playback/system-writes.ts";
import type { SystemResult, Trace } from "../playback/trace.ts";
import type { Terms } from "./agree-terms.ts";
import { translateSnapshot } from "./translate-snapshot.ts";

export class Translation {
  readonly #game: Game;
  readonly #terms: Terms;
  readonly #history = new FieldHistory();
  readonly #values = new ValuePrints();
  readonly #checks: number[] = [];
  readonly #eventChecks = new Map<number, Print>();
  /** Of the state that was last seen. */
  #print: Print = 0;

  constructor(game: Game, terms: Terms) {
    this.#game = game;
    this.#terms = terms;
  }

  /** Call with the first state and after each tick, with the events since the last call. */
  ticked(sim: SimReader, events: readonly GameEvent[]): void {
    this.posed(sim);
    this.#checks.push(this.#print >>> 0);
    this.#note(events, systemsSlot(this.#checks.length - 1));
  }

  /** Call after each pose, likewise. */
  posed(sim: SimReader, events: readonly GameEvent[] = []): void {
    const { names, entities } = this.#terms;
    const { alive } = sim.entities;
    this.#history.observe(sim);
    let print = 0;
    for (const row of alive.members()) {
      const number = entities.get(alive.holderAt?.(row) as Entity);
      if (number !== undefined) print = add(print, mix(number, 0));
    }
    for (const [path, own] of numberedPrints(this.#history.current(), this.#history.links.splice(0), entities)) {
      const name = names.get(path);
      if (name !== undefined) print = add(print, mix(this.#values.of(name), own));
    }
    this.#print = mix(this.#print, print);
    this.#note(events, posesSlot(this.#checks.length - 1));
  }

  event<Event extends GameEvent>(event: Event): Event {
    const held = this.#terms.eventPaths.get(event.type);
    const renumber = (leaf: Json, path: string): Json =>
      held?.includes(path) && typeof leaf === "number" && leaf > 0 ? (this.#terms.entities.get(leaf) ?? 0) : leaf;
    return held ? { ...event, payload: mapLeaves(event.payload, renumber) } : event;
  }

  snapshot(snapshot: Snapshot): Snapshot {
    return translateSnapshot(this.#game, snapshot, this.#terms);
  }

  /** `trace` is of the run that it has followed. */
  trace(trace: Trace): Trace {
    const watched: SystemResult[] = [];
    for (const result of trace.watched ?? []) {
      const snapshot = this.snapshot(result.snapshot);
      const hash = stringify({ ...snapshot, game: null });
      if (hash !== watched.at(-1)?.hash) watched.push({ ...result, hash, snapshot });
    }
    return {
      ...trace,
      checks: this.#checks,
      eventChecks: Array.from(trace.eventChecks ?? [], (_, slot) => (this.#eventChecks.get(slot) ?? 0) >>> 0),
      final: trace.final && { ...trace.final, hash: hexOf(this.#print) },
      watched,
      writes: trace.writes?.map((system) => ({
        ...system,
        writes: system.writes.flatMap((write) => this.#write(write)),
      })),
      emitted: trace.emitted?.map((event) => this.event(event)),
    };
  }

  /** That of a whole component becomes one for each field, as those may have gone separate ways. */
  #write(write: SystemWrites["writes"][number]): SystemWrites["writes"] {
    const { kind, path, was, now } = write;
    if (kind !== "entity" && kind !== "resource") return [];
    const entity = write.entity && this.#terms.entities.get(write.entity);
    const [head] = /^[^.[]*(\.[^.[]+)?/.exec(path) ?? [""];
    const [before, after] = [was, now] as (JsonObject | undefined)[];
    const keys = head.includes(".") ? [] : Object.keys(after ?? before ?? {});
    if (keys.length > 0)
      return keys.flatMap((key) =>
        this.#write({ ...write, path: `${head}.${key}`, was: before?.[key], now: after?.[key] }),
      );
    const name = this.#terms.names.get(head);
    if (name === undefined || (kind === "entity" && entity === undefined)) return [];
    return [{ ...write, entity, path: name + path.slice(head.length) }];
  }

  #note(events: readonly GameEvent[], slot: number): void {
    for (const event of events) {
      const print = this.#values.of([event.type, this.event(event).payload]);
      this.#eventChecks.set(slot, mix(this.#eventChecks.get(slot) ?? 0, print));
    }
  }
}
