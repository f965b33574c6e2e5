/** In a game's process: plays some positions of a plan. A stop has the position as its item. */

import type { ExploreStart } from "../../src/bots/index.ts";
import {
  crashIn,
  type Entry,
  entryAt,
  exploreToWin,
  findFault,
  type Played,
  resultOfFault,
  type SweepPlan,
} from "../../src/bots/internal.ts";
import type { Game, SimOptions } from "../../src/core/index.ts";
import { type Simulation, startSimulation } from "../../src/core/internal.ts";
import { encodeReplay, type Replay, record } from "../../src/replay/index.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import { messageOf } from "../../src/values/internal.ts";
import { isBuiltIn, namePolicy } from "../host/policies/named-policy.ts";
import { playNamed } from "../host/policies/play-named.ts";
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
type Run = Played & { readonly replay?: Replay };

export default defineTask(import.meta.url, async (batch: PlayOutsRequest, { load }): Promise<Reply[]> => {
  const game = await load();
  const replies: Reply[] = [];
  for (const position of batch.positions) {
    const entry = entryAt(batch.plan, position);
    beginItem(position);
    const { replay, ...played } = await play(game, entry, batch).catch((error) => {
      const who = isBuiltIn(entry.policy) && entry.policy !== "explore" ? "the game's bot" : "a play-out";
      throw new UsageError(`${who} failed (${entryWords(entry)}): ${messageOf(error)}`);
    });
    if (!replay) replies.push(played);
    else {
      const settings = { ...batch.plan.settings, cohort: entry.cohort };
      const policy = isBuiltIn(entry.policy) ? namePolicy(entry.policy, settings, ".") : undefined;
      replies.push({ ...played, replay: encodeReplay({ ...replay, policy }) });
    }
  }
  return replies;
});

async function play(game: Game, { level, policy, cohort, seed }: Entry, batch: PlayOutsRequest): Promise<Run> {
  const { plan, recordedOn } = batch;
  const start = { seed, level, config: { ...game.bot?.cohorts[cohort], ...plan.config } };
  let sim!: Simulation;
  const crash = crashIn(() => {
    sim = startSimulation(game, start as SimOptions);
  });
  if (crash) return { ...crash, decisions: 0, turns: 0 };
  if (policy === "explore") {
    // The search makes sims of its own, and a game may allow only one.
    sim.dispose();
    return search(game, { ...start, level: level ?? undefined }, batch);
  }
  try {
    const recorder = recordedOn === undefined ? undefined : record(sim, { recordedOn });
    const { tick: _, ...played } = await playNamed(sim, { name: policy, ...plan.settings, cohort }, ".");
    if (!Number.isFinite(played.turns)) throw new UsageError(`bot.turns must return a number, got ${played.turns}`);
    return { ...played, replay: recorder?.finish() };
  } finally {
    sim.dispose();
  }
}

/** A search that finds no win has not lost. A fault that it meets on its way counts for more than a win. */
function search(game: Game, start: ExploreStart, { plan, recordedOn }: PlayOutsRequest): Run {
  const isSpent = (ticks: number): boolean => ticks >= (plan.searchTicks as number);
  const { found, furthest, failures } = exploreToWin(game, start, plan.settings, { isSpent });
  const failure = failures.length > 0 ? (findFault(game, failures[0].inputs) ?? failures[0]) : undefined;
  const inputs = failure?.inputs ?? found;
  const ticks = inputs?.length ?? furthest?.tick ?? 0;
  const ending = failure ? resultOfFault(failure.fault) : ({ result: found ? "win" : "capped" } as const);
  const replay = inputs && recordedOn !== undefined ? rerunReplay(game, { ...inputs, recordedOn }).replay : undefined;
  return { ...ending, decisions: ticks, turns: ticks, replay };
}
