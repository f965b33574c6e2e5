/** Plays a replay's inputs, and keeps the history of every field and every event. */

import type { Entity, Game, GameEvent, Json } from "../../core/index.ts";
import { endingWith, type Probe, type Simulation, unwrap } from "../../core/internal.ts";
import { lastTickOf, type Replay } from "../file/replay.ts";
import { checkInputs, upTo } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";
import { EventHistory, mapLeaves } from "./event-history.ts";
import { FieldHistory, type FieldRecord } from "./field-history.ts";
import type { Kind, Life } from "./lives.ts";
import { add, markTicksOf, mix, type Print, sum, ValuePrints } from "./print.ts";

/** The paths at which each type of event holds entity numbers. */
export type EntityPaths = ReadonlyMap<string, readonly string[]>;

export class RunHistory {
  readonly fields = new FieldHistory();
  readonly events: GameEvent[] = [];
  readonly playback: Playback;
  readonly #markTicks: readonly number[];

  /** `onState` sees each state that a check describes, and the last once more, with its poses. */
  constructor(game: Game, replay: Replay, probes: readonly Probe[], onState?: (sim: Simulation) => void) {
    const { fields, events } = this;
    const inputs = upTo(unwrap(checkInputs(game, replay)), lastTickOf(replay));
    const markTicks = markTicksOf(replay);
    this.#markTicks = markTicks;
    const sim = inputs.begin(probes);
    sim.observers.add({ posed: () => fields.observe(sim) });
    this.playback = new Playback(inputs, {
      sim,
      onTick() {
        fields.observe(sim);
        fields.markUpTo(markTicks.findLastIndex((tick) => tick <= sim.tick));
        onState?.(sim);
      },
      onFed() {
        for (const event of sim.drainEvents()) events.push(event);
        if (sim.tick === inputs.lastTick || sim.outcome) onState?.(sim);
      },
    });
  }

  /** Plays to the end, a tick at a time. The history is whole only after that. `atEnd` is the last to have the sim. */
  steps(atEnd?: (sim: Simulation) => void): Generator<void, void> {
    return endingWith(() => this.playback.dispose(), this.#steps(atEnd));
  }

  *#steps(atEnd?: (sim: Simulation) => void): Generator<void, void> {
    while (!this.playback.done) {
      this.playback.step();
      yield;
    }
    this.fields.finish();
    atEnd?.(this.playback.sim);
  }

  play(atEnd?: (sim: Simulation) => void): this {
    for (const _ of this.steps(atEnd));
    return this;
  }

  /** With the birth of each entity in place of its number, at these paths. */
  eventHistory(paths?: EntityPaths): EventHistory {
    const history = new EventHistory(this.#markTicks);
    const { byEntity } = this.fields.lives;
    for (const event of this.events) {
      const held = paths?.get(event.type);
      const standIn = (leaf: Json, path: string): Json =>
        held?.includes(path) && typeof leaf === "number" && leaf > 0 ? `born at ${byEntity.get(leaf)?.born}` : leaf;
      history.note(held ? { ...event, payload: mapLeaves(event.payload, standIn) } : event);
    }
    return history;
  }

  /**
   * Of each entity's fields taken together, and of which entity each reference and each event meant. `nameOf` gives
   * the name by which a field counts, or nothing to leave it out.
   */
  together(
    nameOf: (path: string) => string | undefined,
    paths: EntityPaths,
    leftOut?: ReadonlySet<Kind | undefined>,
  ): Print {
    const values = new ValuePrints();
    const salts = new Map<FieldRecord, Print>();
    for (const record of this.fields.records.values()) {
      const name = nameOf(record.path);
      if (name !== undefined) salts.set(record, values.of(name));
    }
    const tracks = this.fields.tracks.filter(({ life }) => !leftOut?.has(life?.kind));
    const own = new Map<Life | undefined, Print>();
    const addTo = (prints: typeof own, life: Life | undefined, record: FieldRecord, print: Print): void => {
      const salt = salts.get(record);
      if (salt !== undefined) prints.set(life, add(prints.get(life) ?? 0, mix(salt, print)));
    };
    for (const { life, records, chains } of tracks) {
      if (life) for (const [index, record] of records.entries()) addTo(own, life, record, chains[index]);
    }
    const linked = new Map(own);
    for (const { life, targets } of tracks) {
      for (const { record, when, lives } of targets)
        addTo(
          linked,
          life,
          record,
          lives.reduce<Print>((print, target) => mix(print, own.get(target) ?? 0), when),
        );
    }
    let print = sum([...linked.values()].map((whole) => mix(whole, 1)));
    const standIn = (leaf: Json): Json => own.get(this.fields.lives.byEntity.get(leaf as Entity)) ?? 0;
    for (const { tick, type, payload } of this.events) {
      const held = paths.get(type);
      if (!held) continue;
      const meant = mapLeaves(payload, (leaf, path) => (held.includes(path) ? standIn(leaf) : leaf));
      print = add(print, mix(mix(values.of(type), tick), values.of(meant)));
    }
    return print;
  }
}
