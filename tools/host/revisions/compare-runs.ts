/** Finds where two sides part: a first run of each gives the ticks, and a second looks at only those. */
import { diffSnapshots } from "../../../src/core/internal.ts";
import type { Verdict } from "../../../src/replay/index.ts";
import {
  eventMismatches,
  firstMismatch,
  firstStateMismatch,
  partingAt,
  type Trace,
} from "../../../src/replay/internal.ts";
import { compareText } from "../../../src/values/internal.ts";
import { withLine } from "../lines/parting-line.ts";
import type { PageParting } from "../terminal/page-lines.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import { type PicturesOf, pageParting } from "./pictures.ts";
import type { Diff, JournalDiff } from "./result.ts";
import { both, type Side } from "./side.ts";
import type { SideRun } from "./side-task.ts";
import { LISTED_TICKS, unsharedAt } from "./unshared.ts";

type Pair<T> = readonly [T, T];
export type RunDifferences = Pick<
  Diff,
  "tick" | "system" | "differences" | "journal" | "notes" | keyof WriteLine | keyof PageParting
>;

const UNREPEATABLE = "a side gave two different runs of the same inputs; find its hidden input with: ticktape audit";

/** Where the states part. Unlike `firstStateMismatch`, it tells two crashes of one tick apart. */
export function partingTick(a: Trace, b: Trace): number | undefined {
  const [left, right] = [a.crash, b.crash];
  const isOtherCrash =
    left && right && left.tick === right.tick && (left.system !== right.system || left.message !== right.message);
  return firstStateMismatch(a, b) ?? (isOtherCrash ? left.tick : undefined);
}

interface CompareOptions {
  /** The revision of the first side, if that is known to be good. */
  readonly since?: string;
  readonly pictures?: PicturesOf;
}

export async function compareRuns(
  sides: Pair<Side>,
  [a, b]: Pair<SideRun>,
  { since, pictures }: CompareOptions = {},
): Promise<RunDifferences> {
  const tick = partingTick(a.trace, b.trace);
  const ticks = eventMismatches(a.trace, b.trace);
  if (tick === undefined && ticks.length === 0)
    return { differences: [], notes: [], ...(await otherLooks(sides, a, b, pictures)) };

  const focus = { watch: tick, eventTicks: ticks.slice(0, LISTED_TICKS) };
  const [closeA, closeB] = await both(sides[0].run(focus), sides[1].run(focus));
  if (!repeats(a, closeA) || !repeats(b, closeB)) return { tick, differences: [], notes: [UNREPEATABLE] };
  const events = unsharedAt(focus.eventTicks, closeA.events, closeB.events);
  const journal =
    ticks.length > 0 ? { firstTick: ticks[0], ticks: ticks.length, ...events, counts: countsOf(a, b) } : undefined;
  if (tick === undefined) return { differences: [], journal, notes: [] };
  const cause = causeAt(tick, closeA, closeB, since);
  return { ...cause, ...pageParting(cause, [closeA, closeB], pictures), journal, notes: [] };
}

/** For two runs of a page that play the same. */
async function otherLooks(sides: Pair<Side>, a: SideRun, b: SideRun, pictures?: PicturesOf): Promise<PageParting> {
  const tick = a.looks?.findIndex((look, at) => look !== (b.looks?.[at] ?? look)) ?? -1;
  if (tick < 0) return {};
  const focus = { watch: tick, eventTicks: [] };
  const close = await both(sides[0].run(focus), sides[1].run(focus));
  return { looksDifferAt: tick, ...pageParting({ tick, differences: [] }, close, pictures) };
}

function repeats(first: SideRun, second: SideRun): boolean {
  return firstMismatch(first.trace, second.trace) === undefined;
}

function causeAt(
  tick: number,
  a: SideRun,
  b: SideRun,
  since?: string,
): Omit<RunDifferences, "notes"> & { tick: number } {
  const parting = partingAt(tick, a.trace, b.trace);
  if (parting.system !== undefined || parting.differences.length > 0) return withLine(parting, { since });
  // No system ran on one side: it began at this tick, or it never came back from the first.
  const crash = [b, a].find(({ trace }) => trace.crash?.tick === tick)?.trace.crash;
  return { tick, system: crash?.system, differences: a.state && b.state ? diffSnapshots(a.state, b.state) : [] };
}

function countsOf(a: SideRun, b: SideRun): JournalDiff["counts"] {
  const [left, right] = [new Map(a.eventCounts), new Map(b.eventCounts)];
  return [...new Set([...left.keys(), ...right.keys()])]
    .sort(compareText)
    .map((type) => ({ type, a: left.get(type) ?? 0, b: right.get(type) ?? 0 }))
    .filter((count) => count.a !== count.b);
}

type VersionDifferences = RunDifferences & Pick<Diff, "refactor"> & { readonly verdict?: Verdict };

/**
 * Finds where two versions of a game part in play, seeing past what one of them has renamed, added or renumbered.
 * The earlier version is first. A verdict takes two more runs, so there may be none unless it is asked for.
 */
export async function compareVersions(
  sides: Pair<Side>,
  runs: Pair<SideRun>,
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
