/** The adapter: all that ticktape needs to play the ordinary game in `src`, which knows nothing of it. */
import "ticktape/portable";
import { action, type Context, defineGame, external } from "ticktape";
import { Rocks } from "./src/rocks.ts";

const BUTTONS = [action.button("left"), action.button("right"), action.button("thrust"), action.button("fire")];

export const Space = external("Space", {
  create: () => new Rocks(),
  // The game holds only data, so a clone is all of it, without the classes.
  observe: (game) => structuredClone(game),
});

function play({ world, input, time, end }: Context): void {
  const game = world.external(Space);
  const [left, right, thrust, fire] = BUTTONS.map((button) => input.held(button));
  game.update(time.dt, { left, right, thrust, fire });
  if (game.isOver) end({ result: game.lives > 0 ? "win" : "loss" });
}

export default defineGame({ id: "rocks", externals: [Space], actions: BUTTONS, stages: { update: [play] } });
