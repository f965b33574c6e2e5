/**
 * Turns notices into writes. A notice comes just before a write, when the writer is on the stack. What it wrote is read at
 * the next notice, or when the system ends.
 */
import { type Json, pathTo, stepTo, toPortable } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Entity, Field } from "../fields/field.ts";
import type { Walk } from "../fields/walk.ts";
import type { FieldHolder } from "../kernel/part.ts";
import type { StatePath } from "./state-path.ts";

/** A watched write copies its collection. So after this many to one collection in a row, the rest count as one. */
const MAX_REPEATS = 10_000;

/** A value of the state. `kind`, `entity` and `path` are as in a difference. */
export interface Place {
  readonly kind: FieldHolder["kind"];
  readonly entity?: Entity;
  readonly path: string;
}

/** A change that game code made. Values are in the portable spelling, and absent where there was or is no such thing. */
export interface Write extends Place {
  readonly tick: number;
  readonly system: string;
  readonly was?: Json;
  readonly now?: Json;
  /** Of the writer. An external's is not known, and for an array of `world.columns` it is that of the call. */
  readonly stack?: string;
}

/** With no path, all of an entity. With no entity, a component's path is watched in all that have it. */
export interface Subject {
  readonly path?: string;
  /** A name means whichever entity has it when a system begins or ends. */
  readonly entity?: Entity | string;
}

/** One of the paths that a subject stands for. */
export interface Target {
  readonly subject: Subject;
  readonly path: StatePath;
  mayWant(entity: Entity): boolean;
  /** All those that it may want, of the entities before `next`. Nothing, if it wants every one. */
  few(next: Entity): readonly Entity[] | undefined;
}

/** Spelling out a write costs far more than noting it, and most are only counted. */
export type OnWrite = (spell: () => Write, place: Place, subject: Subject) => void;

/** One value of a target. */
export interface Spot extends Omit<Place, "kind"> {
  readonly target: Target;
  readonly field: Field;
  /** What it gives never changes afterwards. */
  read(): Cell | undefined;
  /** What it is about to hold, if the writer has said. */
  readonly next?: { readonly cell: Cell | undefined };
}

export class WriteLog {
  tick = 0;
  system = "";
  /** Stands for the writer while the engine does what game code asked for earlier. */
  standIn: Error | undefined;
  readonly #onWrite: OnWrite;
  #pending: readonly { readonly spot: Spot; readonly was: Cell | undefined }[] = [];
  #writer: Error | undefined;
  #repeats = 0;

  constructor(onWrite: OnWrite) {
    this.#onWrite = onWrite;
  }

  /** Call it with the writer on the stack. */
  announce(spots: readonly Spot[]): void {
    const [{ field, path, entity, next }, last] = [spots[0], this.#pending.at(0)?.spot];
    const isRepeat = field.walk && !next && !last?.next && last?.path === path && last.entity === entity;
    this.#repeats = isRepeat ? this.#repeats + 1 : 0;
    if (this.#repeats > MAX_REPEATS) {
      this.#writer = undefined;
      return;
    }
    this.settle();
    this.#pending = spots.map((spot) => ({ spot, was: spot.read() }));
    this.#writer = new Error();
  }

  settle(): void {
    if (this.#pending.length === 0) return;
    const pending = this.#pending;
    this.#pending = [];
    for (const { spot, was } of pending) this.note(spot, was, spot.next ? spot.next.cell : spot.read(), this.#writer);
  }

  /** Does nothing if the two are equal. */
  note(spot: Spot, before: Cell | undefined, after: Cell | undefined, by?: Error): void {
    const change = narrowChange({ path: spot.path, field: spot.field, was: before, now: after });
    if (!change) return;
    const { tick, system, standIn: writer = by } = this;
    const { field, was, now, path } = change;
    const place = placeOf(spot, path);
    const spell = (): Write => ({
      tick,
      system,
      ...place,
      ...(was !== undefined && { was: portableOf(field, was) }),
      ...(now !== undefined && { now: portableOf(field, now) }),
      ...(writer && { stack: writer.stack }),
    });
    this.#onWrite(spell, place, spot.target.subject);
  }
}

export function placeOf({ target, entity }: Spot, path: string): Place {
  return { kind: target.path.kind, ...(entity !== undefined && { entity }), path };
}

export function portableOf(field: Field, cell: Cell): Json {
  return toPortable(field.fromCell(cell) as Json);
}

interface Change {
  readonly path: string;
  readonly field: Field;
  /** Absent where there is no such thing. */
  readonly was: Cell | undefined;
  readonly now: Cell | undefined;
}

/**
 * The smallest place that holds all of a change: one cell of a grid, one item that was pushed, one key of a `json` value.
 * It gives nothing if the two are equal.
 */
function narrowChange(change: Change): Change | undefined {
  const { field, was, now } = change;
  if (Object.is(was, now)) return undefined;
  if (typeof was !== "object" || typeof now !== "object" || !was || !now) return change;
  const inner = field.walk ? itemChanges(change, field.walk) : keyChanges(change);
  return inner.length > 1 ? change : inner.at(0);
}

/** It stops at two, as does `keyChanges`. A change of size counts as one of the whole. */
function itemChanges(change: Change, walk: Walk): Change[] {
  const [was, now] = [change.was, change.now] as Cell[];
  const found: Change[] = [];
  let isResized = false;
  walk.compare(was, now, {
    resized() {
      isResized = true;
    },
    item(key, old, cell) {
      if (found.length > 1) return;
      const path = change.path + (change.field.key ? stepTo(key) : walk.stepTo(now, key as number));
      const inner = narrowChange({ path, field: walk.typeAt(key as number), was: old, now: cell });
      if (inner) found.push(inner);
    },
  });
  return isResized && walk.count(now) !== walk.count(was) + 1 ? [change] : found;
}

function keyChanges(change: Change): Change[] {
  const [was, now] = [change.was, change.now] as Record<string, Json>[];
  const isList = Array.isArray(was);
  if (isList !== Array.isArray(now)) return [change];
  const found: Change[] = [];
  for (const key of new Set([...Object.keys(was), ...Object.keys(now)])) {
    const [old, value] = [was, now].map((side) => (Object.hasOwn(side, key) ? side[key] : undefined));
    const path = pathTo(change.path, isList ? Number(key) : key);
    const inner = narrowChange({ path, field: change.field, was: old, now: value });
    if (inner && found.push(inner) > 1) break;
  }
  return found;
}
