/** In a game's process: plays some positions of a plan. */
import { builtInPolicy } from "../../src/bots/built-in.ts";
import { playOut } from "../../src/bots/play-out.ts";
import { botOf } from "../../src/bots/seam.ts";
import { type Entry, entryAt, type Played, type SweepPlan } from "../../src/bots/sweep/plan.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { messageOf } from "../../src/core/failure.ts";
import { startSimulation } from "../../src/core/sim/create-sim.ts";
import type { Probe } from "../../src/core/sim/run-systems.ts";
import type { SimOptions } from "../../src/core/sim/sim-api.ts";
import type { Simulation } from "../../src/core/sim/simulation.ts";
import { crashOf, systemFailureOf } from "../../src/replay/crash.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import { record } from "../../src/replay/record.ts";
import { loadGame } from "../project/games.ts";
import { entryWords } from "../report/sweep-words.ts";
import { UsageError } from "../usage-error.ts";
import { BeatingGame } from "./beating-game.ts";

export interface Batch {
  readonly module: string;
  readonly plan: SweepPlan;
  readonly positions: readonly number[];
  /** Whether a stop must name its system. */
  readonly isExact?: boolean;
  /** If given, each play-out that gets past setup comes with the text of its replay. */
  readonly recordedOn?: string;
}

type Reply = Played & { readonly replay?: string };

/** Kept between batches, so that the engine's optimised code stays valid. */
const loaded = new Map<string, BeatingGame>();

export default async function sweepTask(batch: Batch): Promise<Reply[]> {
  const beating = loaded.get(batch.module) ?? (await load(batch.module));
  return batch.positions.map((position) => {
    const entry = entryAt(batch.plan, position);
    beating.position = position;
    try {
      return play(batch.isExact ? beating.exact : beating.quick, beating.probe, entry, batch);
    } catch (error) {
      throw new UsageError(`the game's bot failed (${entryWords(entry)}): ${messageOf(error)}`);
    }
  });
}

async function load(module: string): Promise<BeatingGame> {
  const game = await loadGame(module);
  const beating = new BeatingGame(game, botOf(game));
  loaded.set(module, beating);
  return beating;
}

function play(game: Game, probe: Probe, { level, policy, cohort, seed }: Entry, { plan, recordedOn }: Batch): Reply {
  const config = { ...botOf(game).cohorts[cohort], ...plan.config };
  let sim!: Simulation;
  const error = systemFailureOf(() => {
    sim = startSimulation(game, { seed, level, config } as SimOptions, [probe]);
  });
  if (error) return { result: "crash", cause: crashOf(error).message, phase: error.system, decisions: 0, turns: 0 };
  const recorder = recordedOn === undefined ? undefined : record(sim, { recordedOn });
  const { agentSeed, maxDecisions } = plan.settings;
  const { tick: _, ...played } = playOut(sim, builtInPolicy(policy, plan.settings), {
    agentSeed,
    cohort,
    maxDecisions,
  });
  if (!Number.isFinite(played.turns)) throw new UsageError(`bot.turns must return a number, got ${played.turns}`);
  return recorder ? { ...played, replay: encodeReplay(recorder.finish()) } : played;
}
