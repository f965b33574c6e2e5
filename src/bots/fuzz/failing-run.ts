/** Inputs cut off where they first fail. */
import type { Game } from "../../core/index.ts";
import { disposingAfter, disposingOnFailure, type Simulation } from "../../core/internal.ts";
import type { ReplayInputs } from "../../replay/index.ts";
import type { Goal } from "../../replay/internal.ts";
import {
  type CheckedInputs,
  checkInputs,
  crashOf,
  firstTickOf,
  migrateReplay,
  Playback,
  type PlaybackFault,
} from "../../replay/internal.ts";
import { unwrap } from "../../values/internal.ts";

export interface FailingRun {
  readonly inputs: ReplayInputs;
  readonly fault: PlaybackFault;
}

export interface FaultSearch {
  /** Passes over NaNs and broken invariants, to reach a crash that lies behind them. */
  readonly crashesOnly?: boolean;
  /** For a run that is to keep meeting a goal. Meeting it then counts as the only fault that matters. */
  readonly goal?: Goal;
  /** Asked before each tick. */
  readonly isOutOfTime?: () => boolean;
}

/** Plays until the first fault, from `sim` if given. `onState` sees each sound state before its input, and may end the run. */
export function playToFault(
  inputs: CheckedInputs,
  { crashesOnly, isOutOfTime, goal }: FaultSearch,
  sim?: Simulation,
  onState?: (sim: Simulation) => PlaybackFault | undefined,
): Playback {
  const run = new Playback(inputs, { sim, health: crashesOnly ? undefined : goal ? "quick" : "exact" });
  return disposingOnFailure(run, () => {
    while (run.faults.length === 0) {
      const fault = onState?.(run.sim);
      if (fault) run.faults.push(fault);
      if (fault || run.done || isOutOfTime?.()) break;
      run.sim.journal.clear();
      run.step();
    }
    return run;
  });
}

/** Throws if the inputs do not fit the game. */
export function findFault(game: Game, recorded: ReplayInputs, search: FaultSearch = {}): FailingRun | undefined {
  const inputs = migrateReplay(game, recorded);
  return disposingAfter(playToFault(unwrap(checkInputs(game, inputs)), search), (run) => cutAtFault(inputs, run));
}

/** `run` played these inputs, and stopped at its first fault, if it has one. */
export function cutAtFault(inputs: ReplayInputs, run: Playback): FailingRun | undefined {
  const [fault] = run.faults;
  if (!fault) return undefined;
  const sim = run.hasBegun ? run.sim : undefined;
  const lastTick = sim?.tick ?? 0;
  const crash = sim?.crash ? crashOf(sim.crash) : null;
  // Of the last tick's actions, only poses have had an effect, unless a tick took the rest and did not finish.
  const actions = inputs.actions.filter(
    ({ tick, type }) => tick < lastTick || (tick === lastTick && (crash !== null || type === "pose")),
  );
  return { inputs: { ...inputs, length: lastTick - firstTickOf(inputs), actions, crash }, fault };
}
