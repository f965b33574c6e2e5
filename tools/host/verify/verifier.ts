/** Verifies replays, each in a fresh process, where a hang or an exit is a result too. */

import type { Snapshot } from "../../../src/core/index.ts";
import { decodeReplay } from "../../../src/replay/index.ts";
import { unwrap } from "../../../src/values/internal.ts";
import { sidesOf } from "../files/conflict.ts";
import { readText } from "../files/read.ts";
import { conflictError, readFixture } from "../files/replay-or-save.ts";
import type { GameSource } from "../project/games.ts";
import type { Answer, Runner } from "../runner/runner.ts";
import type { Subject } from "../runner/task.ts";
import { refusal } from "../terminal/refusal.ts";
import fixtureTask from "./fixture-task.ts";
import { repeats, type Stopped, type VerifyResult } from "./verify-file.ts";
import { type SaveResult, saveTask } from "./verify-save.ts";
import verifyTask, { type VerifyRequest } from "./verify-task.ts";

type Verified = VerifyResult | SaveResult | Stopped;

/** A replay or a save. Nothing that is wrong with the file or its build makes it throw. */
export async function verifyFile(runner: Runner, file: string, games: GameSource): Promise<Verified> {
  try {
    const { replay, save } = readFixture(file);
    const result = await games.workOn<Verified>(
      replay ?? save,
      (game) => (save ? verifySaveFile(runner, game, file, save) : verifyRun(runner, game, { file, replay })),
      (result) => ("error" in result ? result.error : "crash" in result ? result.crash?.message : undefined),
    );
    const mayBeInConflict = replay && !result.ok && !("revision" in result);
    return mayBeInConflict && sidesOf(file, readText(file)) ? refusal(file, conflictError(file)) : result;
  } catch (error) {
    return refusal(file, error);
  }
}

async function verifySaveFile(runner: Runner, game: Subject, file: string, save: Snapshot): Promise<Verified> {
  const result = resultOrStopped(file, await runner.call(saveTask, game, { file, save }));
  if (result.ok || !("faults" in result)) return result;
  const { explainFaults } = await import("../lines/fault-lines.ts");
  return { ...result, faults: await explainFaults(runner, game, { save }, result.faults) };
}

export async function verifyRun(
  runner: Runner,
  game: Subject,
  request: VerifyRequest,
): Promise<VerifyResult | Stopped> {
  const { file, replay } = request;
  const result = resultOrStopped(file, await runner.call(verifyTask, game, request));
  if (result.ok || !("faults" in result)) return result;
  // What looks for lines is loaded only after a failure.
  const { explainFaults } = await import("../lines/fault-lines.ts");
  const { findLastWrite } = await import("./last-write.ts");
  const faults = await explainFaults(runner, game, { inputs: replay }, result.faults);
  return { ...result, faults, lastWrite: await findLastWrite(runner, game, replay, result) };
}

/** For a replay that is about to be written: its very text is read back and replayed. */
export function verifyText(runner: Runner, game: Subject, file: string, text: string): Promise<VerifyResult | Stopped> {
  return verifyRun(runner.quietly, game, { file, replay: unwrap(decodeReplay(text)) });
}

/** Makes a fixture of a recording that reproduces, and verifies that. The text is fit to write if the result `repeats`. */
export async function fixtureFrom(
  runner: Runner,
  game: Subject,
  file: string,
  recording: string,
  proves: readonly string[] = [],
): Promise<{ text: string; result: VerifyResult | Stopped }> {
  const first = await verifyText(runner, game, file, recording);
  if (!repeats(first)) return { text: recording, result: first };
  const request = { ...unwrap(decodeReplay(recording)), alsoProves: proves };
  const text = resultOrStopped(file, await runner.quietly.call(fixtureTask, game, request));
  return typeof text === "string"
    ? { text, result: await verifyText(runner, game, file, text) }
    : { text: recording, result: text };
}

export function resultOrStopped<T>(file: string, { value, stop }: Answer<T>): T | Stopped {
  return stop ? { file, ok: false, status: "stopped", ...stop } : value;
}
