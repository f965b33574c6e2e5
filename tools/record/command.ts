/** `ticktape record` */
import { existsSync } from "node:fs";
import type { PolicySettings } from "../../src/bots/internal.ts";
import { BASELINE, MAX_SEED } from "../../src/core/internal.ts";
import { MAX_REPLAY_TICKS } from "../../src/replay/internal.ts";
import { REPLAY_SUFFIX } from "../host/files/names.ts";
import { REPLAY_OUTPUT, replaceReplay } from "../host/files/replay-output.ts";
import { checkOutput, createFile } from "../host/files/write.ts";
import { gameOption, integer, print, repeated, reportingCommand } from "../host/flags/command.ts";
import { configOption } from "../host/flags/config-flag.ts";
import { policyOption, refuseIdleTuning, withPolicyOptions } from "../host/flags/policy-flags.ts";
import { openOptionsOf, type ProcessFlags, timeoutOption } from "../host/flags/process-options.ts";
import { namePolicy } from "../host/policies/named-policy.ts";
import { openProject } from "../host/project/games.ts";
import { refuseOnPage } from "../host/project/not-on-pages.ts";
import { withSecondsShown } from "../host/terminal/progress.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { indent, plain, shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../host/verify/report.ts";
import { resultOrStopped, verifyText } from "../host/verify/verifier.ts";
import { repeats } from "../host/verify/verify-file.ts";
import recordTask, { type RecordSettings, soughtBy } from "./record-task.ts";
import {
  changedDerivedLines,
  keptLines,
  metLines,
  notWritten,
  noWinLines,
  recordLines,
  shortfallLines,
} from "./report.ts";

const EXPLORE_SECONDS = 20;

interface Flags extends ProcessFlags, RecordSettings, PolicySettings {
  readonly policy: string;
  readonly out: string;
  readonly force?: boolean;
}

const command = reportingCommand("record", "write a replay by running a policy headless")
  .addOption(policyOption("what plays").makeOptionMandatory())
  .requiredOption("--seed <n>", "the run's seed", integer(0, MAX_SEED))
  .requiredOption("--out <file>", `the file to write; fixtures are found by the ending ${REPLAY_SUFFIX}`)
  .option("--proves <claim>", 'what else the run must prove, such as "dash >= 2"; may be repeated', repeated)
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
  refuseIdleTuning(command, [flags.policy]);
  const seconds = flags.policy === "explore" ? (flags.seconds ?? EXPLORE_SECONDS) : undefined;
  if (flags.seconds && !seconds) throw new UsageError("--seconds limits a search, so it needs --policy explore");
  const file = shownPath(flags.out);
  const taken = new UsageError(`${file} exists; pass --force to replace it`);
  checkOutput(file, REPLAY_OUTPUT);
  if (existsSync(file) && !flags.force) throw taken;
  const { runner } = openOptionsOf(flags);
  const { project, games } = await openProject({ game: flags.game, runner: runner.quietly });
  const [game, { root }] = [games.only(), project];
  refuseOnPage(flags.policy, game);
  const request = { ...flags, seconds, file, root, policy: namePolicy(flags.policy, flags, root) };
  const answer = await withSecondsShown(seconds, () => runner.call(recordTask, game, request));
  const recorded = resultOrStopped(file, answer);
  if ("status" in recorded) return print(flags, { exitCode: 1, data: recorded, lines: verifyLines(recorded) });
  const sought = soughtBy(flags.proves);
  if (!("text" in recorded)) {
    const data = { file, ok: false, written: false, ...recorded };
    const why = "unproven" in recorded ? recorded.unproven.map(plain) : noWinLines(recorded.explored, sought);
    return print(flags, { exitCode: 1, data, lines: notWritten(file, why) });
  }

  const { text, again, ...run } = recorded;
  if (run.changedDerived) {
    const data = { file, ok: false, ...run, written: false, replayed: again };
    return print(flags, { exitCode: 1, data, lines: notWritten(file, changedDerivedLines(run.changedDerived)) });
  }
  const replayed = repeats(again) ? await verifyText(runner, game, file, text) : again;
  const written = repeats(replayed);
  if (written && flags.force) replaceReplay(file, text);
  else if (written && !createFile(file, text)) throw taken;
  const shortfall =
    run.playOut && replayed.ok && sought.includes("win") ? shortfallLines(flags.policy, run.playOut) : [];
  const ok = replayed.ok && shortfall.length === 0;
  const data = { file, ok, ...run, written, replayed };
  const notes = [...(written ? keptLines(run) : []), ...shortfall, ...metLines(run.explored)];
  print(flags, { exitCode: ok ? 0 : 1, data, lines: [...recordLines(replayed), ...indent(notes)] });
});
