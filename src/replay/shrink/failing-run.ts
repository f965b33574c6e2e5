/** Inputs cut off where they fail, and the replay that keeps them. */
import type { Game } from "../../core/declare/game.ts";
import { unwrap } from "../../core/failure.ts";
import type { Probe } from "../../core/sim/run-systems.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import { crashOf, systemFailureOf } from "../crash.ts";
import { firstTickOf, type Replay, type ReplayInputs } from "../replay.ts";
import { readScript } from "../script.ts";
import { Witness } from "../witness.ts";
import { Examiner, type Failure, type Watch } from "./examiner.ts";

export interface FailingRun {
  readonly inputs: ReplayInputs;
  readonly failure: Failure;
}

/** Plays the inputs, and the tick of their recorded crash. Throws if they do not fit the game. */
export function findFailure(game: Game, inputs: ReplayInputs, watch: Watch = {}): FailingRun | undefined {
  const script = unwrap(readScript(game, inputs));
  const examiner = new Examiner(watch);
  const sim = examiner.begin(script.begin);
  if (sim) examiner.play(sim, script, script.lastTick + (inputs.crash ? 1 : 0));
  return examiner.failure && cutAt(inputs, examiner.failure, sim);
}

/** `sim` has just failed. There is none if `setup` threw. */
export function cutAt(inputs: ReplayInputs, failure: Failure, sim: Simulation | undefined): FailingRun {
  const lastTick = sim?.tick ?? 0;
  const crash = sim?.crash ? crashOf(sim.crash) : null;
  // Of the last tick's actions, only poses have had an effect, unless a tick took the rest and did not finish.
  const actions = inputs.actions.filter(
    ({ tick, type }) => tick < lastTick || (tick === lastTick && (crash !== null || type === "pose")),
  );
  return { inputs: { ...inputs, length: lastTick - firstTickOf(inputs), actions, crash }, failure };
}

/** Adds today's expected values. Unlike `rerunReplay` it lets a last pose throw. A run with no first state has no replay. */
export function toReplay(game: Game, inputs: ReplayInputs, probes: readonly Probe[] = []): Replay | undefined {
  const script = unwrap(readScript(game, inputs));
  let replay: Replay | undefined;
  systemFailureOf(() => {
    const sim = script.begin(probes);
    const witness = new Witness(sim);
    while (witness.length < inputs.length) {
      script.advance(sim);
      witness.note();
    }
    systemFailureOf(() => script.feed(sim));
    witness.look();
    replay = { ...inputs, game: { id: game.id, version: game.version }, expected: witness.expected() };
  });
  return replay;
}
