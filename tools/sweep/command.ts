/** `ticktape sweep` */
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_PLAY_OUTS, POLICY_NAMES, positionsOf, reportOf } from "../../src/bots/internal.ts";
import { checkOutput, checkOutputFolder, writeOutput } from "../host/files/write.ts";
import { gameOption, integer, print, repeated, reportingCommand, typedOptions } from "../host/flags/command.ts";
import { configOption } from "../host/flags/config-flag.ts";
import { policyOption, refuseIdleTuning, withPolicyOptions } from "../host/flags/policy-flags.ts";
import { type SpreadFlags, shareOf, withSpreadOptions } from "../host/flags/process-options.ts";
import { pageOutput } from "../host/pages/report-page.ts";
import { isBuiltIn, namePolicy } from "../host/policies/named-policy.ts";
import { Runner } from "../host/runner/runner.ts";
import { showProgress } from "../host/terminal/progress.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { plain } from "../host/terminal/words.ts";
import { makePlan, type SweepArguments } from "./make-plan.ts";
import { sweepHtml } from "./page.ts";
import { playAll } from "./play-all.ts";
import { sweepLines } from "./report.ts";
import { saveExamples } from "./save-examples.ts";
import { mergeShards, type PlayedPlan, shardData } from "./shards.ts";

/** The flags that need no play-out, and so can be given to a merge. */
const MERGE_FLAGS = ["merge", "json", "html", "flagAt", "minWinRate"];

const DEFAULT_SEARCH_TICKS = 200_000;

const SWEEP_PAGE = pageOutput("sweep", "a sweep's page");

interface Flags extends SpreadFlags, SweepArguments {
  readonly merge?: readonly string[];
  readonly html?: string;
  readonly save?: string;
}

const sweep = reportingCommand("sweep", "let bots play every level, and report win rates and causes of loss")
  .option("--seeds <n>", "play the seeds from 1 to n", integer(1, MAX_PLAY_OUTS), 100)
  .addOption(
    policyOption("what plays, with commas between several").argParser(policiesIn).default(["honest"], "honest"),
  )
  .option("--search-ticks <n>", "explore: ticks to search per run", integer(1), DEFAULT_SEARCH_TICKS)
  .option("--level <name>", "play only this level; may be repeated", repeated)
  .addOption(configOption("each cohort's"))
  .addOption(
    new Option("--flag-at <rate>", "flag a level at or below this win rate").argParser(rate).default(0.02, "2%"),
  )
  .option("--min-win-rate <rate>", "exit with 1 if a level's baseline is below this, such as 30%", rate)
  .addOption(new Option("--html <file>", "also write the report as one page with charts").conflicts("shard"))
  .option("--save <dir>", "save a win by clairvoyant or explore, and an example of each crash, as replays")
  .option("--merge <files...>", "play nothing, and report on the JSON that every --shard printed");

export default withSpreadOptions(withPolicyOptions(sweep))
  .addOption(gameOption())
  .action(async (flags: Flags, command: Command) => {
    if (flags.html !== undefined) checkOutput(flags.html, SWEEP_PAGE);
    const { plan, played } = flags.merge ? merge(flags.merge, flags, command) : await play(flags, command);
    if (flags.shard)
      return print({ json: true }, { exitCode: 0, data: shardData(flags.shard, { plan, played }), lines: [] });
    const report = reportOf(plan, played);
    if (flags.html !== undefined) writeOutput(flags.html, sweepHtml(report), SWEEP_PAGE);
    print(flags, { exitCode: report.ok ? 0 : 1, data: report, lines: sweepLines(report) });
  });

async function play(flags: Flags, command: Command): Promise<PlayedPlan> {
  refuseIdleTuning(command, flags.policy);
  if (command.getOptionValueSource("searchTicks") === "cli" && !flags.policy.includes("explore"))
    throw new UsageError("--search-ticks limits a search, so it needs --policy explore");
  if (flags.save !== undefined) checkOutputFolder(flags.save);
  const runner = new Runner({ timeoutSeconds: flags.timeout });
  const { module, plan } = await makePlan(flags, runner.quietly);
  const positions = shareOf(positionsOf(plan), flags.shard);
  const work = { runner, jobs: flags.jobs, module, plan };
  const progress = await showProgress(positions.length);
  const { played, stopped } = await playAll(work, positions, progress.advance).finally(progress[Symbol.dispose]);
  if (flags.save !== undefined) {
    const results = new Map(positions.map((position, index) => [position, played[index]]));
    for await (const line of saveExamples(work, flags.save, results, stopped)) console.error(plain(line));
  }
  return { plan, played };
}

function merge(files: readonly string[], flags: Flags, command: Command): PlayedPlan {
  const stray = typedOptions(command).find((option) => !MERGE_FLAGS.includes(option.attributeName()));
  if (stray) throw new UsageError(`--merge plays nothing, so give ${stray.long} to the shards instead`);
  const { plan, played } = mergeShards(files);
  const flagAt = command.getOptionValueSource("flagAt") === "cli" ? flags.flagAt : plan.flagAt;
  return { plan: { ...plan, flagAt, minWinRate: flags.minWinRate ?? plan.minWinRate }, played };
}

/** On its way through a script, PowerShell turns commas into spaces. A module's path may have spaces of its own. */
function policiesIn(text: string): string[] {
  const names = text.split(",").flatMap((part) => (existsSync(part) ? part : part.trim().split(/\s+/)));
  const modules = names.filter((name) => !isBuiltIn(name));
  const unknown = modules.find((name) => !existsSync(name));
  if (unknown !== undefined)
    throw new InvalidArgumentError(`"${unknown}" is not one of ${POLICY_NAMES.join(", ")}, and no module is there.`);
  const paths = modules.map((typed) => namePolicy(typed, {}, ".").name);
  return [...POLICY_NAMES.filter((name) => names.includes(name)), ...new Set(paths)];
}

function rate(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text) ? Number(text.replace("%", "e-2")) : Number.NaN;
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a percentage such as 30%, or a number from 0 to 1.");
}
