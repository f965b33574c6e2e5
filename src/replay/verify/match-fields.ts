/** Matches today's fields with a fixture's by their prints: which are the same, renamed, new, gone or changed. */

import type { FieldRole, Fingerprints } from "../file/fingerprints.ts";
import { subsetsOf } from "../history/entity-numbers.ts";
import { type FieldHistory, marksOf } from "../history/field-history.ts";
import { type Kind, livesPrint } from "../history/lives.ts";
import { firstDifferingMark, NO_MARKS, type Print, sum } from "../history/print.ts";

/** A class of kinds with more that are in doubt than this is taken whole or not at all. */
const MAX_DOUBTFUL_KINDS = 8;

export interface FieldMatch {
  /** The kinds of entity that the recording did not have. */
  readonly newKinds: ReadonlySet<Kind>;
  /** Whether the other entities were born and died as recorded. */
  readonly haveSameLives: boolean;
  /** For each of today's paths that the recording has: its path there. */
  readonly recordedPaths: ReadonlyMap<string, string>;
  readonly added: readonly Matched[];
  readonly removed: readonly Matched[];
  readonly changed: readonly (Matched & { readonly mark: number })[];
}

export interface Matched {
  readonly path: string;
  readonly role: FieldRole;
  readonly marks: string;
}

/** Whether nothing ever had the field. */
export function isEmpty({ marks }: Matched): boolean {
  return marks === NO_MARKS;
}

/** Where several choices of new kinds explain the births and deaths, it takes the one that leaves the least unexplained. */
export function matchFields(history: FieldHistory, recorded: Fingerprints): FieldMatch {
  const classes = classesOf(history, recorded);
  const haveSameLives = classes.every(({ fits }) => fits);
  const chosen = classes.map(({ choices }) => choices[0]);
  const matchWith = (newKinds: readonly Kind[][]): FieldMatch => ({
    haveSameLives,
    ...matchPaths(history, recorded, new Set(newKinds.flat())),
  });
  const cost = ({ changed, removed }: FieldMatch): number => changed.length + removed.length;
  let best = matchWith(chosen);
  for (const [index, { choices }] of classes.entries()) {
    for (const choice of choices.slice(1)) {
      const match = matchWith(chosen.with(index, choice));
      if (cost(match) < cost(best)) [best, chosen[index]] = [match, choice];
    }
  }
  return best;
}

/**
 * Kinds are in one class if they agree in the components that both games have, as the others may be renamed or new.
 * Each choice is the kinds of the class that would be new.
 */
function classesOf({ records, lives }: FieldHistory, recorded: Fingerprints): { fits: boolean; choices: Kind[][] }[] {
  const shared = new Set(
    recorded.fields.flatMap(([path, role]) => (role === "component" && records.get(path)?.role === role ? path : [])),
  );
  const keyOf = (components: readonly string[]): string =>
    JSON.stringify(components.filter((name) => shared.has(name)));
  const classes = new Map<string, { before: Fingerprints["kinds"]; now: Kind[] }>();
  function classOf(components: readonly string[]): { before: Fingerprints["kinds"]; now: Kind[] } {
    const key = keyOf(components);
    return classes.get(key) ?? (classes.set(key, { before: [], now: [] }).get(key) as never);
  }
  for (const kind of recorded.kinds) classOf(kind[0]).before.push(kind);
  for (const kind of lives.kinds.values()) classOf(kind.components).now.push(kind);

  return [...classes.values()].map(({ before, now }) => {
    const names = new Set(before.map(([components]) => JSON.stringify(components)));
    const doubtful = before.length === 0 ? now : now.filter(({ components }) => !names.has(JSON.stringify(components)));
    const subsets = before.length === 0 || doubtful.length > MAX_DOUBTFUL_KINDS ? [[], doubtful] : subsetsOf(doubtful);
    const prints = new Map(now.map((kind) => [kind, livesPrint(kind)]));
    const wanted = sum(before.map(([, print]) => Number.parseInt(print, 16)));
    const choices = subsets.filter(
      (left) => sum(now.map((kind) => (left.includes(kind) ? 0 : (prints.get(kind) as Print)))) === wanted,
    );
    // With no fit, a recorded kind that has no namesake today is taken to be among the doubtful ones.
    return {
      fits: choices.length > 0,
      choices: choices.length > 0 ? choices : [now.length - doubtful.length < before.length ? [] : doubtful],
    };
  });
}

function matchPaths(
  { records }: FieldHistory,
  recorded: Fingerprints,
  newKinds: ReadonlySet<Kind>,
): Omit<FieldMatch, "haveSameLives"> {
  const unmatched = new Map(
    [...records].map(([path, record]) => [path, { path, role: record.role, marks: marksOf(record, newKinds) }]),
  );
  const recordedPaths = new Map<string, string>();
  const changed: FieldMatch["changed"][number][] = [];
  const missing: Matched[] = [];
  for (const [path, role, marks] of recorded.fields) {
    const today = unmatched.get(path);
    if (!today) {
      missing.push({ path, role, marks });
      continue;
    }
    unmatched.delete(path);
    recordedPaths.set(path, path);
    const mark = firstDifferingMark(marks, today.marks);
    if (mark !== undefined) changed.push({ ...today, mark });
  }

  // Several fields may have one history, so the likeliest pairs are made first. Components lead, to guide their fields.
  const likeness = (from: string, to: string): number =>
    2 * Number(ownerOf(from) === (recordedPaths.get(ownerOf(to)) ?? ownerOf(to))) +
    Number(from.slice(ownerOf(from).length) === to.slice(ownerOf(to).length));
  const fieldsLike = (from: string, to: string): number =>
    missing.filter(
      ({ path, marks }) => ownerOf(path) === from && unmatched.get(to + path.slice(from.length))?.marks === marks,
    ).length;
  const renamed = new Set<Matched>();
  for (const isComponent of [true, false]) {
    const pairs = missing
      .filter(({ role }) => (role === "component") === isComponent)
      .flatMap((from) =>
        [...unmatched.values()]
          .filter((to) => to.role === from.role && to.marks === from.marks)
          .map((to) => ({ from, to, score: (isComponent ? fieldsLike : likeness)(from.path, to.path) })),
      );
    for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
      if (renamed.has(from) || !unmatched.delete(to.path)) continue;
      renamed.add(from);
      recordedPaths.set(to.path, from.path);
    }
  }
  return {
    newKinds,
    recordedPaths,
    added: [...unmatched.values()],
    removed: missing.filter((field) => !renamed.has(field)),
    changed,
  };
}

export function ownerOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? path : path.slice(0, dot).replace(/(\[\])+$/, "");
}
