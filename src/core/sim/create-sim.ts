/** The two ways to get a sim: from a seed, or from a snapshot. */
import { completeConfig } from "../game/config.ts";
import { expectGame, type Game } from "../game/game.ts";
import { checkLevel } from "../game/levels.ts";
import { NO_CLOCKS } from "../kernel/clock-state.ts";
import { MAX_SEED } from "../kernel/rng.ts";
import { State } from "../kernel/state.ts";
import { expectInteger, expectObject } from "../values/expect.ts";
import { attemptAs, type Result, raise } from "../values/failure.ts";
import { openingSystems } from "./level.ts";
import { readSnapshot } from "./read-snapshot.ts";
import type { Sim, SimOptions } from "./sim-api.ts";
import { type Probe, Simulation } from "./simulation.ts";

/** Starts a run: `setup` and then the level build tick 0. */
export function createSim<G extends Game>(game: G, options: SimOptions<G>): Sim<G> {
  return startSimulation(game, options, []) as unknown as Sim<G>;
}

/** As `createSim`, with probes that see `setup` too. */
export function startSimulation(game: Game, options: SimOptions, probes: readonly Probe[]): Simulation {
  expectGame(game);
  expectObject(options, "the options of createSim, such as { seed: 1 },", ["seed", "level", "config"]);
  const [firstLevel = null] = game.levels.keys();
  const level = options.level == null ? firstLevel : checkLevel(game, options.level);
  const seed = expectInteger(options.seed, "the seed", 0, MAX_SEED);
  const sim = new Simulation(
    new State(game, seed, {
      config: completeConfig(game, options.config),
      level,
      outcome: null,
      clocks: NO_CLOCKS,
    }),
  );
  sim.probes = probes;
  const error = sim.run(openingSystems(game, level));
  if (error) raise(error);
  // A level that opened another leads to a state that starting in the other does not.
  sim.isFresh = sim.level === level;
  return sim;
}

/** Makes a new sim that carries on from a snapshot. `setup` does not run. Bad data is refused whole. */
export function restoreSim<G extends Game>(game: G, snapshot: unknown): Result<Sim<G>> {
  expectGame(game);
  return attemptAs("bad-snapshot", () => readSnapshot(game, snapshot) as unknown as Sim<G>);
}
