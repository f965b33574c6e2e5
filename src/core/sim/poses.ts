/** Poses as data: checked against a game, and made whole or not at all. */

import { expectText, freezeJson, isScalar, type Json, raise, refuse, refuseName } from "../../values/internal.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import type { State, StateImage } from "../kernel/state.ts";
import { BUILT_IN_POSES } from "./built-in-poses.ts";
import type { Simulation } from "./simulation.ts";

export interface Pose {
  readonly name: string;
  readonly args: readonly Json[];
}

export function checkPose(game: Game, name: string, args: readonly unknown[]): Pose {
  if (name === "$remove") expectText(args[1], "the component to remove");
  if (Object.hasOwn(BUILT_IN_POSES, name))
    return { name, args: args.map((arg) => freezeJson(arg, `an argument of ${name}`)) };
  if (!game.debug?.poses.has(name)) refuseName("pose", name, game.debug?.poses.keys() ?? []);
  return { name, args: checkScalars(name, args) };
}

/** An omitted argument and a trailing `undefined` are the same call. */
export function checkScalars(name: string, args: readonly unknown[]): Json[] {
  return args
    .slice(0, args.findLastIndex((arg) => arg !== undefined) + 1)
    .map((arg, index) =>
      isScalar(arg) ? arg : refuse(`argument ${index + 1} of ${name}`, "a number, a string, a boolean or null", arg),
    );
}

/** Returns a function that does all of a pose, or throws and does none of it. */
export function poserFor(sim: Simulation, state: State<Game>): (pose: Pose) => void {
  const { game, journal } = sim;
  let before: StateImage | undefined;
  return ({ name, args }) => {
    const declared = game.debug?.poses.get(name);
    const { total } = journal;
    // A game's own pose may throw halfway, so it needs a copy to go back to.
    if (declared) before = state.capture(before);
    const run = (context: Context): unknown =>
      declared ? declared(context, ...args) : BUILT_IN_POSES[name](state, context, ...(args as never[]));
    const error = sim.run([{ name: `pose ${name}`, run }]);
    if (!error) return;
    if (declared) state.restore(before as StateImage);
    journal.rewind(state.tick, total);
    raise(error);
  };
}
