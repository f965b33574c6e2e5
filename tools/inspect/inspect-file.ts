/** What a replay or a save holds. The header needs no game; a replay's state at a tick is found by running it. */
import type { Outcome } from "../../src/core/index.ts";
import type { Crash, Replay } from "../../src/replay/index.ts";
import { firstTickOf, lastTickOf } from "../../src/replay/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import { inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import { openProject } from "../host/project/games.ts";
import type { ProjectOptions } from "../host/project/project.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { resultOrStopped } from "../verify/verifier.ts";
import type { Stopped } from "../verify/verify-file.ts";
import stateTask, { type StateAtTick } from "./state-task.ts";

export interface Header extends Pick<Replay, "game" | "tickRate" | "seed" | "level" | "config"> {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly outcome: Outcome | null;
  readonly actions?: number;
  readonly crash?: Crash | null;
  readonly finalHash?: string;
  readonly recordedOn?: string;
}

export interface Inspection extends Partial<StateAtTick> {
  readonly file: string;
  readonly kind: "replay" | "save";
  readonly header: Header;
}

export async function inspectFile(
  file: string,
  at: number | undefined,
  options: ProcessOptions & ProjectOptions,
): Promise<Inspection | Stopped> {
  const { replay, save } = readReplayOrSave(file);
  const { game, tickRate, seed, level, config } = replay ?? save;
  const origin = { game, tickRate, seed, level, config };
  if (save) {
    if (at !== undefined && at !== save.tick)
      throw new UsageError(`a save holds one tick, and this one holds ${save.tick}`);
    return {
      file,
      kind: "save",
      header: { ...origin, firstTick: 0, lastTick: save.tick, outcome: save.outcome },
      state: save,
    };
  }
  const {
    actions,
    crash,
    recordedOn,
    expected: { outcome, finalHash },
  } = replay;
  const [firstTick, lastTick] = [firstTickOf(replay), lastTickOf(replay)];
  const header = { ...origin, firstTick, lastTick, outcome, actions: actions.length, crash, finalHash, recordedOn };
  if (at === undefined) return { file, kind: "replay", header };
  if (at < firstTick || at > lastTick) throw new UsageError(`--at must be from ${firstTick} to ${lastTick}, got ${at}`);
  const { games } = await openProject({ ...options, quiet: true });
  const { module } = aboutFile(file, () => games.withId(game.id));
  const shown = resultOrStopped(file, await inFreshProcess(stateTask, { file, module, replay, at }, options));
  return "status" in shown ? shown : { file, kind: "replay", header, ...shown };
}
