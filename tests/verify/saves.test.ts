import { expect, test } from "bun:test";
import game from "../../examples/coins/game.ts";
import { createSim } from "../../src/core/index.ts";
import { encodeSave } from "../../src/replay/index.ts";
import { coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const FILE = "fixtures/replays/old.save.json";
const SAVE = encodeSave(createSim(game, { seed: 1 }));
const withSave = () => project({ ...coinsFiles(), [FILE]: SAVE });

test.each([
  ["verify", "ran on for 300 ticks"],
  ["update", "never rewritten"],
  ["audit", "a save, run on: 300 ticks"],
])("%s says what it did with a save in the folder", (command, words) => {
  const coins = withSave();
  expect(coins.run(command)).toMatchObject({ code: 0, out: expect.stringContaining(words) });
  expect(coins.read(FILE)).toBe(SAVE);
});

test.each([
  [1, "threw at tick 120", "points: 10 })", "points: 0.5 })"],
  [
    1,
    '"bare" was broken at tick 120',
    "debug: {",
    "invariants: { bare: ({ world }) => world.count(Coin) === 0 }, debug: {",
  ],
  [2, "the save does not load", 'resource("Score"', 'resource("Tally"'],
  [2, "raise the game's version to 2, and give it a migration", 'resource("Score"', 'resource("Tally"'],
])("a save fails with exit code %d and the reason: %s", (code, words, from, to) => {
  const coins = withSave();
  coins.edit("game.ts", from, to);
  expect(coins.run("verify", FILE)).toMatchObject({ code, out: expect.stringContaining(words) });
});

test("a save loads through the migrations, also on the code of a revision", () => {
  const coins = withSave();
  const migration =
    "2(save) { save.resources.Tally = save.resources.Score; delete save.resources.Score; return save; }";
  coins.edit("game.ts", 'resource("Score"', 'resource("Tally"');
  coins.edit("game.ts", "debug: {", `version: 2, migrations: { ${migration} }, debug: {`);
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "game.ts", "ticktape.config.ts"], ["commit", "-m", "two"]])
    Bun.spawnSync(["git", ...identity, ...args], { cwd: coins.dir });
  const passed = { code: 0, out: expect.stringContaining("loaded from version 1 to 2") };
  expect(coins.run("verify", FILE)).toMatchObject(passed);
  expect(coins.run("verify", FILE, "--revision", "HEAD")).toMatchObject(passed);
});
