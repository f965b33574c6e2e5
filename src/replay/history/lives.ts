/** Every entity that a run has had: when it was born and died, and what it was born as. None of it is an entity number. */
import type { Entity, Json } from "../../core/index.ts";
import type { SimReader } from "../../core/internal.ts";
import { cached } from "../../values/internal.ts";
import { mix, type Print, sum, ValuePrints } from "./print.ts";

/** The entities that were spawned with the same components. */
export interface Kind {
  /** Sorted. */
  readonly components: readonly string[];
  /** The fields that describe one of them. A field that holds an entity does not. */
  readonly paths: readonly string[];
  /** In order of birth. */
  readonly lives: Life[];
}

export interface Life {
  readonly entity: Entity;
  readonly kind: Kind;
  readonly born: number;
  /** One for each of the kind's paths. */
  readonly birthValues: readonly Print[];
  died?: number;
}

/** Whether a path is that of entities' names. Those are the engine's: they tell entities apart, and may change freely. */
export function isOfNames(path: string): boolean {
  return path === "$name" || path === "$name.value";
}

export class Lives {
  readonly kinds = new Map<string, Kind>();
  readonly byEntity = new Map<Entity, Life>();
  readonly #values = new ValuePrints();
  /** Ascending, as the store's rows are. */
  #living: Life[] = [];
  #rows: Int32Array | undefined;

  /** Call after every tick and every pose. An entity that comes and goes between two calls is never seen. */
  observe(sim: SimReader): void {
    const { alive } = sim.entities;
    const rows = alive.members();
    if (rows === this.#rows) return;
    this.#rows = rows;
    const before = this.#living;
    let next = 0;
    this.#living = Array.from(rows, (row) => {
      const entity = alive.holderAt?.(row) as Entity;
      while (next < before.length && before[next].entity < entity) before[next++].died = sim.tick;
      return before[next]?.entity === entity ? before[next++] : this.#bear(sim, entity, row);
    });
    while (next < before.length) before[next++].died = sim.tick;
  }

  #bear({ entities, tick }: SimReader, entity: Entity, row: number): Life {
    const groups = entities.groups.filter(
      (group) => group.holderAt && !isOfNames(group.shape.name) && group.has?.(row),
    );
    const described = groups.flatMap((group) =>
      group.shape.namedFields.flatMap(({ place, field }, fieldIndex) =>
        field.holds("entity")
          ? []
          : { place, value: field.fromCell(group.columns[fieldIndex][group.offsetOf?.(row) ?? row]) as Json },
      ),
    );
    const components = groups.map(({ shape }) => shape.name);
    const paths = described.map(({ place }) => place);
    const kind = cached(this.kinds, JSON.stringify(components), () => ({ components, paths, lives: [] }));
    const life = { entity, kind, born: tick, birthValues: described.map(({ value }) => this.#values.of(value)) };
    kind.lives.push(life);
    this.byEntity.set(entity, life);
    return life;
  }
}

/** Of when these entities were born and died. */
export function livesPrint({ lives }: Kind): Print {
  return sum(lives.map(({ born, died = -1 }) => mix(born, died + 1)));
}
