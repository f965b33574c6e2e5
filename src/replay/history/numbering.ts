/**
 * A sum over all entities cannot say which of them had what. So the entities are numbered by how they were born, and each
 * history is printed with the numbers of those that it is about. Two runs whose prints agree under one numbering have been
 * matched entity for entity, however that numbering was found.
 */
import type { Entity } from "../../core/index.ts";
import { grouped } from "../../values/internal.ts";
import type { Birth, Link, Track } from "./field-history.ts";
import { add, mix, type Print, ValuePrints } from "./print.ts";

/** How many links away an entity may be, and still help to tell two others apart. */
const MAX_ROUNDS = 8;
const NO_NUMBER = 1;

export type Numbers = ReadonlyMap<Entity, Print>;

/** The paths that count, each with the name that it has in both runs. */
export type Names = ReadonlyMap<string, string>;

/** All that a numbering goes by, as plain data. Entities are in the order of their births. */
export interface Births {
  readonly entities: readonly Birth[];
  readonly links: readonly Link[];
}

/**
 * By the tick of birth, then by the values and references of that tick, and last by spawn order. What happens later has
 * no say: if two entities are born alike and swap their fates, that is a change in play.
 */
export function numberEntities({ entities, links }: Births, names: Names): Numbers {
  const texts = new ValuePrints();
  const salted = (path: string, print: Print): Print => mix(texts.of(names.get(path) as string), print);
  const linksAt = grouped(
    links.filter(({ source }) => names.has(source)),
    ({ tick }) => tick,
  );
  const numbers = new Map<Entity, Print>();
  for (const [tick, newborn] of grouped(entities, ({ born }) => born)) {
    let marks = new Map(newborn.map(({ entity }) => [entity, mix(tick, 0)]));
    for (const { entity, values } of newborn)
      for (const [path, print] of values) if (names.has(path)) addTo(marks, entity, salted(path, print));
    const related = linksAt.get(tick) ?? [];
    for (let round = 0, told = 0; round < MAX_ROUNDS && related.length > 0; round++) {
      const before = marks;
      marks = new Map(before);
      for (const link of related) {
        const print = salted(
          link.source,
          linkPrint(link, (entity) => before.get(entity) ?? numbers.get(entity)),
        );
        for (const [place, entity] of [link.holder, ...link.targets].entries())
          if (marks.has(entity)) addTo(marks, entity, mix(print, place));
      }
      const kinds = new Set(marks.values()).size;
      if (kinds === told) break;
      told = kinds;
    }
    const twins = new Map<Print, number>();
    for (const [entity, mark] of marks) numbers.set(entity, mix(mark, addTo(twins, mark, 1)));
  }
  return numbers;
}

/** By path, or by type of event. What an entity with no number holds is left out. */
export function numberedPrints(tracks: Iterable<Track>, links: readonly Link[], numbers: Numbers): Map<string, Print> {
  const prints = new Map<string, Print>();
  for (const { life, records, chains } of tracks) {
    const number = life ? numbers.get(life.entity) : NO_NUMBER;
    if (number === undefined) continue;
    for (const [index, { path }] of records.entries())
      if (chains[index] !== 0) addTo(prints, path, mix(number, chains[index]));
  }
  const numberOf = (entity: Entity): Print | undefined => numbers.get(entity);
  for (const link of links)
    if (link.holder === 0 || numbers.has(link.holder)) addTo(prints, link.source, linkPrint(link, numberOf));
  return prints;
}

function linkPrint({ print, holder, targets }: Link, numberOf: (entity: Entity) => Print | undefined): Print {
  return [holder, ...targets].reduce((sofar, entity) => mix(sofar, numberOf(entity) ?? NO_NUMBER), print);
}

function addTo<Key>(prints: Map<Key, Print>, key: Key, print: Print): Print {
  const total = add(prints.get(key) ?? 0, print);
  prints.set(key, total);
  return total;
}
