/** Shrinks one replay file into another. The original is only read. */
import { resolve } from "node:path";
import { unwrap } from "../../src/core/failure.ts";
import { readScript } from "../../src/replay/script.ts";
import { aboutFile, readReplayFile } from "../files/read.ts";
import { keepReplay } from "../files/replay-output.ts";
import { inFreshProcess, type ProcessOptions } from "../processes/game-process.ts";
import { loadGames } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { stopWords } from "../report/verify-report.ts";
import { command, number, shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { defaultFolder, keepIn } from "./keep.ts";
import { reduce } from "./reduce.ts";
import { type FailureResult, resultOf } from "./result.ts";

export interface ShrinkFileOptions extends ProcessOptions {
  readonly seconds: number;
  readonly out?: string;
  /** Repeated in the commands that an error suggests. */
  readonly flags: readonly string[];
}

export async function shrinkFile(project: Project, file: string, options: ShrinkFileOptions): Promise<FailureResult> {
  const { seconds, out } = options;
  if (out !== undefined && resolve(out) === resolve(file))
    throw new UsageError("--out names the original, which is never replaced; choose another file");
  const { expected: _, ...inputs } = aboutFile(file, () => readReplayFile(file));
  const games = await loadGames(project);
  const { game, module } = aboutFile(file, () => games.withId(inputs.game.id));
  aboutFile(file, () => unwrap(readScript(game, inputs)));

  const { value, stop } = await reduce({ module, inputs, deadline: Date.now() + seconds * 1000 }, options);
  const shown = shownPath(file);
  if (stop)
    throw new UsageError(`${shown}: ${stopWords(stop)}; only a throw, a NaN or a broken invariant can be shrunk`);
  if (!value) throw new UsageError(`${shown}: ${await whyNot(project, shown, options)}`);
  const { text, failure } = value;
  if (text === undefined) return resultOf(inputs, value, undefined);
  if (out === undefined) return resultOf(inputs, value, keepIn(defaultFolder(project), game.id, failure, text));
  if (keepReplay(out, text)) return resultOf(inputs, value, shownPath(out));
  throw new UsageError(`${shownPath(out)} exists and holds something else; remove it, or choose another --out`);
}

async function whyNot(project: Project, file: string, options: ShrinkFileOptions): Promise<string> {
  const { value } = await inFreshProcess("verify", { project, file }, options);
  const nothing = "nothing to shrink: no system throws, no invariant breaks and no NaN appears";
  if (value?.status !== "diverged") return nothing;
  return [
    `${nothing}. It only diverges from its recording, at tick ${number(value.tick ?? 0)}`,
    `see the cause:  ${command("diff", file, ...options.flags)}`,
  ].join("\n");
}
