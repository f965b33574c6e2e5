/**
 * Matches what today's game declares with what a fixture's did, by name and then by history. Only a name that has left
 * the declarations can be renamed or removed, and only one that has joined them is new.
 */

import { grouped } from "../../values/internal.ts";
import type { FieldRole, Fingerprints, Variety } from "../file/fingerprints.ts";
import { type FieldHistory, type FieldRecord, marksOf } from "../history/field-history.ts";
import { isOfNames, type Kind } from "../history/lives.ts";
import { firstDifferingMark, NO_MARKS } from "../history/print.ts";

export interface Recorded {
  readonly path: string;
  readonly role: FieldRole;
  readonly variety: Variety;
  readonly marks: string;
  readonly numbered?: string | undefined;
}

export interface Today {
  readonly path: string;
  readonly role: FieldRole;
  readonly record: FieldRecord;
  /** Without the new kinds of entity. */
  readonly marks: string;
}

export interface Pair {
  readonly from: Recorded;
  readonly to: Today;
}

export interface FieldMatch {
  /** The kinds of entity that the recording's game could not have had. */
  readonly newKinds: ReadonlySet<Kind>;
  /** Those that kept their name, and those that were renamed. */
  readonly pairs: readonly Pair[];
  readonly renamed: readonly Pair[];
  readonly added: readonly Today[];
  readonly removed: readonly Recorded[];
  /** Whether the recording had names for entities, and they are not the same today. */
  readonly hasOtherNames: boolean;
  readonly changed: readonly (Pair & { readonly mark: number })[];
}

export function recordedFieldsOf({ fields, numbered }: Fingerprints): Recorded[] {
  const byPath = new Map(numbered.fields);
  return fields.map(([path, role, variety, marks]) => ({ path, role, variety, marks, numbered: byPath.get(path) }));
}

/** Whether nothing ever had it. */
export function isEmpty({ marks }: Recorded | Today): boolean {
  return marks === NO_MARKS;
}

/** Whether nothing had it today, a new kind of entity included. */
export function isUnused({ record }: Today): boolean {
  return marksOf(record) === NO_MARKS;
}

/** `affinity`, from 0 to 1, decides among fields that have one history. */
export function matchFields(
  { records }: FieldHistory,
  recorded: readonly Recorded[],
  newKinds: ReadonlySet<Kind>,
  affinity: (pair: Pair) => number = () => 0,
): FieldMatch {
  const come = new Map<string, Today>();
  for (const [path, record] of records)
    come.set(path, { path, role: record.role, record, marks: marksOf(record, newKinds) });
  let kept: Pair[] = [];
  const gone: Recorded[] = [];
  for (const from of recorded) {
    const to = come.get(from.path);
    if (to) kept.push({ from, to });
    else gone.push(from);
    come.delete(from.path);
  }
  const otherName = kept.find(({ from, to }) => isOfNames(from.path) && from.marks !== to.marks);
  if (otherName) kept = kept.filter(({ from }) => !isOfNames(from.path));
  const changed = kept.flatMap((pair) => {
    const mark = firstDifferingMark(pair.from.marks, pair.to.marks);
    return mark === undefined ? [] : { ...pair, mark };
  });

  const gonePaths = new Set(gone.map(({ path }) => path));
  const byHistory = grouped(come.values(), ({ role, marks }) => role + marks);
  const candidates = gone
    .flatMap((from) => (byHistory.get(from.role + from.marks) ?? []).map((to) => ({ from, to })))
    .filter(({ from, to }) => !isEmpty(from) || isUnused(to))
    .filter(({ from, to }) => {
      // `Pos.x` did not become `Position.y` if there is a `Position.x`, or was a `Pos.y`.
      const [was, now] = [keyOf(from.path), keyOf(to.path)];
      return was === now || !(come.has(ownerOf(to.path) + was) || gonePaths.has(ownerOf(from.path) + now));
    });
  const renamed = likeliestPairs(candidates, kept, (pair) => 4 * affinity(pair));
  const paired = new Set(renamed.flatMap(({ from, to }) => [from, to]));
  return {
    newKinds,
    pairs: [...kept, ...renamed],
    renamed,
    added: [...come.values()].filter((to) => !paired.has(to)),
    removed: gone.filter((from) => !paired.has(from)),
    hasOtherNames: otherName !== undefined && !isEmpty(otherName.from),
    changed,
  };
}

/**
 * As many of the candidates as fit together, the likeliest first. Components lead, to guide their fields. `bonus` is
 * added to a likeness of 2 for the same owner and 1 for the same key.
 */
export function likeliestPairs(
  candidates: readonly Pair[],
  known: readonly Pair[],
  bonus: (pair: Pair) => number,
): Pair[] {
  const owners = new Map(known.map(({ from, to }) => [to.path, from.path]));
  const fieldsAlike = grouped(
    candidates.filter(({ from, to }) => keyOf(from.path) === keyOf(to.path)),
    ({ from, to }) => JSON.stringify([ownerOf(from.path), ownerOf(to.path)]),
  );
  function likeness({ from, to }: Pair): number {
    if (from.role === "component") return 8 * (fieldsAlike.get(JSON.stringify([from.path, to.path]))?.length ?? 0);
    const owner = ownerOf(to.path);
    return (
      2 * Number(ownerOf(from.path) === (owners.get(owner) ?? owner)) + Number(keyOf(from.path) === keyOf(to.path))
    );
  }
  const taken = new Set<Recorded | Today>();
  const pairs: Pair[] = [];
  for (const isComponent of [true, false]) {
    const scored = candidates
      .filter(({ from }) => (from.role === "component") === isComponent)
      .map((pair) => ({ pair, score: likeness(pair) + bonus(pair) }));
    for (const { pair } of scored.sort((a, b) => b.score - a.score)) {
      if (taken.has(pair.from) || taken.has(pair.to)) continue;
      taken.add(pair.from).add(pair.to);
      owners.set(pair.to.path, pair.from.path);
      pairs.push(pair);
    }
  }
  return pairs;
}

/** `Bag.items` for `Bag.items[].count`. A component and a level have none, and give the empty text. */
export function ownerOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("."), 0)).replace(/(\[\])+$/, "");
}

/** The rest of the path. */
export function keyOf(path: string): string {
  return path.slice(ownerOf(path).length);
}
