/** Starts the game on index.html. Chance comes in here, once, as the seed. */
import { mount } from "ticktape/pixi";
import game from "./game.ts";
import renderer from "./pixi/renderer.ts";

const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));

await mount(game, renderer, { seed });
