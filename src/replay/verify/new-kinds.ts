/** Finds the kinds of entity that a refactor brought in, which a comparison with the recording leaves out. */

import { grouped } from "../../values/internal.ts";
import type { Fingerprints } from "../file/fingerprints.ts";
import { MARKS } from "../file/replay.ts";
import { subsetsOf } from "../history/entity-numbers.ts";
import type { FieldHistory } from "../history/field-history.ts";
import { type Kind, livesPrint } from "../history/lives.ts";
import { type Print, sum } from "../history/print.ts";
import { type FieldMatch, isEmpty, matchFields, recordedFieldsOf } from "./match-fields.ts";

/** A class of kinds with more that are in doubt than this is taken whole or not at all. */
const MAX_DOUBTFUL_KINDS = 8;

export interface Match extends FieldMatch {
  /** For each class of entity that was not born and despawned as recorded: the components that both games have. */
  readonly otherLives: readonly (readonly string[])[];
}

interface KindClass {
  readonly shared: readonly string[];
  /** Whether a choice leaves the recorded births and deaths. */
  readonly fits: boolean;
  /** Each is the kinds of the class that would be new. */
  readonly choices: readonly Kind[][];
}

export function matchRun(history: FieldHistory, recorded: Fingerprints): Match {
  const old = new Set<Kind>();
  for (;;) {
    const match = bestMatch(history, recorded, old);
    const notNew = [...match.newKinds].filter((kind) => !isNew(kind, match));
    if (notNew.length === 0) return match;
    for (const kind of notNew) old.add(kind);
  }
}

/** It has a new component that no old entity has. */
function isNew(kind: Kind, { added }: FieldMatch): boolean {
  return added.some((to) => to.role === "component" && kind.components.includes(to.path) && isEmpty(to));
}

/** Of the choices of new kinds that explain the births and deaths, or of all if none does, it takes the one that explains the most. */
function bestMatch(history: FieldHistory, recorded: Fingerprints, old: ReadonlySet<Kind>): Match {
  const classes = classesOf(history, recorded, old);
  const fields = recordedFieldsOf(recorded);
  const chosen = classes.map(({ choices }) => choices[0]);
  const matchWith = (newKinds: readonly Kind[][]): FieldMatch => matchFields(history, fields, new Set(newKinds.flat()));
  const cost = ({ changed, removed }: FieldMatch): number =>
    changed.reduce((total, { mark }) => total + MARKS - mark, MARKS * removed.length);
  let best = matchWith(chosen);
  for (const [index, { choices }] of classes.entries()) {
    for (const choice of choices.slice(1)) {
      const match = matchWith(chosen.with(index, choice));
      if (cost(match) < cost(best)) [best, chosen[index]] = [match, choice];
    }
  }
  return { ...best, otherLives: classes.filter(({ fits }) => !fits).map(({ shared }) => shared) };
}

/** Kinds are in one class if they agree in the components that both games have, as the others may be renamed or new. */
function classesOf({ records, lives }: FieldHistory, recorded: Fingerprints, old: ReadonlySet<Kind>): KindClass[] {
  const inBoth = new Set(
    recorded.fields.flatMap(([path, role]) => (role === "component" && records.get(path)?.role === role ? path : [])),
  );
  const keyOf = (components: readonly string[]): string =>
    JSON.stringify(components.filter((name) => inBoth.has(name)));
  const was = grouped(recorded.kinds, ([components]) => keyOf(components));
  const is = grouped(lives.kinds.values(), ({ components }) => keyOf(components));

  return [...new Set([...was.keys(), ...is.keys()])].map((key) => {
    const [before, now] = [was.get(key) ?? [], is.get(key) ?? []];
    const doubtful = now.filter((kind) => !old.has(kind) && kind.components.some((name) => !inBoth.has(name)));
    const subsets = before.length === 0 || doubtful.length > MAX_DOUBTFUL_KINDS ? [[], doubtful] : subsetsOf(doubtful);
    const prints = new Map(now.map((kind) => [kind, livesPrint(kind)]));
    const wanted = sum(before.map(([, print]) => Number.parseInt(print, 16)));
    const choices = subsets.filter(
      (left) => sum(now.map((kind) => (left.includes(kind) ? 0 : (prints.get(kind) as Print)))) === wanted,
    );
    // With no fit, a recorded kind that has no namesake today is taken to be among the doubtful ones.
    const guess = now.length - doubtful.length < before.length ? [] : doubtful;
    return {
      shared: JSON.parse(key),
      fits: choices.length > 0,
      choices: choices.length > 0 ? choices : [guess, ...subsets],
    };
  });
}
