/** Inputs cut off where they fail, and the replay that keeps them. */
import type { Game } from "../../core/declare/game.ts";
import { unwrap } from "../../core/failure.ts";
import type { Probe } from "../../core/sim/run-systems.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import { crashOf, systemFailureOf } from "../crash.ts";
import { firstTickOf, lastTickOf, type Replay, type ReplayInputs, withCrashTick } from "../replay.ts";
import { witnessed } from "../rerun.ts";
import { readScript } from "../script.ts";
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
  if (sim) examiner.play(sim, script, lastTickOf(withCrashTick(inputs)));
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
    replay = witnessed(inputs, script, script.begin(probes), (sim) => systemFailureOf(() => script.feed(sim)));
  });
  return replay;
}
