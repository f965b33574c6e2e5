/** What `verify` advises for a replay, by what it holds and where it lies. */
import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const REPORT = "inbox/bug.replay.json";

function without(text, ...keys) {
  const file = JSON.parse(text);
  for (const key of keys) delete file.expected[key];
  return JSON.stringify({ ...file, formatVersion: 2 });
}

test("a replay outside the fixture folder is never offered to update, whether it passes or fails", () => {
  const coins = project(coinsFiles());
  coins.write(REPORT, without(coins.read(COINS_FIXTURE), "eventChecks", "fingerprints"));
  coins.write("inbox/whole.replay.json", coins.read(COINS_FIXTURE));
  const passed = coins.run("verify", REPORT);
  expect(passed).toMatchObject({ code: 0, out: expect.stringContaining("its events are not compared") });
  coins.edit("game.ts", 'resource("Score"', 'resource("Tally"');
  const failed = coins.run("verify", "inbox");
  expect(failed.out.match(/copy it to fixtures.replays, and update the copy/g)).toHaveLength(2);
  expect(passed.out + failed.out).not.toContain("ticktape update");
});

test("a fixture of format 2 says what is not compared, until update has upgraded it", () => {
  const coins = project(coinsFiles());
  coins.write(COINS_FIXTURE, without(coins.read(COINS_FIXTURE), "eventChecks"));
  expect(coins.run("verify").out).toContain(
    "order of events within a tick is not compared, and a refactor cannot be told; mend that: ticktape update",
  );
  expect(coins.json("update")).toMatchObject({ code: 0, results: [{ status: "upgraded" }] });
  expect(coins.run("verify").out).not.toContain("not compared");
});

test("a win with another cause is not said to be as before", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", 'result: "win"', 'result: "win", cause: "rich"');
  expect(coins.run("verify").out).toContain("ends in a win (rich), at tick 711 where it ended in a win at tick 711");
});
