/** `ticktape record` */
import { existsSync } from "node:fs";
import { POLICY_NAMES } from "../../src/bots/internal.ts";
import { BASELINE, MAX_SEED } from "../../src/core/internal.ts";
import { MAX_REPLAY_TICKS } from "../../src/replay/internal.ts";
import { REPLAY_SUFFIX } from "../host/files/names.ts";
import { REPLAY_OUTPUT, replaceReplay } from "../host/files/replay-output.ts";
import { checkOutput, createFile } from "../host/files/write.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { configOption } from "../host/flags/config-flag.ts";
import { refusePolicyOptions, withPolicyOptions } from "../host/flags/policy-flags.ts";
import { openOptionsOf, type ProcessFlags, timeoutOption } from "../host/flags/process-options.ts";
import { openProject } from "../host/project/games.ts";
import { withSecondsShown } from "../host/terminal/progress.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../host/verify/report.ts";
import { resultOrStopped, verifyText } from "../host/verify/verifier.ts";
import { repeats } from "../host/verify/verify-file.ts";
import recordTask, { type RecordSettings } from "./record-task.ts";
import { changedDerivedLines, metLines, noWinLines, recordLines, shortfallLines } from "./report.ts";

const EXPLORE_SECONDS = 20;

interface Flags extends CommonFlags, ProcessFlags, RecordSettings {
  readonly out: string;
  readonly force?: boolean;
}

const command = reportingCommand("record", "write a replay by running a policy headless")
  .requiredOption(
    "--policy <name or module>",
    `${POLICY_NAMES.join(", ")}, or a module whose default export turns read-only state into actions`,
  )
  .requiredOption("--seed <n>", "the run's seed", integer(0, MAX_SEED))
  .requiredOption("--out <file>", `the file to write; fixtures are found by the ending ${REPLAY_SUFFIX}`)
  .option("--level <name>", "the level to start in (default: the game's first)")
  .option("--cohort <name>", "one of the bot's named configs, as in a sweep", BASELINE)
  .addOption(configOption("the cohort's"))
  .option(
    "--ticks <n>",
    "stop after this many ticks (default for a module: ten minutes of game time)",
    integer(0, MAX_REPLAY_TICKS),
  )
  .option("--seconds <n>", `explore: how long to look for a win (default: ${EXPLORE_SECONDS})`, integer(1, 604_800))
  .option("--force", "replace the file if it is a replay")
  .addOption(timeoutOption())
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (flags: Flags) => {
  if (!POLICY_NAMES.some((name) => name === flags.policy))
    refusePolicyOptions(command, `--policy to be one of ${POLICY_NAMES.join(", ")}`);
  const seconds = flags.policy === "explore" ? (flags.seconds ?? EXPLORE_SECONDS) : undefined;
  if (flags.seconds && !seconds) throw new UsageError("--seconds limits a search, so it needs --policy explore");
  const file = shownPath(flags.out);
  const taken = new UsageError(`${file} exists; pass --force to replace it`);
  checkOutput(file, REPLAY_OUTPUT);
  if (existsSync(file) && !flags.force) throw taken;
  const { runner } = openOptionsOf(flags);
  const game = (await openProject({ game: flags.game, runner: runner.quietly })).games.only();
  const answer = await withSecondsShown(seconds, () => runner.call(recordTask, game, { ...flags, seconds, file }));
  const recorded = resultOrStopped(file, answer);
  if ("status" in recorded) return print(flags, { exitCode: 1, data: recorded, lines: verifyLines(recorded) });
  if (!("text" in recorded)) {
    const data = { file, ok: false, written: false, ...recorded };
    return print(flags, { exitCode: 1, data, lines: noWinLines(file, recorded.explored) });
  }

  const { text, again, ...run } = recorded;
  if (run.changedDerived) {
    const data = { file, ok: false, ...run, written: false, replayed: again };
    return print(flags, { exitCode: 1, data, lines: changedDerivedLines(file, run.changedDerived) });
  }
  const replayed = repeats(again) ? await verifyText(runner, game, file, text) : again;
  const written = repeats(replayed);
  if (written && flags.force) replaceReplay(file, text);
  else if (written && !createFile(file, text)) throw taken;
  const shortfall = run.playOut && replayed.ok ? shortfallLines(flags.policy, run.playOut) : [];
  const ok = replayed.ok && shortfall.length === 0;
  const data = { file, ok, ...run, written, replayed };
  print(flags, {
    exitCode: ok ? 0 : 1,
    data,
    lines: [...recordLines(replayed), ...shortfall, ...metLines(run.explored)],
  });
});
