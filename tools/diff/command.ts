/** `ticktape diff` */

import { formatOption, gameOption, print, reportingCommand } from "../host/flags/command.ts";
import { openOptionsOf, type ProcessFlags, revisionOption, timeoutOption } from "../host/flags/process-options.ts";
import { diffLines, diffMarkdown } from "../host/revisions/report.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { diffFiles } from "./diff-files.ts";
import { diffRevision } from "./diff-revision.ts";

interface Flags extends ProcessFlags {
  readonly against?: string;
}

export default reportingCommand("diff", "show what a code change did to a run, or compare two replays or two saves")
  .argument("<file>", "a replay, or the first of two replays or saves")
  .argument("[other]", "the second of two")
  .option("--against <revision>", "the git revision to compare with (default: a commit that reproduces the file)")
  .addOption(revisionOption())
  .addOption(formatOption("markdown"))
  .addOption(timeoutOption())
  .addOption(gameOption())
  .action(async (file: string, other: string | undefined, flags: Flags) => {
    if (other !== undefined && flags.against !== undefined) throw new UsageError("--against takes one file, not two");
    const options = { ...openOptionsOf(flags), against: flags.against };
    const diff = await (other === undefined
      ? diffRevision(shownPath(file), options)
      : diffFiles([file, other].map(shownPath), options));
    print(flags, { exitCode: diff.same ? 0 : 1, data: diff, lines: diffLines(diff), markdown: diffMarkdown(diff) });
  });
