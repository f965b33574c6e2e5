/** In a game's process: plays some positions of a plan. A stop has the position as its item. */

import { playOut } from "../../src/bots/index.ts";
import { botOf, builtInPolicy, type Entry, entryAt, type Played, type SweepPlan } from "../../src/bots/internal.ts";
import type { Game, SimOptions } from "../../src/core/index.ts";
import { disposingAfter, type Simulation, startSimulation } from "../../src/core/internal.ts";
import { encodeReplay, record } from "../../src/replay/index.ts";
import { crashOf, systemFailureOf } from "../../src/replay/internal.ts";
import { messageOf } from "../../src/values/internal.ts";
import { beginItem } from "../host/runner/heartbeat.ts";
import { defineTask } from "../host/runner/task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { entryWords } from "./words.ts";

export interface PlayOutsRequest {
  readonly plan: SweepPlan;
  readonly positions: readonly number[];
  /** If given, each play-out that gets past setup comes with the text of its replay. */
  readonly recordedOn?: string;
}

type Reply = Played & { readonly replay?: string };

export default defineTask(import.meta.url, async (batch: PlayOutsRequest, { load }): Promise<Reply[]> => {
  const game = await load();
  return batch.positions.map((position) => {
    const entry = entryAt(batch.plan, position);
    beginItem(position);
    try {
      return play(game, entry, batch);
    } catch (error) {
      throw new UsageError(`the game's bot failed (${entryWords(entry)}): ${messageOf(error)}`);
    }
  });
});

function play(game: Game, { level, policy, cohort, seed }: Entry, { plan, recordedOn }: PlayOutsRequest): Reply {
  const config = { ...botOf(game).cohorts[cohort], ...plan.config };
  let sim!: Simulation;
  const error = systemFailureOf(() => {
    sim = startSimulation(game, { seed, level, config } as SimOptions);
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
