/**
 * Two versions of a game may differ in every name and entity number. This works out what stands for what: each field,
 * and each entity one to one. The versions run in two processes, so all that passes between them is plain data.
 */
import type { Entity, Game } from "../../core/index.ts";
import { grouped } from "../../values/internal.ts";
import type { Fingerprints } from "../file/fingerprints.ts";
import type { Replay } from "../file/replay.ts";
import { entityPathsOf } from "../history/entity-numbers.ts";
import type { Birth } from "../history/field-history.ts";
import { fingerprintsOf } from "../history/fingerprints-of.ts";
import { type Births, type Names, numberEntities } from "../history/numbering.ts";
import { type EntityPaths, RunHistory } from "../history/run-history.ts";
import { entityPathsIn, judge, type Verdict } from "../verify/verdict.ts";
import { matchNames } from "./match-names.ts";

/** What the earlier version's run was. */
export interface Account {
  readonly fingerprints: Fingerprints;
  readonly births: Births;
}

/** How one version's run reads in the names and numbers of the later. What is not listed is left out. */
export interface Terms {
  readonly names: Names;
  readonly entities: ReadonlyMap<Entity, Entity>;
  readonly eventPaths: EntityPaths;
}

export interface Agreement {
  /** Of the earlier version, and of the later. */
  readonly terms: readonly [Terms, Terms];
  /** Whether no name and no entity's number has moved. */
  readonly isPlain: boolean;
  readonly verdict: Verdict;
  /** Whether the runs, compared in these terms, settle a verdict of "cannot tell". */
  readonly settles: boolean;
  /** The fields that are taken to be renamed, although their histories differ. */
  readonly guessed: Verdict["fields"]["renamed"];
}

export function accountOf(game: Game, replay: Replay): Account {
  const history = new RunHistory(game, replay).play();
  const fingerprints = fingerprintsOf(history, entityPathsOf(game, replay, history.events), replay);
  return { fingerprints, births: history.births() };
}

export function agreeTerms(game: Game, replay: Replay, earlier: Account): Agreement {
  const history = new RunHistory(game, replay).play();
  const { verdict, match, lacksOnlyEntities } = judge(history, replay, earlier.fingerprints);
  const births = [earlier.births, history.births(match.newKinds)] as const;
  const { names, guessed } = matchNames(history.fields, earlier.fingerprints, match, births);
  const components = new Set(match.pairs.flatMap(({ to }) => (to.role === "component" ? to.path : [])));
  const entities = matchEntities(births, names, components);
  const eventPaths = entityPathsIn(earlier.fingerprints);
  const own = new Map(births[1].entities.map(({ entity }) => [entity, entity]));
  const keepsNames = match.renamed.length + match.added.length + match.removed.length === 0;
  return {
    terms: [
      { names: names[0], entities: entities.numbers, eventPaths },
      { names: names[1], entities: own, eventPaths },
    ],
    isPlain: keepsNames && entities.keepNumbers,
    verdict,
    settles: lacksOnlyEntities,
    guessed,
  };
}

/**
 * The later number of each earlier entity. Those that were born alike match first, and then those of one tick that have
 * the same components, in order. One that is left over gets a number that is free at its birth.
 */
function matchEntities(
  births: readonly [Births, Births],
  names: readonly [Names, Names],
  components: ReadonlySet<string>,
): { numbers: Map<Entity, Entity>; keepNumbers: boolean } {
  const numbers = new Map<Entity, Entity>();
  const taken = new Set<Entity>();
  function matchBy(keyOf: (birth: Birth, side: number) => unknown): void {
    const free = births[1].entities.filter(({ entity }) => !taken.has(entity));
    const later = grouped(free.toReversed(), (birth) => keyOf(birth, 1));
    for (const birth of births[0].entities) {
      const other = numbers.has(birth.entity) ? undefined : later.get(keyOf(birth, 0))?.pop();
      if (!other) continue;
      numbers.set(birth.entity, other.entity);
      taken.add(other.entity);
    }
  }
  const prints = births.map((side, index) => numberEntities(side, names[index]));
  const kindOf = ({ values }: Birth, side: number): string[] =>
    values.map(([path]) => names[side].get(path) ?? "").filter((name) => components.has(name));
  matchBy(({ entity }, side) => prints[side].get(entity));
  matchBy((birth, side) => JSON.stringify([birth.born, kindOf(birth, side).sort()]));
  matchBy(({ born }) => born);

  // Once an entity is missing on one side the runs have parted, and later numbers show nothing.
  const strays = births[0].entities.filter(({ entity }) => !numbers.has(entity));
  const partedAt = Math.min(
    strays.at(0)?.born ?? Number.POSITIVE_INFINITY,
    births[1].entities.find(({ entity }) => !taken.has(entity))?.born ?? Number.POSITIVE_INFINITY,
  );
  const keepNumbers = births[0].entities.every(
    ({ entity, born }) => born >= partedAt || numbers.get(entity) === entity,
  );
  const later = births[1].entities;
  let [next, last] = [0, 0];
  for (const { entity, born } of strays) {
    for (; next < later.length && later[next].born <= born; next++) last = Math.max(last, later[next].entity);
    numbers.set(entity, ++last);
  }
  return { numbers, keepNumbers };
}
