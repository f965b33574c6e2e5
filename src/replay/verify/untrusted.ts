/** Plays a stranger's replay. Only its actions and its length are taken from it, and a player could have given them all. */
import type { Game, ReadonlySim, Result, SimOptions } from "../../core/index.ts";
import {
  attemptAs,
  createSim,
  disposingOnFailure,
  expectArray,
  expectGame,
  expectInteger,
  expectObject,
  expectWithin,
  fail,
  internalsOf,
  readOnly,
  show,
} from "../../core/internal.ts";
import { MAX_REPLAY_TICKS, type ReplayInputs } from "../file/replay.ts";
import { type CheckedInputs, checkActions, checkSameGame } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";

const ACTIONS_PER_TICK = 16;
const LEAST_ACTIONS = 1000;

export interface UntrustedOptions<G extends Game = Game> extends SimOptions<G> {
  /** A longer replay is refused unplayed. */
  readonly maxTicks: number;
  /** So is one with more actions. Default: 16 for each of `maxTicks`, and at least 1,000. */
  readonly maxActions?: number;
}

/** Where the run ended. A game with externals must dispose of it. */
export type FinalSim<G extends Game = Game> = ReadonlySim<G> & { dispose(): void };

/** A refused replay has the code `bad-replay`, and one that crashes the game `system-failed`. Bad options throw. */
export function replayUntrusted<G extends Game>(
  game: G,
  replay: ReplayInputs,
  options: UntrustedOptions<G>,
): Result<FinalSim<G>> {
  expectGame(game);
  expectObject(options, "the options of replayUntrusted", ["seed", "level", "config", "maxTicks", "maxActions"]);
  const { maxTicks, maxActions = Math.max(ACTIONS_PER_TICK * maxTicks, LEAST_ACTIONS), ...start } = options;
  expectInteger(maxTicks, "maxTicks", 0, MAX_REPLAY_TICKS);
  expectInteger(maxActions, "maxActions", 0);
  const inputs = attemptAs("bad-replay", () => playersInputs(game, replay, maxTicks, maxActions));
  if (!inputs.ok) return inputs;

  const sim = internalsOf(createSim(game, start));
  const run = new Playback({ ...inputs.value, begin: () => sim });
  const { error } = disposingOnFailure(run, () => run.playTo());
  if (!error) return { ok: true, value: readOnly(sim, { dispose: () => sim.dispose() }) as FinalSim<G> };
  sim.dispose();
  return { ok: false, error };
}

function playersInputs(
  game: Game,
  replay: ReplayInputs,
  maxTicks: number,
  maxActions: number,
): Omit<CheckedInputs, "begin"> {
  expectArray(replay?.actions, "the actions of a replay, as decodeReplay gives it,");
  const { start, length, actions } = replay;
  checkSameGame(game, replay);
  if (start) fail("bad-replay", "the replay starts from a state of its own, which nobody need have played to reach");
  expectWithin(expectInteger(length, "the replay's length", 0), maxTicks, "the replay's length", "ticks");
  expectWithin(actions.length, maxActions, "the replay's actions", "actions");
  const pose = actions.find(({ type }) => type === "pose");
  if (pose)
    fail("bad-replay", `the replay has the pose ${show(pose.name)} at tick ${pose.tick}, which is no player's move`);
  return { firstTick: 0, lastTick: length, feed: checkActions(game, actions) };
}
