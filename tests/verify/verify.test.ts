import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

test("a pass says how many ticks were compared", () => {
  expect(project(coinsFiles()).run("verify")).toMatchObject({
    code: 0,
    out: expect.stringContaining("711 ticks compared, a win"),
  });
});

test("a divergence names the tick, the field, the ending and the next command", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "SPEED = 80", "SPEED = 81");
  const { code, out } = coins.run("verify");
  expect(code).toBe(1);
  expect(out).toContain("diverged at tick 121 of 711 (2.0 s)");
  expect(out).toMatch(/entity 1 {2}Position\.x +expected 79\.9+ +got 80\.49\d+/);
  expect(out).toContain("the run still ends in a win");
  expect(out).toContain(`ticktape update ${COINS_FIXTURE}`);
  expect(coins.json("verify")).toMatchObject({ code: 1, results: [{ file: COINS_FIXTURE, ok: false, tick: 121 }] });
});

test("a crash names the system and the line", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "score.points += coin.points", "score.points += coin.points / 4");
  const { code, out } = coins.run("verify");
  expect(code).toBe(1);
  expect(out).toMatch(/the system "collect" threw at tick \d+: Score\.points must be an integer[\s\S]*game\.ts:\d+/);
});

test("one bad file does not stop the others", () => {
  const coins = project({ ...coinsFiles(), "fixtures/replays/a.replay.json": "{" });
  const { code, results } = coins.json("verify", "fixtures", "missing.replay.json");
  expect(code).toBe(2);
  expect(results.map(({ status }) => status)).toEqual(["refused", "passed", "refused"]);
});

test("an empty folder is an error, never a pass", () => {
  const coins = project(coinsFiles());
  rmSync(coins.path(COINS_FIXTURE));
  expect(coins.json("verify")).toMatchObject({ code: 2, error: expect.stringContaining("no *.replay.json") });
});

test("--game stands in for the config, and what the game logs stays out of the JSON", () => {
  const coins = project(coinsFiles());
  rmSync(coins.path("ticktape.config.ts"));
  coins.edit("game.ts", "const score =", 'console.log("noise"); const score =');
  expect(coins.run("verify").err).toContain("--game");
  expect(coins.json("verify", "--game", "game.ts")).toMatchObject({ code: 0, results: [{ ok: true }] });
});

test("a broken config or game is bad input, with its place", () => {
  const coins = project(coinsFiles());
  coins.write("game.ts", "\nexport default (;");
  expect(coins.run("verify")).toMatchObject({ code: 2, err: expect.stringContaining("game.ts:2") });
  coins.write("ticktape.config.ts", "export default { games: [{ module: 3 }] };");
  expect(coins.run("verify")).toMatchObject({ code: 2, err: expect.stringContaining("games[0].module") });
});

test("text from a file cannot steer the terminal or a pasted command", () => {
  const files = coinsFiles();
  const name = "fixtures/replays/a $(b).replay.json";
  const coins = project({ ...files, [name]: files[COINS_FIXTURE].replace('"win"', '"\\u001b[2J"') });
  const { out } = coins.run("verify", name);
  expect(out).not.toContain("\u001b");
  expect(out).toContain(`ticktape update '${name}'`);
});

test("every command has help, and bad usage exits with 2", () => {
  const empty = project();
  const names = [...empty.run("--help").out.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(names).toContain("verify");
  for (const name of names)
    expect(empty.run(name, "--help")).toMatchObject({ code: 0, out: expect.stringContaining(`ticktape ${name}`) });
  expect(empty.run("verify", "--nope").code).toBe(2);
  expect(empty.run("nope").code).toBe(2);
});

test("a pass says which config values are no longer the game's defaults", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", 'id: "coins",', 'id: "coins", config: { lives: field.i32.default(3) },');
  coins.run(
    "record",
    "--policy",
    "policies/win.ts",
    "--seed",
    "1",
    "--out",
    COINS_FIXTURE,
    "--force",
    "--config",
    '{"lives":3}',
  );
  coins.edit("game.ts", "default(3)", "default(5)");
  expect(coins.run("verify")).toMatchObject({ code: 0, out: expect.not.stringContaining("lives") });
  expect(coins.json("verify").results[0].overrides).toEqual([{ name: "lives", value: 3, default: 5 }]);
});

test("a crash's stack starts in the game, even if that has a src/core of its own", () => {
  const coins = project({
    ...coinsFiles(),
    "src/core/world/pay.ts": "export function pay(score) { score.points = 0.5; }",
  });
  coins.edit("game.ts", "score.points += coin.points", "pay(score)");
  coins.edit("game.ts", "export const WIDTH", 'import { pay } from "./src/core/world/pay.ts";\nexport const WIDTH');
  const frames = coins.run("verify").out.match(/^ +at .+:\d+:\d+\)?$/gm);
  expect(frames[0]).toContain("pay.ts:1");
  expect(frames.filter((frame) => !frame.includes(coins.dir))).toEqual([]);
});

test("a fixture of a game that is gone says what to do with it", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", 'id: "coins"', 'id: "dig"');
  expect(coins.run("verify")).toMatchObject({
    code: 2,
    out: expect.stringContaining('"coins", not "dig"; list that game in ticktape.config.ts, or delete the file'),
  });
});

test("a run that ends after its inputs says how far its events were counted", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "SPEED = 80", "SPEED = 79");
  const { out } = coins.run("verify");
  expect(out).toContain("the run still ends in a win");
  expect(out).toContain('the event "coin": was 5, now 3 by tick 711');
});
