/** Finds where two versions of a game part in play, seeing past what one of them has renamed, added or renumbered. */
import type { Verdict } from "../../../src/replay/index.ts";
import { type CompareOptions, compareRuns, type RunDifferences } from "./compare-runs.ts";
import type { Diff } from "./result.ts";
import { both, type Side } from "./side.ts";
import type { SideRun } from "./side-task.ts";

export type VersionDifferences = RunDifferences & Pick<Diff, "refactor"> & { readonly verdict?: Verdict };

/** The earlier version is first. A verdict takes two more runs, so there may be none unless it is asked for. */
export async function compareVersions(
  sides: readonly [Side, Side],
  runs: readonly [SideRun, SideRun],
  { needsVerdict = false, ...options }: CompareOptions & { readonly needsVerdict?: boolean } = {},
): Promise<VersionDifferences> {
  const plain = await compareRuns(sides, runs, options);
  const haveBegun = runs.every(({ trace }) => trace.checks.length > 0);
  if (plain.notes.length > 0 || !haveBegun || !(needsVerdict || mayBeOfARefactor(plain))) return plain;
  const { terms, isPlain, settles, guessed, verdict } = await sides[1].agreeWith(await sides[0].account());
  if (isPlain || plain.tick === undefined) return { ...plain, verdict };

  const [earlier, later] = sides.map((side, index) => side.inTerms(terms[index]));
  const found = await compareRuns([earlier, later], await both(earlier.run(), later.run()), options);
  const { cannotTell: _, ...settled } = verdict;
  const agree = found.tick === undefined && !found.journal;
  const final = settles && found.notes.length === 0 ? { ...settled, playsTheSame: agree } : verdict;
  return { ...found, verdict: final, refactor: { tick: plain.tick, guessed } };
}

/** Other values in the fields of one entity, or of none, come from no rename and no renumbering. */
function mayBeOfARefactor({ tick, differences }: RunDifferences): boolean {
  if (tick === undefined) return false;
  const entities = new Set(differences.flatMap(({ entity }) => entity ?? []));
  return (
    entities.size > 1 ||
    differences.some(({ kind, expected, actual }) => kind === "sim" || expected === undefined || actual === undefined)
  );
}
