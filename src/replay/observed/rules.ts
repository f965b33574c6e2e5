/**
 * Observed invariants: simple rules about a game's numbers that nobody wrote down. Each fixture says which its run put to
 * the test and which it broke. A rule counts for a game if some fixture tested it and none broke it.
 */

import { grouped } from "../../values/internal.ts";
import type { Observed } from "../file/replay.ts";

/** In the order of a number's marks. One `<=` for each number of its owner follows them. */
export const OWN_KINDS = [">= 0", "never falls", "never rises"] as const;
/** The pairs of an owner grow as the square of its numbers, so only this many are paired. */
export const MAX_PAIRED = 32;
export const [UNTESTED, TESTED, BROKEN] = [".", "t", "b"];

export interface Rule {
  /** Such as `Health.hp`. */
  readonly path: string;
  readonly kind: (typeof OWN_KINDS)[number] | "<=";
  /** With `<=`: the path of the bound, which has the same owner. */
  readonly bound?: string;
}

/** As in a verdict. */
export type Renames = readonly { readonly from: string; readonly to: string }[];

/** What `--accept` takes: `Health.hp <= max`, `Bag.gold >= 0`, `Score.points never falls`. */
export function ruleName({ path, kind, bound }: Rule): string {
  if (bound === undefined) return `${path} ${kind}`;
  return `${path} <= ${ownerOf(bound) === ownerOf(path) ? bound.slice(ownerOf(path).length + 1) : bound}`;
}

export function renamedRule({ path, kind, bound }: Rule, renames: Renames): Rule {
  const today = (was: string): string => renames.find(({ from }) => from === was)?.to ?? was;
  return { path: today(path), kind, ...(bound !== undefined && { bound: today(bound) }) };
}

/** Those that have this mark. */
export function rulesMarked(observed: Observed | undefined, mark: string): Rule[] {
  return tableOf(observed ?? []).flatMap(({ marks, rules }) => rules.filter((_, index) => marks[index] === mark));
}

/** The same findings, with these names marked as well. Broken outweighs tested, and a name that has no place is dropped. */
export function withMarks(observed: Observed, tested: ReadonlySet<string>, broken: ReadonlySet<string>): Observed {
  function markOf(name: string, own: string): string {
    if (own === BROKEN || broken.has(name)) return BROKEN;
    return tested.has(name) ? TESTED : own;
  }
  return tableOf(observed).map(({ path, marks, rules }) => [
    path,
    rules.map((rule, index) => markOf(ruleName(rule), marks[index] ?? UNTESTED)).join(""),
  ]);
}

/** The rules that the marks of one number stand for. `paths` are all of its owner's. */
export function rulesOf(path: string, paths: readonly string[]): Rule[] {
  const paired = paths.slice(0, MAX_PAIRED);
  const bounds = paired.includes(path) ? paired : [];
  return [...OWN_KINDS.map((kind) => ({ path, kind })), ...bounds.map((bound): Rule => ({ path, kind: "<=", bound }))];
}

function tableOf(observed: Observed): { path: string; marks: string; rules: Rule[] }[] {
  const paths = observed.map(([path]) => path);
  const byOwner = grouped(paths, ownerOf);
  return observed.map(([path, marks]) => ({ path, marks, rules: rulesOf(path, byOwner.get(ownerOf(path)) ?? []) }));
}

function ownerOf(path: string): string {
  return path.slice(0, path.lastIndexOf("."));
}
