/** Shrinks one replay file into another. The original is only read. */
import { resolve } from "node:path";
import { aboutFile, readReplayFile } from "../host/files/read.ts";
import { keepReplay } from "../host/files/replay-output.ts";
import type { RevisionFlags } from "../host/flags/process-options.ts";
import { expectFit } from "../host/project/fit-task.ts";
import type { OpenOptions } from "../host/project/games.ts";
import { withGameOf } from "../host/revisions/with-game.ts";
import type { Subject } from "../host/runner/task.ts";
import { defaultFolder, keepIn } from "../host/shrink/keep.ts";
import { type FailureResult, failureResultOf } from "../host/shrink/result.ts";
import { shrinkAndConfirm } from "../host/shrink/shrink-and-confirm.ts";
import { stopWords } from "../host/terminal/faults.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { command, number, shownPath } from "../host/terminal/words.ts";
import verifyTask, { type VerifyRequest } from "../host/verify/verify-task.ts";

export interface ShrinkFileOptions extends OpenOptions, RevisionFlags {
  readonly seconds: number;
  readonly out?: string;
  /** Repeated in the commands that an error suggests. */
  readonly flags: readonly string[];
}

export async function shrinkFile(file: string, options: ShrinkFileOptions): Promise<FailureResult> {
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
      if (!value) throw new UsageError(`${shown}: ${await whyNot(game, { file: shown, replay }, options)}`);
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

async function whyNot(game: Subject, request: VerifyRequest, options: ShrinkFileOptions): Promise<string> {
  const { value } = await options.runner.call(verifyTask, game, request);
  const nothing = "nothing to shrink: no system throws, no invariant breaks and no NaN appears";
  if (value?.status !== "diverged") return nothing;
  return [
    `${nothing}. It only diverges from its recording, at tick ${number(value.tick ?? 0)}`,
    `see the cause:  ${command("diff", request.file, ...options.flags)}`,
  ].join("\n");
}
