/** Looks up the entities of one kind by how they were born, at a cost that does not grow with how many there have been. */

import { addToGroup, cached } from "../../values/internal.ts";
import type { Kind, Life } from "./lives.ts";
import { hexOf } from "./print.ts";

export const DIGITS = 6;

/** Entities that were born in one tick with the same values, in spawn order. */
export type Twins = readonly Life[];

export function valuesOf({ birthValues }: Life): string[] {
  return birthValues.map((value) => hexOf(value, DIGITS));
}

export class BirthIndex {
  readonly #kind: Kind;
  readonly #twins = new Map<string, Life[]>();
  readonly #byTick = new Map<number, Twins[]>();
  /** By a field's place and its value. */
  readonly #byValue = new Map<string, Twins[]>();
  readonly #places = new Map<Life, { order: number; twin: number; twins: Twins }>();
  readonly #bornBy = new Map<number, number>();

  constructor(kind: Kind) {
    this.#kind = kind;
  }

  /** Takes in those that have been born since the last call. */
  catchUp(): this {
    const { lives } = this.#kind;
    for (let order = this.#places.size; order < lives.length; order++) {
      const life = lives[order];
      const values = valuesOf(life);
      const twins = cached(this.#twins, `${life.born} ${values}`, () => []);
      twins.push(life);
      this.#places.set(life, { order, twin: twins.length - 1, twins });
      this.#bornBy.set(life.born, order + 1);
      if (twins.length > 1) continue;
      addToGroup(this.#byTick, life.born, twins);
      for (const [place, hex] of values.entries()) addToGroup(this.#byValue, `${place} ${hex}`, twins);
    }
    return this;
  }

  bornAt(tick: number): readonly Twins[] {
    return this.#byTick.get(tick) ?? [];
  }

  bornWith(place: number, hex: string): readonly Twins[] {
    return this.#byValue.get(`${place} ${hex}`) ?? [];
  }

  /** Each pair is its place from 0, and how many there are: among those born up to its tick, and among its twins. */
  placesOf(life: Life): { order: [number, number]; twin: [number, number] } {
    const { order, twin, twins } = this.#places.get(life) as { order: number; twin: number; twins: Twins };
    return { order: [order, this.#bornBy.get(life.born) as number], twin: [twin, twins.length] };
  }
}

/** Gives the index of each kind, up to date. */
export function birthIndexes(): (kind: Kind) => BirthIndex {
  const indexes = new Map<Kind, BirthIndex>();
  return (kind) => cached(indexes, kind, () => new BirthIndex(kind)).catchUp();
}
