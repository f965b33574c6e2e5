/** A replay's inputs, checked against a game. It can start any number of sims and drive each from any tick. */
import type { CheckedAction } from "../core/declare/action.ts";
import { expectGame, type Game } from "../core/declare/game.ts";
import { show } from "../core/expect.ts";
import { fail, type Result, reading } from "../core/failure.ts";
import { fromPortable } from "../core/portable.ts";
import { startSimulation } from "../core/sim/create-sim.ts";
import type { Probe } from "../core/sim/run-systems.ts";
import { Simulation } from "../core/sim/simulation.ts";
import { checkLevel, readAction, readSnapshot } from "../core/snapshot/read-snapshot.ts";
import { firstTickOf, lastTickOf, type ReplayInputs } from "./replay.ts";

export interface Script {
  readonly firstTick: number;
  readonly lastTick: number;
  /** A new sim at the first tick. Throws if `setup` does. */
  begin(probes?: readonly Probe[]): Simulation;
  /** Gives the sim what was given at its tick, without stepping. */
  feed(sim: Simulation): void;
  /** Feeds the sim and runs one tick. Throws if a system does. */
  advance(sim: Simulation): void;
}

export function readScript(game: Game, replay: ReplayInputs): Result<Script> {
  expectGame(game);
  return reading("bad-replay", () => {
    checkSameGame(game, replay);
    const begin = beginningOf(game, replay);
    const actionsAt = new Map<number, CheckedAction[]>();
    for (const { tick, ...action } of replay.actions) {
      const actions = actionsAt.get(tick) ?? [];
      actions.push(readAction(game, action, `the action at tick ${tick}`));
      actionsAt.set(tick, actions);
    }
    function feed(sim: Simulation): void {
      const actions = actionsAt.get(sim.tick);
      if (actions && sim.outcome === null) for (const action of actions) sim.state.controls.give(action);
    }
    function advance(sim: Simulation): void {
      feed(sim);
      sim.step();
    }
    return { firstTick: firstTickOf(replay), lastTick: lastTickOf(replay), begin, feed, advance };
  });
}

function checkSameGame(game: Game, { game: { id }, tickRate }: ReplayInputs): void {
  if (id !== game.id) fail("bad-replay", `the replay is of the game ${show(id)}, not ${show(game.id)}`);
  if (tickRate !== game.tickRate) {
    fail("bad-replay", `the replay has tick rate ${tickRate}, and the game has ${game.tickRate}; record it again`);
  }
}

function beginningOf(game: Game, { seed, level, config, start }: ReplayInputs): Script["begin"] {
  if (start) {
    const state = reading("bad-replay", () => readSnapshot(game, start));
    if (!state.ok) fail("bad-replay", `in the start state: ${state.error.message}`);
    const origin = new Simulation(state.value);
    return (probes = []) => Object.assign(origin.fork(), { probes });
  }
  const options = {
    seed,
    level: level === null ? null : checkLevel(game, level),
    config: game.configShape.complete(fromPortable(config, "config")),
  };
  return (probes = []) => startSimulation(game, options, probes);
}
