/** Compiled in a project that installed the package. Each expected error shows that a type did not decay to `any`. */
import { Container } from "pixi.js";
import { component, createSim, defineGame, field, math } from "ticktape";
import * as bots from "ticktape/bots";
import type { Config } from "ticktape/config";
import plugin from "ticktape/eslint";
import { type Desync, joinRoom, type Match } from "ticktape/net";
import * as overlay from "ticktape/overlay";
import { defineRenderer, mount } from "ticktape/pixi";
import { record } from "ticktape/replay";
import { createTestNetwork, createTestWorld } from "ticktape/testing";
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
// @ts-expect-error
math.sin("1");

const match: Match<typeof game> = await joinRoom(game, { url: "ws://127.0.0.1:8426", room: "a", players: 2 });
match.act({ type: "axis", name: "moveX", value: 1 });
export const desync: Desync | null = match.desync;
// @ts-expect-error
match.act({ type: "axis", name: "misspelled", value: 1 });
// @ts-expect-error
joinRoom(game, { room: "a" });

const client = createTestNetwork({ delayMs: 40, limits: { rooms: 1 } }).join(game, { players: 1 });
client.match.act({ type: "axis", name: "moveX", value: 1 });
client.conditions.jitterMs = 10;
// @ts-expect-error
client.match.act({ type: "axis", name: "misspelled", value: 1 });
// @ts-expect-error
createTestNetwork({ delay: 40 });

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
