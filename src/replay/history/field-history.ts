/**
 * The history of every field of a run. For one holder it is a chain of each new value and its tick; for a field, the sum
 * of its holders' chains. Sums are kept by kind of entity, so that a comparison can leave a kind out.
 */

import type { Entity, Field, Json } from "../../core/index.ts";
import { type Cell, type FieldGroup, field, isCollection, type Simulation } from "../../core/internal.ts";
import { type FieldRole, MARKS } from "../file/fingerprints.ts";
import { type Layout, layoutOf, noteChanges, refers } from "./collection-changes.ts";
import { isGamesOwn, type Kind, type Life, Lives } from "./lives.ts";
import { add, marksText, mix, type Print, sum, ValuePrints } from "./print.ts";

export interface FieldRecord {
  readonly path: string;
  readonly role: FieldRole;
  /** The print at each mark, for each kind that has had the field. A field that exists once has no kind. */
  readonly marks: Map<Kind | undefined, Print[]>;
  /** How often a holder's value changed, after its first. */
  changes: number;
  /** What its holders have at the end. */
  last: Json[];
}

/** One group's fields on one holder. */
export interface Track {
  readonly life: Life | undefined;
  /** The group's own record, if it has holders, and then those of the slots. */
  readonly records: readonly FieldRecord[];
  readonly chains: Print[];
  /** The cells that were last seen. There are none while the holder lacks the group. */
  cells: Cell[];
  /** Each time that a reference changed. */
  readonly targets: Reference[];
}

export interface Reference {
  readonly record: FieldRecord;
  /** Of the tick, and of the place in a collection. */
  readonly when: Print;
  readonly lives: readonly (Life | undefined)[];
}

interface Followed {
  /** One for each slot. */
  readonly layouts: readonly Layout[];
  readonly records: readonly FieldRecord[];
  /** Those of the holders that have the group now, ascending. */
  current: Track[];
  /** Those of holders that lost it, and may get it back. */
  readonly resting: Map<Life, Track>;
}

const GONE = 0;
const SINGLE: Layout = { field: field.json(null), history: 0, inner: [] };

export class FieldHistory {
  readonly lives = new Lives();
  readonly records = new Map<string, FieldRecord>();
  readonly tracks: Track[] = [];
  readonly #values = new ValuePrints();
  readonly #groups = new Map<FieldGroup, Followed>();
  readonly #singles = new Map<string, Track>();
  /** Levels count in the order reached, so that one may be renamed. */
  readonly #levels = new Map<string | null, number>();
  #marks = 0;

  /** Call after every tick and every pose. */
  observe(sim: Simulation): void {
    const { game, tick, time, level, config } = sim;
    this.lives.observe(sim);
    for (const group of sim.reader.groups) if (isGamesOwn(group)) this.#observeGroup(group, tick);
    this.#levels.set(level, this.#levels.get(level) ?? this.#levels.size);
    if (game.levels.size > 0) this.#observeSingle("level", "once", this.#levels.get(level) as number, tick);
    this.#observeSingle("time.scale", "once", time.scale, tick);
    for (const clock of game.clocks)
      this.#observeSingle(`time.${clock.name}.scale`, "once", time.of(clock).scale, tick);
    for (const name in config) this.#observeSingle(`config.${name}`, "config", config[name], tick);
  }

  /** Takes the marks up to this one, counted from 0, that have not been taken. */
  markUpTo(mark: number): void {
    for (; this.#marks <= mark; this.#marks++) {
      for (const { life, records, chains } of this.tracks) {
        for (const [index, { marks }] of records.entries()) {
          const prints = marks.get(life?.kind) ?? new Array<Print>(MARKS).fill(0);
          marks.set(life?.kind, prints);
          prints[this.#marks] = add(prints[this.#marks], chains[index]);
        }
      }
    }
  }

  finish(): void {
    this.markUpTo(MARKS - 1);
    for (const [{ holderAt }, { current, records, layouts }] of this.#groups) {
      if (holderAt) records[0].last = current.map(() => true);
      for (const [slot, { field: type, history }] of layouts.entries()) {
        if (!isCollection(type)) records[history].last = current.map(({ cells }) => type.fromCell(cells[slot]) as Json);
      }
    }
    for (const { records, cells } of this.#singles.values()) records[0].last = cells as Json[];
  }

  #observeGroup(group: FieldGroup, tick: number): void {
    const followed = this.#groups.get(group) ?? this.#follow(group);
    const { holderAt, columns } = group;
    const before = followed.current;
    const rows = group.members();
    const current: Track[] = [];
    let next = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const entity = holderAt?.(row) ?? 0;
      while (next < before.length && (before[next].life?.entity ?? 0) < entity)
        this.#lose(followed, before[next++], tick);
      const isKnown = next < before.length && (before[next].life?.entity ?? 0) === entity;
      const track = isKnown ? before[next++] : this.#gain(followed, this.lives.byEntity.get(entity), tick);
      current.push(track);
      for (let slot = 0; slot < columns.length; slot++) {
        const cell = columns[slot][row];
        if (!Object.is(cell, track.cells[slot])) this.#change(track, slot, followed.layouts[slot], cell, tick);
      }
    }
    while (next < before.length) this.#lose(followed, before[next++], tick);
    followed.current = current;
  }

  #follow(group: FieldGroup): Followed {
    const { shape, holderAt } = group;
    const records = holderAt ? [this.#record(shape.name, "component")] : [];
    const open = (path: string, type: Field): number =>
      records.push(this.#record(path, refers(type) ? "reference" : holderAt ? "entity" : "once")) - 1;
    const layouts = shape.slots.map((slot) => layoutOf(slot.field, slot.place, open));
    const followed = { layouts, records, current: [], resting: new Map() };
    this.#groups.set(group, followed);
    return followed;
  }

  #record(wanted: string, role: FieldRole): FieldRecord {
    // A component and a resource may have one name.
    const path = this.records.has(wanted) ? `${wanted} (resource)` : wanted;
    const record = { path, role, marks: new Map(), changes: 0, last: [] };
    this.records.set(path, record);
    return record;
  }

  #gain({ records, resting }: Followed, life: Life | undefined, tick: number): Track {
    const track = (life && resting.get(life)) ?? this.#newTrack(life, records);
    if (life) track.chains[0] = mix(mix(track.chains[0], tick), 1);
    if (life && tick > life.born) records[0].changes++;
    return track;
  }

  #newTrack(life: Life | undefined, records: readonly FieldRecord[]): Track {
    const track = { life, records, chains: records.map(() => 0), cells: [], targets: [] };
    this.tracks.push(track);
    return track;
  }

  #lose({ resting }: Followed, track: Track, tick: number): void {
    for (const [index, chain] of track.chains.entries()) track.chains[index] = mix(mix(chain, tick), GONE);
    track.cells = [];
    if (track.life && track.life.died === undefined) resting.set(track.life, track);
  }

  #change(track: Track, slot: number, layout: Layout, cell: Cell, tick: number): void {
    const { field: type, history } = layout;
    const before = track.cells[slot];
    track.cells[slot] = cell;
    const prints = new Map<number, Print>();
    if (isCollection(type)) {
      const changed = (index: number, print: Print, entities: readonly Entity[]): void => {
        prints.set(index, add(prints.get(index) ?? 0, print));
        if (entities.length > 0) this.#refer(track, index, mix(tick, print), entities);
      };
      // A record's own history holds nothing else, and a field with no history would pass for one that nothing has.
      if (before === undefined) changed(history, 1, []);
      noteChanges({ values: this.#values, standIn: (entity) => this.#standIn(entity), changed }, layout, before, cell);
    } else if (type.kind === "entity") {
      this.#refer(track, history, tick, [cell as Entity]);
      prints.set(history, this.#standIn(cell as Entity));
    } else {
      const print = this.#values.of(type.fromCell(cell) as Json);
      // A `json` value may be replaced by its equal.
      if (typeof before !== "object" || print !== this.#values.of(before as Json)) prints.set(history, print);
    }
    for (const [index, print] of prints) {
      if (before !== undefined) track.records[index].changes++;
      track.chains[index] = mix(mix(track.chains[index], tick), print);
    }
  }

  /** Its birth stands in for an entity. Which entity it was is for the print of all fields together. */
  #standIn(entity: Entity): Print {
    return entity === 0 ? 1 : mix(2, (this.lives.byEntity.get(entity)?.born ?? -1) + 1);
  }

  #refer({ targets, records }: Track, history: number, when: Print, entities: readonly Entity[]): void {
    targets.push({ record: records[history], when, lives: entities.map((entity) => this.lives.byEntity.get(entity)) });
  }

  #observeSingle(path: string, role: FieldRole, value: Json, tick: number): void {
    const track = this.#singles.get(path) ?? this.#newTrack(undefined, [this.#record(path, role)]);
    this.#singles.set(path, track);
    if (!Object.is(value, track.cells[0])) this.#change(track, 0, SINGLE, value, tick);
  }
}

/** A field's marks, over the kinds that are not left out. */
export function marksOf({ marks }: FieldRecord, leftOut?: ReadonlySet<Kind | undefined>): string {
  const kept = [...marks].filter(([kind]) => !leftOut?.has(kind));
  return marksText(Array.from({ length: MARKS }, (_, mark) => sum(kept.map(([, prints]) => prints[mark]))));
}
