/**
 * The history of every field of a run. For one holder it is a chain of each new value and its tick; for a field, the sum
 * of its holders' chains. Sums are kept by kind of entity, so that a comparison can leave a kind out.
 */

import type { Entity, Field, Json } from "../../core/index.ts";
import { type Cell, type FieldGroup, field, type SimReader } from "../../core/internal.ts";
import { cached } from "../../values/internal.ts";
import type { FieldRole, Variety } from "../file/fingerprints.ts";
import { MARKS } from "../file/replay.ts";
import { type Layout, layoutOf, noteChanges, refers } from "./collection-changes.ts";
import { type Kind, type Life, Lives } from "./lives.ts";
import { add, marksText, mix, type Print, sum, ValuePrints } from "./print.ts";

export interface FieldRecord {
  readonly path: string;
  readonly role: FieldRole;
  /** The print at each mark, for each kind that has had the field. A field that exists once has no kind. */
  readonly marks: Map<Kind | undefined, Print[]>;
  /** How often a holder's value changed, after its first. */
  changes: number;
  variety: Variety;
  /** The print of the first value that any holder had. */
  first?: Print;
  /** What a field that exists once holds at the end, unless it is a collection. */
  last?: Json;
}

/** One group's fields on one holder. */
export interface Track {
  readonly life: Life | undefined;
  /** The group's own record, if it has holders, and then those of the fields. */
  readonly records: readonly FieldRecord[];
  readonly chains: Print[];
  /** The cells that were last seen. There are none while the holder lacks the group. */
  cells: Cell[];
  /** The first link of each chain, if the holder was born with the group. */
  birth?: readonly Print[];
}

/** Something that happened and is about entities: a reference changed, or an event was emitted. */
export interface Link {
  /** The field's path, or the event's type. */
  readonly source: string;
  readonly tick: number;
  /** Of all about it but which entities they were. */
  readonly print: Print;
  /** Whose field it is, or 0. */
  readonly holder: Entity;
  readonly targets: readonly Entity[];
}

export interface Birth {
  readonly entity: Entity;
  readonly born: number;
  /** The print of each component and field that it was born with, by path. */
  readonly values: readonly (readonly [string, Print])[];
}

interface Followed {
  /** One for each field. */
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
  readonly links: Link[] = [];
  readonly #values = new ValuePrints();
  readonly #groups = new Map<FieldGroup, Followed>();
  readonly #singles = new Map<string, Track>();
  /** The paths of the keys that externals had when last seen. */
  #keys = new Set<string>();
  #marks = 0;

  /** Call after every tick and every pose. */
  observe(sim: SimReader): void {
    const { game, tick, time, level, config } = sim;
    this.lives.observe(sim);
    for (const { groups } of sim.externals.otherParts) for (const group of groups) this.#observeGroup(group, tick);
    this.#observeExternals(sim);
    for (const name of game.levels.keys())
      this.#observeSingle(levelPath(name), "level", name === level || undefined, tick);
    this.#observeSingle("time.scale", "once", time.scale, tick);
    for (const clock of game.clocks)
      this.#observeSingle(`time.${clock.name}.scale`, "once", time.of(clock).scale, tick);
    for (const name in config) this.#observeSingle(`config.${name}`, "config", config[name], tick);
  }

  /** The tracks of what the state holds now. */
  *current(): Iterable<Track> {
    for (const { current } of this.#groups.values()) yield* current;
    for (const track of this.#singles.values()) if (track.cells[0] !== undefined) yield track;
  }

  /** Takes the marks up to this one, counted from 0, that have not been taken. */
  markUpTo(mark: number): void {
    for (; this.#marks <= mark; this.#marks++) {
      for (const { life, records, chains } of this.tracks) {
        for (const [index, { marks }] of records.entries()) {
          const prints = cached(marks, life?.kind, () => new Array<Print>(MARKS).fill(0));
          prints[this.#marks] = add(prints[this.#marks], chains[index]);
        }
      }
    }
  }

  finish(): void {
    this.markUpTo(MARKS - 1);
    for (const [{ holderAt }, { current, records, layouts }] of this.#groups) {
      for (const [fieldIndex, { field: type, history }] of holderAt ? [] : layouts.entries())
        if (!type.walk) records[history].last = type.fromCell(current[0].cells[fieldIndex]) as Json;
    }
    for (const { records, cells } of this.#singles.values()) records[0].last = cells[0] as Json;
  }

  /** The cost follows the keys that are there now, however many have come and gone. */
  #observeExternals({ externals, tick }: SimReader): void {
    if (externals.parts.length === 0) return;
    const before = this.#keys;
    this.#keys = new Set();
    for (const { name, observed } of externals.parts) {
      this.#observeSingle(name, "external", true, tick);
      for (const key in observed) {
        this.#keys.add(`${name}.${key}`);
        this.#observeSingle(`${name}.${key}`, "key", observed[key], tick);
      }
    }
    for (const path of before) if (!this.#keys.has(path)) this.#observeSingle(path, "key", undefined, tick);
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
      for (let fieldIndex = 0; fieldIndex < columns.length; fieldIndex++) {
        const cell = columns[fieldIndex][row];
        if (!Object.is(cell, track.cells[fieldIndex]))
          this.#change(track, fieldIndex, followed.layouts[fieldIndex], cell, tick);
      }
      if (!isKnown && track.life?.born === tick) track.birth ??= track.chains.slice();
    }
    while (next < before.length) this.#lose(followed, before[next++], tick);
    followed.current = current;
  }

  #follow(group: FieldGroup): Followed {
    const { shape, holderAt } = group;
    const records = holderAt ? [this.#record(shape.name, "component")] : [];
    const open = (path: string, type: Field): number =>
      records.push(this.#record(path, refers(type) ? "reference" : holderAt ? "entity" : "once")) - 1;
    const layouts = shape.namedFields.map((named) => layoutOf(named.field, named.place, open));
    const followed = { layouts, records, current: [], resting: new Map() };
    this.#groups.set(group, followed);
    return followed;
  }

  #record(wanted: string, role: FieldRole): FieldRecord {
    // A component, a resource and an external may have one name.
    let path = wanted;
    for (let count = 2; this.records.has(path); count++) path = `${wanted} (${count})`;
    const record: FieldRecord = { path, role, marks: new Map(), changes: 0, variety: "uniform" };
    this.records.set(path, record);
    return record;
  }

  #gain({ records, resting }: Followed, life: Life | undefined, tick: number): Track {
    const track = (life && resting.get(life)) ?? this.#newTrack(life, records);
    if (!life) return track;
    track.chains[0] = mix(mix(track.chains[0], tick), 1);
    if (records[0].variety === "uniform") records[0].variety = "fixed";
    if (tick > life.born) noteChange(records[0]);
    return track;
  }

  #newTrack(life: Life | undefined, records: readonly FieldRecord[]): Track {
    const track = { life, records, chains: records.map(() => 0), cells: [] };
    this.tracks.push(track);
    return track;
  }

  #lose({ resting }: Followed, track: Track, tick: number): void {
    for (const [index, chain] of track.chains.entries()) track.chains[index] = mix(mix(chain, tick), GONE);
    track.cells = [];
    if (!track.life || track.life.died !== undefined) return;
    resting.set(track.life, track);
    track.records[0].variety = "changing";
  }

  #change(track: Track, fieldIndex: number, layout: Layout, cell: Cell, tick: number): void {
    const { field: type, history } = layout;
    const before = track.cells[fieldIndex];
    track.cells[fieldIndex] = cell;
    const prints = new Map<number, Print>();
    if (type.walk) {
      const changed = (index: number, print: Print, entities: readonly Entity[], was?: unknown): void => {
        prints.set(index, add(prints.get(index) ?? 0, print));
        if (was !== undefined) track.records[index].variety = "changing";
        if (entities.length > 0) this.#link(track, index, tick, print, entities);
      };
      // A record's own history holds nothing else, and a field with no history would pass for one that nothing has.
      if (before === undefined) changed(history, 1, []);
      noteChanges({ values: this.#values, standIn: (entity) => this.#standIn(entity), changed }, layout, before, cell);
    } else if (type.kind === "entity") {
      this.#link(track, history, tick, 0, [cell as Entity]);
      prints.set(history, this.#standIn(cell as Entity));
    } else {
      const print = this.#values.of(type.fromCell(cell) as Json);
      // A `json` value may be replaced by its equal.
      if (typeof before !== "object" || print !== this.#values.of(before as Json)) prints.set(history, print);
    }
    for (const [index, print] of prints) {
      const record = track.records[index];
      if (type.walk) record.changes += Number(before !== undefined);
      else if (before !== undefined) noteChange(record);
      else if (record.first === undefined) record.first = print;
      else if (record.first !== print && record.variety === "uniform") record.variety = "fixed";
      track.chains[index] = mix(mix(track.chains[index], tick), print);
    }
  }

  /** Its birth stands in for an entity. Which entity it was is for its link to say. */
  #standIn(entity: Entity): Print {
    return entity === 0 ? 1 : mix(2, (this.lives.byEntity.get(entity)?.born ?? -1) + 1);
  }

  #link({ life, records, chains }: Track, history: number, tick: number, place: Print, targets: Link["targets"]): void {
    // The chain so far tells a tick's write from that of a pose after it.
    const print = mix(mix(chains[history], tick), place);
    this.links.push({ source: records[history].path, tick, print, holder: life?.entity ?? 0, targets });
  }

  /** With no value, it is not there. One that never is has no history. */
  #observeSingle(path: string, role: FieldRole, value: Json | undefined, tick: number): void {
    const track = cached(this.#singles, `${role} ${path}`, () => this.#newTrack(undefined, [this.#record(path, role)]));
    if (Object.is(value, track.cells[0])) return;
    if (value !== undefined) this.#change(track, 0, SINGLE, value, tick);
    else {
      track.chains[0] = mix(mix(track.chains[0], tick), GONE);
      track.cells = [];
      noteChange(track.records[0]);
    }
  }
}

function noteChange(record: FieldRecord): void {
  record.changes++;
  record.variety = "changing";
}

export function levelPath(name: string): string {
  return `level ${JSON.stringify(name)}`;
}

/** A field's marks, over the kinds that are not left out. */
export function marksOf({ marks }: FieldRecord, leftOut?: ReadonlySet<Kind | undefined>): string {
  const kept = [...marks].filter(([kind]) => !leftOut?.has(kind));
  return marksText(Array.from({ length: MARKS }, (_, mark) => sum(kept.map(([, prints]) => prints[mark]))));
}
