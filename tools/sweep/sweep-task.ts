/** In a game's process: plays some positions of a plan. Where other tasks' beats have the tick, these have the position. */

import { playOut } from "../../src/bots/index.ts";
import { botOf, builtInPolicy, type Entry, entryAt, type Played, type SweepPlan } from "../../src/bots/internal.ts";
import type { Game, SimOptions } from "../../src/core/index.ts";
import { disposingAfter, messageOf, type Probe, type Simulation, startSimulation } from "../../src/core/internal.ts";
import { encodeReplay, record } from "../../src/replay/index.ts";
import { crashOf, systemFailureOf } from "../../src/replay/internal.ts";
import { beat } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { withHeartbeat, withPulse } from "../host/processes/with-heartbeat.ts";
import { loadGame } from "../host/project/load-game.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { entryWords } from "./words.ts";

export interface PlayOutsRequest {
  readonly module: string;
  readonly plan: SweepPlan;
  readonly positions: readonly number[];
  /** Whether a stop must name its system. */
  readonly isExact?: boolean;
  /** If given, each play-out that gets past setup comes with the text of its replay. */
  readonly recordedOn?: string;
}

type Reply = Played & { readonly replay?: string };

let position = 0;
/** Kept between batches, so that the engine's optimised code stays valid. */
let games: { readonly quick: Game; readonly exact: Game } | undefined;

/** For `setup` and the levels. */
const OPENING: Probe = { enter: (system) => beat(system, position) };

export default defineTask(import.meta.url, async (batch: PlayOutsRequest): Promise<Reply[]> => {
  const game = await loadGame(batch.module);
  games ??= { quick: withPulse(game), exact: withHeartbeat(game, () => position) };
  const beating = batch.isExact ? games.exact : games.quick;
  return batch.positions.map((next) => {
    const entry = entryAt(batch.plan, next);
    position = next;
    try {
      return play(beating, entry, batch);
    } catch (error) {
      throw new UsageError(`the game's bot failed (${entryWords(entry)}): ${messageOf(error)}`);
    }
  });
});

function play(game: Game, { level, policy, cohort, seed }: Entry, { plan, recordedOn }: PlayOutsRequest): Reply {
  const config = { ...botOf(game).cohorts[cohort], ...plan.config };
  let sim!: Simulation;
  const error = systemFailureOf(() => {
    sim = startSimulation(game, { seed, level, config } as SimOptions, [OPENING]);
  });
  if (error) return { result: "crash", cause: crashOf(error).message, phase: error.system, decisions: 0, turns: 0 };
  return disposingAfter(sim, () => {
    const recorder = recordedOn === undefined ? undefined : record(sim, { recordedOn });
    const { agentSeed, maxDecisions } = plan.settings;
    const { tick: _, ...played } = playOut(sim, builtInPolicy(policy, plan.settings), {
      agentSeed,
      cohort,
      maxDecisions,
    });
    if (!Number.isFinite(played.turns)) throw new UsageError(`bot.turns must return a number, got ${played.turns}`);
    return recorder ? { ...played, replay: encodeReplay(recorder.finish()) } : played;
  });
}
