/** `ticktape update` */
import { existsSync } from "node:fs";
import { Option } from "commander";
import { POLICY_NAMES, type PolicySettings } from "../../src/bots/internal.ts";
import { show } from "../../src/values/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import {
  exitCodeOf,
  flagsToRepeat,
  formatOption,
  gameOption,
  integer,
  print,
  repeated,
  reportingCommand,
} from "../host/flags/command.ts";
import { policyOption, refuseIdleTuning, withPolicyOptions } from "../host/flags/policy-flags.ts";
import { jobsOption, openOptionsOf, type SpreadFlags, timeoutOption } from "../host/flags/process-options.ts";
import { isBuiltIn, namePolicy } from "../host/policies/named-policy.ts";
import { openProject } from "../host/project/games.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { updateLines, updateMarkdown } from "./report.ts";
import type { UpdateOptions } from "./result.ts";
import { ruleLines, rulesMarkdown } from "./rule-report.ts";
import { updateFiles } from "./update-files.ts";

const DEFAULT_SECONDS = 60;

interface Flags extends SpreadFlags, PolicySettings, Pick<UpdateOptions, "force" | "refactor" | "seconds" | "dryRun"> {
  readonly policy?: string;
  readonly accept?: readonly string[];
}

const command = reportingCommand("update", "accept an intended change, and keep what each fixture proves")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .option("--dry-run", "write nothing, and exit as update would")
  .option("--accept <name>", "let a claim, an event or an observed invariant go; may be repeated", repeated)
  .addOption(new Option("--refactor", "accept only runs that play the same, under whatever names").conflicts("force"))
  .option("--force", "take each run as its old inputs now play, whatever it no longer proves")
  .addOption(
    policyOption("what plays where the old inputs fail, in place of a fixture's own").conflicts(["force", "refactor"]),
  )
  .option("--seconds <n>", "how long to search for each fixture's point", integer(1, 86_400), DEFAULT_SECONDS)
  .addOption(formatOption("markdown"))
  .addOption(jobsOption())
  .addOption(timeoutOption())
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (paths: string[], flags: Flags) => {
  refuseIdleTuning(command, [flags.policy]);
  if (flags.policy !== undefined && !isBuiltIn(flags.policy) && !existsSync(flags.policy))
    throw new UsageError(
      `--policy ${show(flags.policy)} is not one of ${POLICY_NAMES.join(", ")}, and no module is there`,
    );
  const open = openOptionsOf(flags);
  const { project, games } = await openProject(open);
  const policy = flags.policy === undefined ? undefined : namePolicy(flags.policy, flags, project.root);
  const options = { ...flags, ...open, games, policy, accept: flags.accept ?? [], root: project.root };
  const files = findReplays(paths, project.fixtures);
  const { results: updated, rules } = await updateFiles(files, project.fixtures, options);
  const results = [...games.failures, ...updated];
  const gameFlags = flagsToRepeat(flags);
  const again = [
    ...paths,
    ...options.accept.flatMap((name) => ["--accept", name]),
    ...(flags.force ? ["--force"] : []),
  ];
  const last = flags.dryRun ? ["nothing was written, as this is a dry run"] : [];
  const lines = [
    ...rules.flatMap((rule) => ruleLines(rule, gameFlags, again)),
    ...results.flatMap((result) => updateLines(result, gameFlags)),
    ...last,
  ];
  const markdown = [...rulesMarkdown(rules, gameFlags, again), ...updateMarkdown(results, gameFlags), ...last];
  print(flags, { exitCode: exitCodeOf(results), data: { rules, results, dryRun: flags.dryRun }, lines, markdown });
});
