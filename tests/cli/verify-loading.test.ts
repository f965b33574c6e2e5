import { expect, test } from "bun:test";
import { coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

const withSecondGame = (text) =>
  project({
    ...coinsFiles(),
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }, { module: "second.ts" }] };',
    "second.ts": text,
  });

test("a game listed after the one that the files need is not loaded", () => {
  expect(withSecondGame("process.exit(7);").run("verify").code).toBe(0);
});

test("a file that fails because two games share its id is reported as that", () => {
  const twins = withSecondGame(coinsFiles()["game.ts"]);
  twins.edit("game.ts", "SPEED = 80", "SPEED = 81");
  expect(twins.run("verify")).toMatchObject({ code: 2, err: expect.stringContaining("both have the id") });
});
