/** `verify --coverage`. The verdicts come from the game's own files, and each fixture that passed is then played with counters. */
import pLimit from "p-limit";
import { grouped, messageOf } from "../../src/values/internal.ts";
import coverageTask, { type Reached } from "../host/coverage/coverage-task.ts";
import { planCoverage } from "../host/coverage/instrument.ts";
import { LCOV_OUTPUT, lcovText } from "../host/coverage/lcov.ts";
import { addCounts, type Counts } from "../host/coverage/plan.ts";
import { coverageOf, missedLines, shareWords } from "../host/coverage/report.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { checkOutput, writeOutput } from "../host/files/write.ts";
import type { SpreadFlags } from "../host/flags/process-options.ts";
import type { Appendix } from "../host/flags/run-batch.ts";
import type { ListedGame } from "../host/project/games.ts";
import { whyNotOnPage } from "../host/project/not-on-pages.ts";
import type { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { counted, indent, plain, shownPath } from "../host/terminal/words.ts";

export interface CoverageFlags {
  readonly coverage?: boolean;
  readonly lcov?: string;
}

export interface Verified {
  readonly results: readonly { readonly file: string; readonly ok: boolean; readonly page?: object }[];
  /** Those to report on, whether or not they have a fixture. */
  readonly games: readonly ListedGame[];
}

export function checkLcovFile({ lcov }: CoverageFlags): void {
  if (lcov !== undefined) checkOutput(lcov, LCOV_OUTPUT);
}

export async function measureCoverage(
  { results, games: listed }: Verified,
  runner: Runner,
  { jobs, shard, lcov }: Pick<SpreadFlags, "jobs" | "shard"> & CoverageFlags,
): Promise<Appendix> {
  const games = listed.filter(({ module }) => !isPage(module));
  const { plan, failures } = planCoverage(games);
  const problems = new Map(
    [...failures].map(([path, reason]) => [shownPath(path), `it cannot be instrumented: ${reason}`]),
  );
  const counts: Counts = {};
  const runs = new Map<ListedGame, Reached[]>();

  /** With no file, it only loads the game. Returns whether it counted. */
  async function count(file?: string, given?: ListedGame): Promise<boolean> {
    try {
      const fixture = file === undefined ? undefined : readFixture(file);
      const game = given ?? (games.find(({ id }) => id === (fixture?.replay ?? fixture?.save)?.game.id) as ListedGame);
      const { value, stop } = await runner.quietly.call(coverageTask, game, { plan, fixture });
      if (stop) throw new Error(`the game ${stop.reason}`);
      addCounts(counts, value.counts);
      runs.set(game, [...(runs.get(game) ?? []), value]);
      for (const path of value.unplanned.filter((path) => !failures.has(path)))
        problems.set(shownPath(path), "the game loads it, and no import or require names it");
      return true;
    } catch (error) {
      problems.set(file ?? shownPath(given?.module ?? ""), `once the code is instrumented, ${messageOf(error)}`);
      return false;
    }
  }
  const limit = pLimit(jobs);
  const passed = results.filter(({ ok, page }) => ok && !page);
  const fixtures = (await limit.map(passed, ({ file }) => count(file))).filter(Boolean).length;
  await limit.map(games, (game) => runs.has(game) || count(undefined, game));

  const unused = games.flatMap((game) => {
    const all = grouped(runs.get(game)?.flatMap((run) => run.unused) ?? [], (declared) => JSON.stringify(declared));
    return [...all.values()].flatMap((same) =>
      same.length === runs.get(game)?.length ? { ...same[0], game: game.id } : [],
    );
  });
  const coverage = coverageOf(plan, counts, unused);
  const notCounted = [
    ...results.filter(({ ok }) => !ok).map(({ file }) => ({ file, reason: "it did not pass" })),
    ...listed.flatMap(({ module }) =>
      isPage(module) ? { file: shownPath(module), reason: whyNotOnPage("coverage") } : [],
    ),
    ...[...problems].sort().map(([file, reason]) => ({ file, reason })),
  ];
  if (lcov !== undefined) writeOutput(lcov, lcovText(plan, counts), LCOV_OUTPUT);
  const scope = shard ? ` in shard ${shard.index}/${shard.count}` : "";
  return {
    isUnchecked: problems.size > 0,
    data: { coverage: { fixtures, shard, ...coverage, notCounted } },
    lines: [
      `Coverage of ${counted(fixtures, "fixture")}${scope}: ${shareWords(coverage)}`,
      ...indent([
        ...(shard ? ["Other shards may reach what this one misses. For the whole, merge their --lcov files."] : []),
        ...notCounted.map(({ file, reason }) => plain(`not counted: ${file}, as ${reason}`)),
      ]),
      ...missedLines(coverage),
    ],
  };
}
