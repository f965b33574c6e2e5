/** For a run in which each field, summed over its holders, is as recorded: whether each entity is, too. */
import type { Fingerprints } from "../file/fingerprints.ts";
import { isAboutEntities } from "../history/fingerprints-of.ts";
import type { Names } from "../history/numbering.ts";
import { hexOf, type Print } from "../history/print.ts";
import type { EntityPaths, RunHistory } from "../history/run-history.ts";
import { type FieldMatch, matchFields, type Pair, recordedFieldsOf } from "./match-fields.ts";

export interface EntityMatch {
  /** With the renames that fit the entities best. */
  readonly match: FieldMatch;
  /** The paths and the types of event that are on other entities, or in another order. None if the entities match. */
  readonly fields: readonly string[];
  readonly events: readonly string[];
  readonly isSame: boolean;
  /** Set if they may match after all, as a numbering could not be made as it was: why not. */
  readonly doubt?: string;
}

export function matchEntities(
  history: RunHistory,
  recorded: Fingerprints,
  paths: EntityPaths,
  guess: FieldMatch,
): EntityMatch {
  const namesOf = (pairs: readonly Pair[]): Names => new Map(pairs.map(({ from, to }) => [to.path, from.path]));
  const changing = guess.pairs.filter(({ from }) => from.variety === "changing");
  const fields = recordedFieldsOf(recorded);
  const tries: EntityMatch[] = [];
  for (const prints of history.numberings(paths, namesOf(changing), namesOf(guess.pairs), guess.newKinds)) {
    const agree = (numbered: string | undefined, print: Print = 0): boolean =>
      numbered?.startsWith(hexOf(print), 12 * tries.length) ?? true;
    const isAsRecorded = ({ from, to }: Pair): boolean => agree(from.numbered, prints.fields.get(to.path));
    const match = matchFields(history.fields, fields, guess.newKinds, (pair) => Number(isAsRecorded(pair)));
    const others = {
      fields: match.pairs.filter((pair) => !isAsRecorded(pair)).map(({ to }) => to.path),
      events: recorded.numbered.events.flatMap(([type, numbered]) =>
        agree(numbered, prints.events.get(type)) ? [] : type,
      ),
    };
    const isSame = others.fields.length + others.events.length === 0 && agree(recorded.numbered.deaths, prints.deaths);
    if (isSame) return { match, ...others, isSame };
    tries.push({ match, ...others, isSame });
    // A new order of spawns is taken on trust only from entities that kept their names.
    if (guess.hasOtherNames) break;
  }
  const count = ({ fields, events }: EntityMatch): number => fields.length + events.length;
  const closest = tries.reduce((best, tried) => (count(tried) < count(best) ? tried : best));
  const hasOtherOrder = closest.events.some((type) => !paths.has(type));
  return { ...closest, doubt: hasOtherOrder ? undefined : doubtAbout(guess) };
}

function doubtAbout({ removed, renamed, added, hasOtherNames }: FieldMatch): string | undefined {
  const gone = removed.findLast(({ role }) => isAboutEntities(role));
  const come = [...renamed.map(({ to }) => to), ...added].filter(({ role }) => isAboutEntities(role));
  const alike = renamed.find(({ to }) => come.some((other) => other !== to && other.marks === to.marks));
  const edit = hasOtherNames
    ? "entities have other names"
    : gone
      ? `${gone.path} is gone`
      : alike && `${alike.from.path} is renamed`;
  return edit && `${edit}, and entities are spawned in another order or have swapped values; make one edit at a time`;
}
