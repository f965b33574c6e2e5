/**
 * Reads a state as a short list of numbers: one for each field, for each count of things and for each type of event. Many
 * values, such as a grid or all the holders of a field, become one sum whose weights tell arrangements apart.
 */
import type { Field, Json } from "../../core/index.ts";
import { type Cell, createRng, type FieldGroup, hashText, low32, type SimReader } from "../../core/internal.ts";
import type { Reached } from "../../replay/internal.ts";
import { isPlainObject, refuse } from "../../values/internal.ts";
import { evaluate } from "../policies/choices.ts";
import { Feature } from "./feature.ts";

const MAX_FEATURES = 2048;
/** A component that so few have, such as `Player` or `Crate`, gets the fields that they share with others to itself. */
const MAX_OF_A_KIND = 16;
const MAX_DEPTH = 4;

/** By a feature's index. One that was read before a feature was met is shorter. */
export type Reading = Float64Array;

export class Features {
  readonly all: Feature[] = [];
  readonly #root = new Feature(-1, "");
  readonly #values = new Float64Array(MAX_FEATURES + 1);
  /** Takes what does not fit. */
  readonly #overflow = new Feature(MAX_FEATURES, "");
  readonly events = this.#child(this.#root, "(events)");
  readonly level = this.#child(this.#root, "(level)");
  readonly tick = this.#child(this.#root, "(tick)");
  /** The game's own word on how far a run is, and on how safe. They stay 0 if it has none. */
  readonly progress = this.#child(this.#root, "(progress)");
  readonly safety = this.#child(this.#root, "(safety)");
  /** How many runs have been lost. */
  losses = 0;
  /** Set when a feature first changes. */
  hasNews = false;
  readonly #weights: Float64Array;
  /** The state's lists and objects never change, so each is summed once. */
  readonly #sums = new WeakMap<object, number>();

  constructor() {
    const rng = createRng(1);
    this.#weights = Float64Array.from({ length: 1024 }, (_, index) => (index === 0 ? 1 : 1 + rng.next()));
  }

  read(sim: SimReader, { events }: Reached): Reading {
    const values = this.#values.fill(0, 0, this.all.length);
    const { groups } = sim.reader;
    for (const group of groups) {
      const feature = this.#child(this.#root, group.shape.name);
      const members = group.members();
      if (group.holderAt) this.#count(feature, members.length);
      if (members.length === 0) continue;
      this.#readFields(feature, group, members);
      if (group.holderAt && members.length <= MAX_OF_A_KIND) this.#readShared(group, groups);
    }
    for (const [type, count] of events) values[this.#child(this.events, type).index] = count;
    values[this.level.index] = this.#sumOf(this.level, sim.level);
    values[this.tick.index] = sim.tick;
    this.#readHints(sim);
    return values.slice(0, this.all.length);
  }

  /** Between two looks at a run that goes on. */
  noteChanges(before: Reading, now: Reading): void {
    // A new level sets everything anew, which says nothing about how a feature behaves.
    if (before[this.level.index] !== now[this.level.index]) return;
    for (let index = 0; index < now.length; index++) {
      const was = index < before.length ? before[index] : 0;
      if (was === 0 && now[index] === 0) continue;
      const feature = this.all[index];
      this.hasNews ||= was !== now[index] && feature.values.size === 0;
      feature.note(was, now[index]);
    }
  }

  /** `idle` are the looks of a spell without input. `moved` is the second look from the same state with input. */
  noteIdle(idle: readonly Reading[], moved: Reading | undefined): void {
    const [first, second] = idle;
    if (!second || idle.at(-1)?.[this.level.index] !== first[this.level.index]) return;
    for (const feature of this.all) {
      const valueIn = (reading: Reading): number => reading[feature.index] ?? 0;
      const hasChanged = idle.some((reading) => valueIn(reading) !== valueIn(first));
      if (hasChanged || valueIn(first) !== 0) feature.idleSpells++;
      if (hasChanged) feature.idleChanges++;
      if (moved && valueIn(moved) !== valueIn(second)) feature.obeyed++;
    }
  }

  noteLoss(before: Reading, end: Reading): void {
    this.losses++;
    for (const feature of this.all) {
      const was = before[feature.index] ?? 0;
      if (was === end[feature.index]) continue;
      feature.losses++;
      feature.sumBeforeLosses += was;
      if (feature.atLoss === end[feature.index]) feature.sameLosses++;
      feature.atLoss = end[feature.index];
    }
  }

  #readHints(sim: SimReader): void {
    const { progress, bot } = sim.game;
    const evaluation = bot ? evaluate(sim) : undefined;
    const far = progress ? progress(sim.readContext) : (evaluation?.progress ?? 0);
    this.#values[this.progress.index] = Number.isFinite(far) ? far : refuse("progress", "a finite number", far);
    if (evaluation) this.#values[this.safety.index] = Math.min(1, ...Object.values(evaluation.margins)) || 0;
  }

  #readShared(kind: FieldGroup, groups: readonly FieldGroup[]): void {
    const rows = kind.rows?.() ?? [];
    for (const group of groups) {
      if (group === kind || !group.holderAt || group.columns.length === 0 || !group.has?.(rows[0])) continue;
      const parent = this.#child(this.#root, group.shape.name);
      const name = `(${kind.shape.name})`;
      if (!parent.children.has(name) && group.members().length <= rows.length) continue;
      const offsets: number[] = [];
      for (const row of rows) if (group.has(row)) offsets.push(group.offsetOf?.(row) ?? row);
      this.#readFields(this.#child(parent, name), group, offsets);
    }
  }

  #readFields(parent: Feature, { shape, columns }: FieldGroup, offsets: ArrayLike<number>): void {
    for (let index = 0; index < columns.length; index++) {
      const { name, field } = shape.namedFields[index];
      const [feature, column] = [this.#child(parent, name), columns[index]];
      if (offsets.length === 1) {
        this.#readCell(feature, field, column[offsets[0]], 1);
        continue;
      }
      let sum = 0;
      for (let at = 0; at < offsets.length; at++)
        sum += this.#weightAt(at) * this.#sumOf(feature, column[offsets[at]], field);
      feature.isSum = true;
      this.#values[feature.index] = sum;
    }
  }

  /** The parts of a record or an object are features of their own. */
  #readCell(feature: Feature, field: Field | undefined, cell: Cell, depth: number): void {
    const { walk, shape } = field ?? {};
    if (depth < MAX_DEPTH && shape && walk) {
      for (const [index, named] of shape.namedFields.entries())
        this.#readCell(this.#child(feature, named.name), named.field, walk.cellAt(cell, index), depth + 1);
    } else if (depth < MAX_DEPTH && !walk && isPlainObject(cell)) {
      for (const key in cell) this.#readCell(this.#child(feature, key), undefined, cell[key] as Json, depth + 1);
    } else {
      this.#values[feature.index] = this.#sumOf(feature, cell, field);
      const count = walk ? walk.count(cell) : Array.isArray(cell) ? cell.length : undefined;
      if (count !== undefined) this.#count(this.#child(feature, "(count)"), count);
    }
  }

  #count(feature: Feature, count: number): void {
    feature.isCount = true;
    this.#values[feature.index] = count;
  }

  #sumOf(feature: Feature, cell: Cell, field?: Field, depth = 1): number {
    if (typeof cell === "number") {
      // Such a number stands for "never" or "far", and would drown the others.
      if (!(Math.abs(cell) < 1e15)) return 0;
      feature.isWhole &&= Number.isInteger(cell);
      return cell;
    }
    if (typeof cell === "boolean" || cell === null) return Number(cell);
    feature.isSum = true;
    if (typeof cell === "string") return low32(hashText(cell)) >>> 8;
    const walk = field?.walk;
    if (!walk) return this.#sumOfItems(feature, cell, () => Object.values(cell), depth);
    let sum = 0;
    for (const [at, leaf] of walk.leavesOf(cell).entries())
      sum += this.#weightAt(at) * this.#sumOfItems(feature, leaf, () => leaf.cells, depth, walk);
    return sum;
  }

  /** Each depth has its own weights, or a table and its mirror image would have one sum. */
  #sumOfItems(
    feature: Feature,
    holder: object,
    itemsOf: () => ArrayLike<Cell>,
    depth: number,
    walk?: Field["walk"],
  ): number {
    let sum = this.#sums.get(holder);
    if (sum !== undefined) return sum;
    sum = 0;
    const items = itemsOf();
    for (let at = 0; at < items.length; at++)
      sum += this.#weightAt(at + 97 * depth) * this.#sumOf(feature, items[at], walk?.typeAt(at), depth + 1);
    this.#sums.set(holder, sum);
    return sum;
  }

  #weightAt(index: number): number {
    return this.#weights[index & 1023] * this.#weights[(index >> 10) & 1023];
  }

  #child(parent: Feature, name: string): Feature {
    let child = parent.children.get(name);
    if (child) return child;
    if (this.all.length === MAX_FEATURES) return this.#overflow;
    child = new Feature(this.all.length, name, parent);
    parent.children.set(name, child);
    this.all.push(child);
    return child;
  }
}
