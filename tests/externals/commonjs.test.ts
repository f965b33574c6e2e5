import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const project = useProjects();

test("a CommonJS library that keeps Math.random as it loads gets the portable one", () => {
  const game = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "dice.cjs": "exports.roll = Math.random;",
    "idle.ts": "export default () => [];",
    "game.ts": `
      import "ticktape/portable";
      import { defineGame, field, resource } from "ticktape";
      import { roll } from "./dice.cjs";
      const Luck = resource("Luck", { value: field.f64 });
      const update = [({ world }) => void Object.assign(world.resource(Luck), { value: roll() })];
      export default defineGame({ id: "dice", resources: [Luck], stages: { update } });`,
  });
  const file = "fixtures/replays/run.replay.json";
  expect(game.run("record", "--policy", "idle.ts", "--seed", "1", "--ticks", "5", "--out", file).code).toBe(0);
  expect(game.run("verify").code).toBe(0);
});
