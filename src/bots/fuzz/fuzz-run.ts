/** One run of generated input, up to its first failure. The same game and run give the same actions. */
import type { Game } from "../../core/declare/game.ts";
import { startSimulation } from "../../core/sim/create-sim.ts";
import { portableAction } from "../../core/snapshot/snapshot.ts";
import { createRng } from "../../core/state/rng.ts";
import type { ReplayInputs, TimedAction } from "../../replay/replay.ts";
import { Examiner, type Failure, type Watch } from "../../replay/shrink/examiner.ts";
import { generatedInputs, type RandomRun, randomSource } from "../random-input.ts";

/** By round. The first is short, so that every level of a slow game gets its turn. */
const LENGTHS = [300, 5000, 1000, 100, 2000, 6000, 500, 20_000];

export interface FuzzedRun {
  /** How many ticks were finished. */
  readonly ticks: number;
  readonly failure?: Failure;
  /** With the actions that the next tick would take. */
  inputs(): ReplayInputs;
}

/** A level's run number `round`. It does not depend on which other games and levels there are. */
export function planRun(seed: number, gameId: string, level: string | null, round: number): RandomRun {
  const rng = createRng(seed).fork(JSON.stringify([gameId, level, round]));
  return { seed: rng.int(0, 0x7fffffff), level, ticks: LENGTHS[round % LENGTHS.length] };
}

export function fuzzRun(game: Game, run: RandomRun, watch: Watch): FuzzedRun {
  const next = randomSource(game, run.seed);
  const actions: TimedAction[] = [];
  const examiner = new Examiner(watch);
  const sim = examiner.begin((probes) => startSimulation(game, { seed: run.seed, level: run.level }, probes));
  while (sim && !examiner.failure && !sim.outcome) {
    for (const action of next(sim.state.store)) {
      actions.push({ tick: sim.tick, ...portableAction(action) });
      sim.state.controls.give(action);
    }
    if (sim.tick >= run.ticks || watch.isOutOfTime?.()) break;
    examiner.step(sim);
  }
  const ticks = sim?.tick ?? 0;
  return { ticks, failure: examiner.failure, inputs: () => generatedInputs(game, { ...run, ticks }, actions) };
}
