/** Verifies replays, each in a fresh process, where a hang or an exit is a result too. */
import { unwrap } from "../../src/core/internal.ts";
import { decodeReplay } from "../../src/replay/index.ts";
import { sidesOf } from "../host/files/conflict.ts";
import { readText } from "../host/files/read.ts";
import { conflictError, readFixture } from "../host/files/replay-or-save.ts";
import { FreshProcesses } from "../host/processes/fresh-processes.ts";
import { type GameProcess, inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import type { Answer } from "../host/processes/supervise.ts";
import type { Games, LoadingGames } from "../host/project/games.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import fixtureTask from "./fixture-task.ts";
import saveTask, { type SaveRequest } from "./save-task.ts";
import { repeats, type Stopped, type VerifyResult } from "./verify-file.ts";
import type { SaveResult } from "./verify-save.ts";
import verifyTask, { type VerifyRequest } from "./verify-task.ts";

export class Verifier extends FreshProcesses<VerifyRequest, VerifyResult> {
  readonly #options: ProcessOptions;

  constructor(options: ProcessOptions, first?: GameProcess) {
    super(verifyTask, options, first);
    this.#options = options;
  }

  /** A replay or a save. Nothing that is wrong with the file makes it throw. */
  async verifyFile(file: string, games: Games | LoadingGames): Promise<VerifyResult | SaveResult | Stopped> {
    try {
      const { replay, save } = readFixture(file);
      const { module } = await games.withId((replay ?? save).game.id);
      if (save) return await this.verifySave({ file, module, save });
      const result = await this.verify({ file, module, replay });
      return !result.ok && sidesOf(file, readText(file)) ? refusal(file, conflictError(file)) : result;
    } catch (error) {
      return refusal(file, error);
    }
  }

  async verifySave(request: SaveRequest): Promise<SaveResult | Refusal | Stopped> {
    return resultOrStopped(request.file, await inFreshProcess(saveTask, request, this.#options));
  }

  async verify(request: VerifyRequest): Promise<VerifyResult | Stopped> {
    return resultOrStopped(request.file, await this.call(request));
  }
}

/** For a replay that is about to be written: its very text is read back and replayed. */
export async function verifyText(
  file: string,
  module: string,
  text: string,
  options: ProcessOptions,
): Promise<VerifyResult | Stopped> {
  const request = { file, module, replay: unwrap(decodeReplay(text)) };
  return resultOrStopped(file, await inFreshProcess(verifyTask, request, { ...options, quiet: true }));
}

/** Makes a fixture of a recording that reproduces, and verifies that. The text is fit to write if the result `repeats`. */
export async function fixtureFrom(
  file: string,
  module: string,
  recording: string,
  options: ProcessOptions,
): Promise<{ text: string; result: VerifyResult | Stopped }> {
  const first = await verifyText(file, module, recording, options);
  if (!repeats(first)) return { text: recording, result: first };
  const request = { module, replay: unwrap(decodeReplay(recording)) };
  const text = resultOrStopped(file, await inFreshProcess(fixtureTask, request, { ...options, quiet: true }));
  return typeof text === "string"
    ? { text, result: await verifyText(file, module, text, options) }
    : { text: recording, result: text };
}

export function resultOrStopped<T>(file: string, { value, stop }: Answer<T>): T | Stopped {
  return stop ? { file, ok: false, status: "stopped", ...stop } : value;
}
