import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay } from "ticktape/replay";
import { useProjects } from "../support/project.ts";
import { FROM_A_SAVE, FROM_TICK_0 } from "./files.ts";

const makeProject = useProjects();

test("update brings version 1 files forward, with the same inputs and checks", () => {
  const files = { "fixtures/replays/a.replay.json": FROM_TICK_0, "fixtures/replays/b.replay.json": FROM_A_SAVE };
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": readFileSync(join(import.meta.dir, "game.ts"), "utf8"),
    ...files,
  });
  expect(project.run("update")).toMatchObject({ code: 0 });
  for (const [name, old] of Object.entries(files)) {
    expect(JSON.parse(project.read(name)).formatVersion).toBe(3);
    const [before, after] = [old, project.read(name)].map((text) => decodeReplay(text).value);
    expect(after.expected.fingerprints.fields.length).toBeGreaterThan(0);
    for (const key of ["seed", "level", "start", "length", "actions"]) expect(after[key]).toEqual(before[key]);
    for (const key of ["checks", "finalHash", "outcome"]) expect(after.expected[key]).toEqual(before.expected[key]);
  }
  expect(project.run("verify")).toMatchObject({ code: 0 });
});
