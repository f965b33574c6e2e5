/** Plays inputs to their end, and asks there which goals hold. */
import type { Game } from "../../core/index.ts";
import { unwrap } from "../../values/internal.ts";
import type { ReplayInputs } from "../file/replay.ts";
import { checkInputs } from "../playback/checked-inputs.ts";
import type { PlaybackFault } from "../playback/fault.ts";
import { Playback } from "../playback/playback.ts";
import { type Goal, NOTHING_REACHED, type Reached, reachedAfter } from "./reached.ts";

export interface JudgedRun {
  /** Without what comes after the run has ended. */
  readonly inputs: ReplayInputs;
  /** One for each goal. */
  readonly holds: readonly boolean[];
  readonly reached: Reached;
  readonly faults: readonly PlaybackFault[];
}

/** Throws if the inputs do not fit the game. */
export function judgeRun(game: Game, inputs: ReplayInputs, goals: readonly Goal[]): JudgedRun {
  let reached = NOTHING_REACHED;
  const checked = unwrap(checkInputs(game, inputs));
  const run = new Playback(checked, {
    health: "quick",
    onFed(sim) {
      reached = reachedAfter(reached, sim);
    },
  }).finish();
  if (run.error) return { inputs, holds: goals.map(() => false), reached, faults: run.faults };
  const { sim, faults } = run;
  const holds = goals.map((goal) => goal(reached, sim));
  if (!sim.outcome) return { inputs, holds, reached, faults };
  // A pose of the last tick has had an effect only if it ended the run.
  const isUsed = ({ tick, type }: ReplayInputs["actions"][number]): boolean =>
    tick < sim.tick || (tick === sim.tick && type === "pose" && sim.posesAtTick > 0);
  const length = sim.tick - checked.firstTick;
  return { inputs: { ...inputs, length, actions: inputs.actions.filter(isUsed), crash: null }, holds, reached, faults };
}
