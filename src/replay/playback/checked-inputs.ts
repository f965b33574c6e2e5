/** A replay's inputs, checked against a game. Any number of playbacks can use them, each from any tick. */

import type { Entity, Game, JsonObject, Result, Snapshot } from "../../core/index.ts";
import {
  type CheckedAction,
  checkPose,
  checkStart,
  disposingAfter,
  expectGame,
  type Pose,
  type Probe,
  portableAction,
  readAction,
  readAnyVersion,
  restartSimulation,
  type Simulation,
  startSimulation,
} from "../../core/internal.ts";
import {
  addToGroup,
  attemptAs,
  fail,
  failingAt,
  fromPortable,
  refuse,
  show,
  toPortable,
} from "../../values/internal.ts";
import { firstTickOf, lastTickOf, type ReplayInputs, type TimedAction } from "../file/replay.ts";
import { migrateReplay } from "./migrate-replay.ts";

export interface CheckedInputs {
  readonly firstTick: number;
  readonly lastTick: number;
  /** The tick after the last, if the recorded run crashed in it. */
  readonly crashTick?: number;
  /** A new sim at the first tick. Throws if `setup` does. `probes` see only that, and `firstEntity` is for a run that starts from a seed. */
  begin(probes?: readonly Probe[], firstEntity?: Entity): Simulation;
  /** Makes the poses of the sim's tick and gives its input, without stepping. Throws if a pose does. */
  feed(sim: Simulation): void;
}

export interface RestartableInputs extends CheckedInputs {
  /** Puts any sim of the game at the first tick, with the events of a new one. It needs no save, unless the replay starts from one. */
  restart(sim: Simulation): void;
}

type Beginning = Pick<RestartableInputs, "begin" | "restart">;

/** The same inputs, with `lastTick` as their last. */
export function upTo(inputs: CheckedInputs, lastTick: number): CheckedInputs {
  return { ...inputs, lastTick, crashTick: undefined };
}

export function checkInputs(game: Game, recorded: ReplayInputs): Result<RestartableInputs> {
  expectGame(game);
  if (!Array.isArray(recorded?.actions))
    refuse("the replay", "from a recorder, or the value in decodeReplay's result", recorded);
  return attemptAs("bad-replay", () => {
    checkSameGame(game, recorded);
    const replay = migrateReplay(game, recorded);
    const beginning = replay.start
      ? beginningIn(game, replay.start)
      : mendable(game, recorded, () => beginningOf(game, replay));
    const feed = mendable(game, recorded, () => checkActions(game, replay.actions));
    return {
      firstTick: firstTickOf(replay),
      lastTick: lastTickOf(replay),
      crashTick: replay.crash?.tick,
      ...beginning,
      feed,
    };
  });
}

export function checkActions(game: Game, stream: readonly TimedAction[]): CheckedInputs["feed"] {
  const actionsAt = new Map<number, (CheckedAction | Pose)[]>();
  for (const action of stream) addToGroup(actionsAt, action.tick, checkTimedAction(game, action));
  return (sim) => {
    for (const action of actionsAt.get(sim.tick) ?? []) {
      if (sim.outcome) return;
      giveAction(sim, action);
    }
  };
}

export function checkTimedAction(game: Game, { tick, ...action }: TimedAction): CheckedAction | Pose {
  return action.type === "pose" ? readPose(game, action, tick) : readAction(game, action, `the action at tick ${tick}`);
}

/** The reverse of `checkTimedAction`. */
export function timedAction(tick: number, action: CheckedAction | Pose): TimedAction {
  return "args" in action
    ? { tick, type: "pose", name: action.name, args: action.args.map(toPortable) }
    : { tick, ...portableAction(action) };
}

/** What lets go of these controls. A pointer has no rest, and stays. */
export function releasesOf(held: readonly CheckedAction[]): CheckedAction[] {
  return held.flatMap(({ type, name, player }): CheckedAction[] => {
    if (type === "axis") return [{ type, name, player, value: 0 }];
    return type === "press" ? [{ type: "release", name, player }] : [];
  });
}

export function giveAction(sim: Simulation, action: CheckedAction | Pose): void {
  if ("args" in action) sim.applyPose(action);
  else sim.controls.give(action);
}

function readPose(game: Game, { name, args }: Pose, tick: number): Pose {
  return failingAt(`the pose at tick ${tick}`, "bad-replay", () =>
    checkPose(game, name, fromPortable(args, "its arguments") as unknown[]),
  );
}

export function checkSameGame(game: Game, { game: { id }, tickRate }: ReplayInputs): void {
  if (id !== game.id) fail("bad-replay", `the replay is of the game ${show(id)}, not ${show(game.id)}`);
  if (tickRate !== game.tickRate) {
    fail("bad-replay", `the replay has tick rate ${tickRate}, and the game has ${game.tickRate}; record it again`);
  }
}

/** Adds to a complaint about the inputs how a migration can mend them. */
function mendable<T>(game: Game, { game: { version } }: ReplayInputs, check: () => T): T {
  if (version > game.version) return check();
  const result = attemptAs("bad-replay", check);
  if (result.ok) return result.value;
  const how =
    version < game.version ? `from version ${version} to ${game.version}` : `under version ${version + 1} of the game`;
  return fail(
    "bad-replay",
    `${result.error.message}. If the game has changed, a migration of inputs ${how} can mend the replay`,
  );
}

function beginningIn(game: Game, start: Snapshot): Beginning {
  const origin = failingAt("in the start state", "bad-replay", () => readAnyVersion(game, start));
  // The checkpoint saves its externals, so it can still be forked after it has been disposed of.
  const checkpoint = disposingAfter(origin, () => origin.checkpoint());
  if (origin.tick !== start.tick) {
    fail(
      "bad-replay",
      `a migration moved the start state from tick ${start.tick} to ${origin.tick}, away from its actions`,
    );
  }
  return {
    begin: () => origin.fork(),
    restart(sim) {
      sim.rewind(checkpoint);
      sim.drainEvents();
    },
  };
}

function beginningOf(game: Game, { seed, level, config }: ReplayInputs): Beginning {
  const options = checkStart(game, { seed, level, config: fromPortable(config, "config") as JsonObject });
  return {
    begin: (probes, firstEntity) => startSimulation(game, options, probes, firstEntity),
    restart: (sim) => restartSimulation(sim, options),
  };
}
