/** `ticktape shrink` */

import { FAILURES_FOLDER } from "../host/files/names.ts";
import { REPLAY_OUTPUT } from "../host/files/replay-output.ts";
import { checkOutput } from "../host/files/write.ts";
import {
  type CommonFlags,
  flagsToRepeat,
  gameOption,
  integer,
  print,
  reportingCommand,
} from "../host/flags/command.ts";
import { openOptionsOf, type RevisionFlags, revisionOption, timeoutOption } from "../host/flags/process-options.ts";
import { failureResultLines } from "../host/shrink/report.ts";
import { SHRINK_SECONDS } from "../host/shrink/shrink-and-confirm.ts";
import { shrinkFile } from "./shrink-file.ts";

interface Flags extends CommonFlags, RevisionFlags {
  readonly out?: string;
  readonly seconds: number;
  readonly timeout: number;
}

export default reportingCommand("shrink", "cut a failing replay to the fewest actions and ticks that fail the same way")
  .argument("<file>", "a replay in which a system throws, an invariant breaks or a NaN appears")
  .option("--out <file>", `where to write the result (default: a new file in ${FAILURES_FOLDER})`)
  .option("--seconds <n>", "how long to search", integer(1, 604_800), SHRINK_SECONDS)
  .addOption(revisionOption())
  .addOption(timeoutOption())
  .addOption(gameOption())
  .action(async (file: string, flags: Flags) => {
    if (flags.out !== undefined) checkOutput(flags.out, REPLAY_OUTPUT);
    const repeated = flagsToRepeat(flags);
    const options = { ...flags, ...openOptionsOf(flags, { quiet: true }), flags: repeated };
    const result = await shrinkFile(file, options);
    print(flags, {
      exitCode: result.file ? 0 : 1,
      data: { results: [result] },
      lines: failureResultLines(result, repeated),
    });
  });
