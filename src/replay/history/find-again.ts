/** Finds the entity that a fixture describes among today's, or says why there is none. It never takes a near miss on trust. */
import type { Entity, Game } from "../../core/index.ts";
import type { References, Referent } from "../file/fingerprints.ts";
import { type BirthIndex, DIGITS, type Twins, valuesOf } from "./birth-index.ts";
import type { Kind, Life, Lives } from "./lives.ts";

interface Search {
  readonly game: Game;
  readonly references: References;
  readonly lives: Lives;
  indexOf(kind: Kind): BirthIndex;
}

/** How well the best entities of one kind fit the description. */
interface Fit {
  readonly kind: Kind;
  readonly score: number;
  /** Those that fit it in every way, if any do. */
  readonly exact: readonly Twins[];
  /** The one in the recorded place of the spawn order, if none fits better. */
  readonly inPlace?: Life;
}

export function findAgain(referent: Referent, { game, references, lives, indexOf }: Search): Entity | string {
  const [components, paths] = references.kinds[referent.kind];
  // A component that only one of the two games has may have been renamed, added or removed.
  const isShared = (name: string): boolean =>
    references.components.includes(name) && game.components.some((declared) => declared.name === name);
  const shared = JSON.stringify(components.filter(isShared));
  const fits = [...lives.kinds.values()]
    .filter((kind) => JSON.stringify(kind.components.filter(isShared)) === shared)
    .map((kind) => {
      const fit = fitOf(kind, indexOf(kind), referent, paths);
      return { ...fit, score: 2 * fit.score + Number(kind.components.join() === components.join()) };
    })
    .sort((a, b) => b.score - a.score);
  if (fits.length === 0) return "no such entity has been spawned by then";
  const [{ kind, score, exact, inPlace }, second] = fits;
  if (second?.score === score) return "entities of several kinds fit it equally well";

  if (exact.length > 0) {
    const [place, twins] = referent.twin;
    const alike = exact.length === 1 ? exact[0] : exact.flat().sort((a, b) => a.entity - b.entity);
    return alike.length === twins
      ? alike[place].entity
      : `${alike.length} entities are born just like it, where ${twins} were`;
  }
  // It is born otherwise than it was. Then its place in the order of its kind must agree with what is left of its values.
  const isConfirmed = inPlace && indexOf(kind).placesOf(inPlace).order[1] === referent.order[1];
  return isConfirmed ? inPlace.entity : "no entity is born like it or in its place";
}

/** An entity scores one for the tick of birth, and one for each value. A field that is gone may be any that is new. */
function fitOf(kind: Kind, index: BirthIndex, referent: Referent, paths: readonly string[]): Fit {
  const newPlaces = kind.paths.flatMap((path, place) => (paths.includes(path) ? [] : place));
  const wanted = paths
    .map((path, at) => ({
      places: kind.paths.includes(path) ? [kind.paths.indexOf(path)] : newPlaces,
      hex: referent.values.slice(DIGITS * at, DIGITS * (at + 1)),
    }))
    .filter(({ places }) => places.length > 0);
  function scoreOf(life: Life): number {
    const values = valuesOf(life);
    const held = wanted.filter(({ places, hex }) => places.some((place) => values[place] === hex));
    return held.length + Number(life.born === referent.born);
  }
  const sizeOf = (lists: readonly (readonly Twins[])[]): number => lists.reduce((size, { length }) => size + length, 0);
  const clues = [
    [index.bornAt(referent.born)],
    ...wanted.map(({ places, hex }) => places.map((place) => index.bornWith(place, hex))),
  ].sort((a, b) => sizeOf(a) - sizeOf(b));

  const inPlace = kind.lives.at(referent.order[0]);
  const exact = new Set<Twins>();
  let score = inPlace ? scoreOf(inPlace) : 0;
  // The rarest clue first. An entity that has had none of the clues so far can score only by the rest.
  for (let tried = 0; tried === 0 || score < clues.length - tried; tried++) {
    for (const twins of clues[tried].flat()) {
      const own = scoreOf(twins[0]);
      score = Math.max(score, own);
      if (own === clues.length) exact.add(twins);
    }
  }
  return { kind, score, exact: [...exact], ...(inPlace && scoreOf(inPlace) === score && { inPlace }) };
}
