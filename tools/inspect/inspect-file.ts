/** What a replay or a save holds. The header needs no game; a replay's state at a tick is found by running it, and with `--game` a save is loaded. */

import type { Outcome } from "../../src/core/index.ts";
import type { Crash, Replay } from "../../src/replay/index.ts";
import { firstTickOf, lastTickOf } from "../../src/replay/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import type { RevisionFlags } from "../host/flags/process-options.ts";
import { type OpenOptions, openProject, readProject } from "../host/project/games.ts";
import { ChosenRevision } from "../host/revisions/chosen-revision.ts";
import type { PackageReport } from "../host/revisions/package-report.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { resultOrStopped } from "../host/verify/verifier.ts";
import type { Stopped } from "../host/verify/verify-file.ts";
import loadTask from "./load-task.ts";
import stateTask, { type StateAtTick } from "./state-task.ts";

export interface Header extends Pick<Replay, "game" | "tickRate" | "seed" | "level" | "config"> {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly outcome: Outcome | null;
  readonly actions?: number;
  readonly crash?: Crash | null;
  readonly finalHash?: string;
  readonly recordedOn?: string;
  readonly build?: string;
}

export interface Inspection extends Partial<StateAtTick> {
  readonly file: string;
  readonly kind: "replay" | "save";
  readonly header: Header;
  /** The commit whose code ran, if not the working tree's. */
  readonly revision?: string;
  /** Set if its packages are not today's. */
  readonly packages?: PackageReport;
}

export async function inspectFile(
  file: string,
  at: number | undefined,
  options: OpenOptions & RevisionFlags,
): Promise<Inspection | Stopped> {
  const { replay, save } = readReplayOrSave(file);
  if (options.revision !== undefined && (save || at === undefined))
    throw new UsageError("--revision chooses the code that runs, so it needs a replay and --at <tick>");
  const { game, tickRate, seed, level, config } = replay ?? save;
  const origin = { game, tickRate, seed, level, config };
  if (save) {
    if (at !== undefined && at !== save.tick)
      throw new UsageError(`a save holds one tick, and this one holds ${save.tick}`);
    const header = { ...origin, firstTick: 0, lastTick: save.tick, outcome: save.outcome };
    if (options.game === undefined) return { file, kind: "save", header, state: save };
    const module = await moduleOf(file, game.id, options);
    const state = resultOrStopped(file, await options.runner.call(loadTask, { module }, { file, save }));
    return "status" in state ? state : { file, kind: "save", header, state };
  }
  const {
    actions,
    crash,
    recordedOn,
    build,
    expected: { outcome, finalHash },
  } = replay;
  const [firstTick, lastTick] = [firstTickOf(replay), lastTickOf(replay)];
  const header = {
    ...origin,
    firstTick,
    lastTick,
    outcome,
    actions: actions.length,
    crash,
    finalHash,
    recordedOn,
    build,
  };
  if (at === undefined) return { file, kind: "replay", header };
  if (at < firstTick || at > lastTick) throw new UsageError(`--at must be from ${firstTick} to ${lastTick}, got ${at}`);
  const inspectOn = async (module: string, revision?: string): Promise<Inspection | Stopped> => {
    const shown = resultOrStopped(file, await options.runner.call(stateTask, { module }, { file, replay, at }));
    return "status" in shown ? shown : { file, kind: "replay", header, revision, ...shown };
  };
  if (options.revision !== undefined) {
    using revision = new ChosenRevision(
      options.revision,
      await readProject({ ...options, runner: options.runner.quietly }),
      options,
    );
    return await revision.withGameOf(replay, async ({ module }, { name, packages }) => ({
      ...(await inspectOn(module, name)),
      packages,
    }));
  }
  return inspectOn(await moduleOf(file, game.id, options));
}

async function moduleOf(file: string, id: string, options: OpenOptions): Promise<string> {
  const { games } = await openProject({ ...options, runner: options.runner.quietly });
  return aboutFile(file, () => games.withId(id)).module;
}
