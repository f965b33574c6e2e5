/** Compiled in a project that installed the package. Each expected error shows that a type did not decay to `any`. */
import { Container } from "pixi.js";
import { component, createSim, defineGame, field } from "ticktape";
import * as bots from "ticktape/bots";
import type { Config } from "ticktape/config";
import plugin from "ticktape/eslint";
import * as overlay from "ticktape/overlay";
import { defineRenderer, mount } from "ticktape/pixi";
import { record } from "ticktape/replay";
import { createTestWorld } from "ticktape/testing";
import game, { Position } from "./game.js";

const Ship = component("Ship", { x: field.f64 });
// @ts-expect-error
Ship({ y: 1 });
// @ts-expect-error
defineGame({});
// @ts-expect-error
record(createSim(game, { seed: 1 })).finnish();
// @ts-expect-error
createTestWorld(game, { seed: 1 }).setAxis("misspelled", 1);
// @ts-expect-error
export const config: Config = { games: 1 };
// @ts-expect-error
plugin.config({ simulation: 1 });
// @ts-expect-error
export const missing = [bots.missing, overlay.missing];

const renderer = defineRenderer(game, {
  width: 320,
  height: 180,
  setup({ app, follow }) {
    follow([Position], { create: () => new Container(), at: ({ x, y }) => ({ x, y }) });
    // @ts-expect-error
    app.misspelled();
  },
});
await mount(game, renderer, { seed: 1 });
