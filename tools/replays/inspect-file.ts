/** What a replay or a save holds. The header needs no game; a replay's state at a tick is found by running it. */
import type { Outcome } from "../../src/core/state/outcome.ts";
import { type Crash, firstTickOf, lastTickOf, type Replay } from "../../src/replay/replay.ts";
import { aboutFile } from "../files/read.ts";
import { inFreshProcess, type ProcessOptions } from "../processes/game-process.ts";
import { openProject } from "../project/games.ts";
import type { ProjectOptions } from "../project/project.ts";
import { UsageError } from "../usage-error.ts";
import { readReplayOrSave } from "./read-run.ts";
import stateTask, { type StateAtTick } from "./state-task.ts";
import { resultOf } from "./verifier.ts";
import type { Stopped } from "./verify-file.ts";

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
  const shown = resultOf(file, await inFreshProcess(stateTask, { file, module, replay, at }, options));
  return "status" in shown ? shown : { file, kind: "replay", header, ...shown };
}
