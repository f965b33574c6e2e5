/** The two ways to get a sim: from a seed, or from a snapshot. */

import { attemptAs, expectInteger, expectObject, type JsonObject, type Result } from "../../values/internal.ts";
import { completeConfig } from "../game/config.ts";
import { expectGame, type Game } from "../game/game.ts";
import { checkLevel } from "../game/levels.ts";
import { NO_CLOCKS } from "../kernel/clock-state.ts";
import { MAX_SEED } from "../kernel/rng.ts";
import { State } from "../kernel/state.ts";
import { disposingOnFailure } from "./disposing.ts";
import { readSnapshot } from "./read-snapshot.ts";
import type { Sim, SimOptions } from "./sim-api.ts";
import { Simulation } from "./simulation.ts";
import type { Probe } from "./tool-api.ts";

/** Starts a run: `setup` and then the level build tick 0. */
export function createSim<G extends Game>(game: G, options: SimOptions<G>): Sim<G> {
  return startSimulation(game, options) as unknown as Sim<G>;
}

/** As `createSim`, with probes that see `setup` and the level, and no more. Its entities are numbered from `firstEntity`. */
export function startSimulation(
  game: Game,
  options: SimOptions,
  probes: readonly Probe[] = [],
  firstEntity = 1,
): Simulation {
  const state = blankState(game, options);
  state.part(game.store).nextEntity = firstEntity;
  const sim = new Simulation(state);
  const detach = sim.attach(...probes);
  disposingOnFailure(sim, () => sim.open());
  detach();
  return sim;
}

/**
 * Starts a new run in the same sim. If `setup` throws, the old run stays as it was, except in a game with externals: that may
 * allow only one instance at a time, so its old run is gone before the new one starts.
 */
export function restartSimulation(sim: Simulation, options: SimOptions): void {
  const { game, probes } = sim;
  if (game.externals.length > 0) sim.restore(blankState(game, options).capture(), "blank");
  else sim.copyFrom(startSimulation(game, options, probes));
}

/** Checks the options of a new run, and fills in the game's defaults. */
export function checkStart(
  game: Game,
  options: SimOptions,
): { seed: number; level: string | null; config: JsonObject } {
  expectGame(game);
  expectObject(options, "the options of createSim, such as { seed: 1 },", ["seed", "level", "config"]);
  const [firstLevel = null] = game.levels.keys();
  const level = options.level == null ? firstLevel : checkLevel(game, options.level);
  const seed = expectInteger(options.seed, "the seed", 0, MAX_SEED);
  return { seed, level, config: completeConfig(game, options.config) };
}

function blankState(game: Game, options: SimOptions): State<Game> {
  const { seed, level, config } = checkStart(game, options);
  return new State(game, seed, { config, level, outcome: null, clocks: NO_CLOCKS });
}

/** Makes a new sim that carries on from a snapshot. `setup` does not run. Bad data is refused whole. */
export function restoreSim<G extends Game>(game: G, snapshot: unknown): Result<Sim<G>> {
  expectGame(game);
  return attemptAs("bad-snapshot", () => readSnapshot(game, snapshot) as unknown as Sim<G>);
}
