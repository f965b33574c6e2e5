/** One run of generated input, up to its first fault. The same game and run give the same actions. */
import type { Game } from "../../core/index.ts";
import { createRng, type SimReader, startSimulation } from "../../core/internal.ts";
import type { ReplayInputs, TimedAction } from "../../replay/index.ts";
import { type CheckedInputs, type PlaybackFault, timedAction } from "../../replay/internal.ts";
import { botOf, type Choice, choicesOf } from "../policies/choices.ts";
import { type FaultSearch, playToFault } from "./failing-run.ts";
import { generatedInputs, type RandomRun, randomSource } from "./random-input.ts";

/** By round. The first is short, so that every level of a slow game gets its turn. */
const LENGTHS = [300, 5000, 1000, 100, 2000, 6000, 500, 20_000];

export interface FuzzedRun {
  /** How many ticks were finished. */
  readonly ticks: number;
  readonly fault?: PlaybackFault;
  /** With the actions that the next tick would take. */
  inputs(): ReplayInputs;
}

/** A level's run number `round`. It does not depend on which other games and levels there are. */
export function planRun(seed: number, gameId: string, level: string | null, round: number): RandomRun {
  const rng = createRng(seed).fork(JSON.stringify([gameId, level, round]));
  return { seed: rng.int(0, 0x7fffffff), level, ticks: LENGTHS[round % LENGTHS.length] };
}

function legalSource(game: Game, seed: number): (sim: SimReader) => Choice {
  const rng = createRng(seed).fork("input");
  return (sim) => (sim.tick % botOf(game).decisionTicks === 0 ? rng.pick(choicesOf(sim)) : []);
}

export function fuzzRun(game: Game, run: RandomRun, search: FaultSearch = {}): FuzzedRun {
  const next = run.isLegalOnly ? legalSource(game, run.seed) : randomSource(game, run.seed);
  const actions: TimedAction[] = [];
  const generated: CheckedInputs = {
    firstTick: 0,
    lastTick: run.ticks,
    begin: (probes) => startSimulation(game, { seed: run.seed, level: run.level }, probes),
    feed(sim) {
      for (const action of sim.outcome ? [] : next(sim)) {
        actions.push(timedAction(sim.tick, action));
        sim.controls.give(action);
      }
    },
  };
  const played = playToFault(generated, search);
  played.dispose();
  const ticks = played.hasBegun ? played.sim.tick : 0;
  return { ticks, fault: played.faults.at(0), inputs: () => generatedInputs(game, { ...run, ticks }, actions) };
}
