/** Gives two versions' fields one set of names. A verdict takes only proved renames; a search for a cause also takes likely ones. */

import { addToGroup, grouped } from "../../values/internal.ts";
import type { Fingerprints } from "../file/fingerprints.ts";
import { MARKS } from "../file/replay.ts";
import type { FieldHistory } from "../history/field-history.ts";
import { type Births, type Names, numberEntities } from "../history/numbering.ts";
import { firstDifferingMark, mix, NO_MARKS, type Print } from "../history/print.ts";
import {
  type FieldMatch,
  keyOf,
  likeliestPairs,
  matchFields,
  ownerOf,
  type Pair,
  type Recorded,
  recordedFieldsOf,
  type Today,
} from "../verify/match-fields.ts";
import type { Verdict } from "../verify/verdict.ts";

export function matchNames(
  history: FieldHistory,
  earlier: Fingerprints,
  first: FieldMatch,
  births: readonly [Births, Births],
): { names: [Names, Names]; guessed: Verdict["fields"]["renamed"] } {
  const share = sharedBirths(first, births);
  const match = matchFields(history, recordedFieldsOf(earlier), first.newKinds, share);
  const [removed, added] = [match.removed.filter(isDeclared), match.added.filter(isDeclared)];
  const guessed = likeliestPairs(likelyRenames(removed, added, match.pairs), match.pairs, (pair) => {
    return 4 * share(pair) + agreedMarks(pair) / MARKS;
  });
  const pairs = [...match.pairs.filter(({ from, to }) => isDeclared(from) && isDeclared(to)), ...guessed];
  const names = namesOf(pairs);

  // A key that an external gains during a run is part of the run, so it is compared under the name that it has.
  const externals = pairs.filter(({ from }) => from.role === "external");
  for (const [side, fields] of [
    recordedFieldsOf(earlier),
    [...match.pairs.map(({ to }) => to), ...match.added],
  ].entries()) {
    for (const { path } of (fields as (Recorded | Today)[]).filter((field) => !isDeclared(field))) {
      for (const { from, to } of externals) {
        const owner = [from, to][side].path;
        if (path.startsWith(`${owner}.`)) names[side].set(path, to.path + path.slice(owner.length));
      }
    }
  }
  const shown = guessed.filter(({ to }) => !guessed.some((other) => ownerOf(other.to.path) === to.path));
  return { names, guessed: shown.map(({ from, to }) => ({ from: from.path, to: to.path })) };
}

function namesOf(pairs: readonly Pair[]): [Map<string, string>, Map<string, string>] {
  return [
    new Map(pairs.map(({ from, to }) => [from.path, to.path])),
    new Map(pairs.map(({ to }) => [to.path, to.path])),
  ];
}

function isDeclared({ role, marks }: Recorded | Today): boolean {
  return role !== "key" || firstDifferingMark(marks, NO_MARKS) === 0;
}

/** From 0 to 1: how many of a field's holders were born with the value that they have in another. */
function sharedBirths({ pairs, renamed }: FieldMatch, births: readonly [Births, Births]): (pair: Pair) => number {
  const names = namesOf(pairs.filter((pair) => !renamed.includes(pair)));
  const [was, now] = births.map((side, index) => {
    const numbers = numberEntities(side, names[index]);
    const held = new Map<string, Print[]>();
    for (const { entity, values } of side.entities)
      for (const [path, print] of values) addToGroup(held, path, mix(numbers.get(entity) as Print, print));
    return held;
  });
  return ({ from, to }) => {
    const [before, after] = [was.get(from.path) ?? [], new Set(now.get(to.path))];
    return before.filter((print) => after.has(print)).length / Math.max(before.length, 1);
  };
}

/** For how many marks the two had one history, not counting those before it began. */
function agreedMarks({ from, to }: Pair): number {
  const begins = firstDifferingMark(from.marks, NO_MARKS) ?? MARKS;
  return Math.max((firstDifferingMark(from.marks, to.marks) ?? MARKS) - begins, 0);
}

function likelyRenames(removed: readonly Recorded[], added: readonly Today[], known: readonly Pair[]): Pair[] {
  const owners = new Map(known.map(({ from, to }) => [from.path, to.path]));
  const [gone, come] = [grouped(removed, ({ role }) => role), grouped(added, ({ role }) => role)];
  const keysOf = (fields: readonly (Recorded | Today)[], owner: string): string[] =>
    fields.flatMap(({ path }) => (ownerOf(path) === owner ? keyOf(path) : []));
  function isLikely(pair: Pair): boolean {
    const { from, to } = pair;
    const isAlone = gone.get(from.role)?.length === 1 && come.get(to.role)?.length === 1;
    if (from.role === "component") {
      const keys = keysOf(added, to.path);
      return agreedMarks(pair) > 0 || keysOf(removed, from.path).some((key) => keys.includes(key));
    }
    if (keyOf(from.path) === keyOf(to.path)) return true;
    // More often, a dead field has gone and a live one has come.
    if (from.variety !== "changing" && to.record.variety === "changing") return false;
    const owner = ownerOf(from.path);
    const isSibling = owner === "" ? isAlone : (owners.get(owner) ?? owner) === ownerOf(to.path);
    return isSibling || agreedMarks(pair) > 0;
  }
  return removed.flatMap((from) => (come.get(from.role) ?? []).map((to) => ({ from, to }))).filter(isLikely);
}
