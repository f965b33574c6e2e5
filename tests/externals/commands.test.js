import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { createSim } from "ticktape";
import { encodeSave } from "ticktape/replay";
import { marbles } from "../support/marbles.js";
import { useProjects } from "../support/project.ts";

const FILE = "fixtures/replays/run.replay.json";
const RECORD = ["record", "--seed", "1", "--policy", "kick.js", "--ticks", "40", "--out", FILE];
const project = useProjects();

/** A second instance at the same time throws. */
const gameWith = (options) =>
  `import { marbles } from "./marbles.js";
  export default marbles(${JSON.stringify({ inModule: true, alone: true, ...options })}).game;`;

const projectWith = (options) =>
  project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.js" }] };',
    "marbles.js": readFileSync(new URL("../support/marbles.js", import.meta.url), "utf8"),
    "game.js": gameWith(options),
    "kick.js": 'export default ({ tick }) => (tick === 5 ? [{ type: "press", name: "kick" }] : []);',
  });

test("a game with no save and one instance is recorded, inspected, verified, diffed and updated", () => {
  const game = projectWith({});
  expect(game.run(...RECORD)).toMatchObject({ code: 0, err: "" });
  expect(game.run("inspect", FILE, "--at", "3").out).toMatch(/Physics\.bodies\[1\]\.y +13/);
  game.run(...RECORD.with(-1, "other.json").with(2, "2"));
  expect(game.run("diff", FILE, "other.json")).toMatchObject({ code: 1, err: "" });
  game.write("game.js", gameWith({ fall: 2 }));
  expect(game.run("verify")).toMatchObject({ code: 1, out: expect.stringContaining("Physics.bodies[1].y") });
  expect(game.run("update").code).toBe(0);
  expect(game.run("verify").code).toBe(0);
  const { code, err } = game.run("sweep");
  expect([code, err]).toEqual([2, expect.stringContaining("cannot sweep: the external Physics has no save and load")]);
});

test.each([false, true])("fuzz finds a crash and shrinks it, with save: %p", (saves) => {
  // The runs are counted, and neither limit of time can be reached.
  const limits = ["--runs", "4", "--ticks", "200", "--seconds", "3600", "--timeout", "3600"];
  const { code, out } = projectWith({ saves, breaksAt: 2 }).run("fuzz", "--seed", "1", ...limits);
  expect([code, out]).toEqual([1, expect.stringMatching(/kicked too often[\s\S]*3 actions/)]);
});

test("a save is a fixture", () => {
  const sim = createSim(marbles({ saves: true }).game, { seed: 1 });
  sim.step(5);
  const game = projectWith({ saves: true });
  game.write("fixtures/saves/five.save.json", encodeSave(sim));
  expect(game.run("verify", "fixtures/saves/five.save.json").code).toBe(0);
});
