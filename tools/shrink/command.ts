/** `ticktape shrink` */

import { resolve } from "node:path";
import { FAILURES_FOLDER } from "../host/files/names.ts";
import { aboutFile, readReplayFile } from "../host/files/read.ts";
import { keepReplay, REPLAY_OUTPUT } from "../host/files/replay-output.ts";
import { checkOutput } from "../host/files/write.ts";
import { flagsToRepeat, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { openOptionsOf, type ProcessFlags, revisionOption, timeoutOption } from "../host/flags/process-options.ts";
import { expectFit } from "../host/project/fit-task.ts";
import { withGameOf } from "../host/revisions/chosen-revision.ts";
import type { Runner } from "../host/runner/runner.ts";
import type { Subject } from "../host/runner/task.ts";
import { defaultFolder, keepIn } from "../host/shrink/keep.ts";
import { failureResultLines } from "../host/shrink/report.ts";
import { type FailureResult, failureResultOf } from "../host/shrink/result.ts";
import { SHRINK_SECONDS, shrinkAndConfirm } from "../host/shrink/shrink-and-confirm.ts";
import { stopWords } from "../host/terminal/faults.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { command, number, shownPath } from "../host/terminal/words.ts";
import verifyTask, { type VerifyRequest } from "../host/verify/verify-task.ts";

interface Flags extends ProcessFlags {
  readonly out?: string;
  readonly seconds: number;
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
    const result = await shrinkFile(file, flags);
    print(flags, {
      exitCode: result.file ? 0 : 1,
      data: { results: [result] },
      lines: failureResultLines(result, flagsToRepeat(flags)),
    });
  });

/** The original is only read. */
async function shrinkFile(file: string, flags: Flags): Promise<FailureResult> {
  const options = { ...flags, ...openOptionsOf(flags, { quiet: true }) };
  const { runner, seconds, out } = options;
  if (out !== undefined && resolve(out) === resolve(file))
    throw new UsageError("--out names the original, which is never replaced; choose another file");
  const replay = aboutFile(file, () => readReplayFile(file));
  const { expected: _, ...inputs } = replay;
  const shown = shownPath(file);
  const { shrunk, copy, project } = await withGameOf(
    file,
    replay,
    options,
    async (game, copy, project) => {
      await expectFit(file, inputs, game);
      const request = { inputs, deadline: Date.now() + seconds * 1000, build: copy?.name };
      const { value, stop } = await shrinkAndConfirm(runner, game, request);
      if (stop)
        throw new UsageError(`${shown}: ${stopWords(stop)}; only a throw, a NaN or a broken invariant can be shrunk`);
      if (!value) throw new UsageError(`${shown}: ${await whyNot(runner, game, { file: shown, replay }, flags)}`);
      return { shrunk: value, copy, project };
    },
    ({ shrunk: { fault } }) => (fault.kind === "crash" ? fault.message : undefined),
  );
  function keep(text: string): string {
    if (out === undefined) return keepIn(defaultFolder(project), inputs.game.id, shrunk.fault, text);
    if (keepReplay(out, text)) return shownPath(out);
    throw new UsageError(`${shownPath(out)} exists and holds something else; remove it, or choose another --out`);
  }
  const result = failureResultOf(inputs, shrunk, shrunk.text && keep(shrunk.text));
  return copy?.reportOf(result) ?? result;
}

async function whyNot(runner: Runner, game: Subject, request: VerifyRequest, flags: Flags): Promise<string> {
  const { value } = await runner.call(verifyTask, game, request);
  const nothing = "nothing to shrink: no system throws, no invariant breaks and no NaN appears";
  if (value?.status !== "diverged") return nothing;
  return [
    `${nothing}. It only diverges from its recording, at tick ${number(value.tick ?? 0)}`,
    `see the cause:  ${command("diff", request.file, ...flagsToRepeat(flags))}`,
  ].join("\n");
}
