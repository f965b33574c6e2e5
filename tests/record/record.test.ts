import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const OUT = "new/run.replay.json";
const RECORD = ["record", "--policy", "policies/win.ts", "--seed", "0", "--out", OUT];

test("it writes a replay that verifies", () => {
  const coins = project(coinsFiles());
  expect(coins.json(...RECORD)).toMatchObject({ code: 0, outcome: { result: "win" }, written: true });
  expect(coins.run("verify", OUT).code).toBe(0);
});

test("it replaces a file only when told to", () => {
  const coins = project({ ...coinsFiles(), [OUT]: "precious" });
  expect(coins.run(...RECORD).code).toBe(2);
  expect(coins.run(...RECORD, "--force").code).toBe(2);
  expect(coins.read(OUT)).toBe("precious");
  coins.write(OUT, coins.read(COINS_FIXTURE));
  expect(coins.run(...RECORD).err).toContain("pass --force");
  expect(coins.json(...RECORD, "--force", "--ticks", "30")).toMatchObject({ code: 0, ticks: 30, outcome: null });
});

test("a recording that does not replay is not written", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "function dropCoin", "let drops = 0;\nfunction dropCoin");
  coins.edit("game.ts", "int(0, WIDTH) }", "int(0, WIDTH), y: drops++ }");
  expect(coins.run(...RECORD)).toMatchObject({ code: 1, out: expect.stringContaining("diverged at tick 120") });
  expect(coins.has(OUT)).toBe(false);
});

test("a crash is written as a replay that reproduces it", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "points: 10 })", "points: 0.5 })");
  expect(coins.run(...RECORD).code).toBe(1);
  expect(coins.json("verify", OUT).results).toMatchObject([{ ok: false, tick: 120, system: "dropCoin" }]);
  coins.edit("game.ts", "points: 0.5 })", "points: 10 })");
  expect(coins.run("verify", OUT)).toMatchObject({ code: 0, out: expect.stringContaining("no longer crashes") });
});

test("a policy cannot write to the world", () => {
  const coins = project({ ...coinsFiles(), "policies/win.ts": "export default ({ world }) => { world.despawn(1); };" });
  expect(coins.run(...RECORD)).toMatchObject({
    code: 2,
    err: expect.stringContaining("the policy failed at tick 0: cannot despawn"),
  });
});

test.each(["-1", "1.5", "4294967296", "x"])("the seed %s is bad usage", (seed) => {
  expect(project(coinsFiles()).run(...RECORD, "--seed", seed, "--out", `${COINS_FIXTURE}2`).code).toBe(2);
});
