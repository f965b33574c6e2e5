import { expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { CLI, COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

/** Enough to keep a write going for some milliseconds. */
const BALLAST = 4e6;
const POLL_MS = 0.5;
const MOMENTS_MS = [0, 0, 0.2, 0.5, 1, 2, 4, 8, 16, 40];

function listingOf(file) {
  return `${readdirSync(dirname(file))} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`;
}

/** A timer is too coarse to land inside a write. On Windows any sleep is, so there it spins. */
function pause(ms) {
  const end = performance.now() + ms;
  if (process.platform === "win32") while (performance.now() < end) Bun.sleepSync(0);
  else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

async function killAfterFirstChange(coins, args, delayMs) {
  const file = coins.path(COINS_FIXTURE);
  const before = listingOf(file);
  const child = Bun.spawn([process.execPath, ...args], { cwd: coins.dir, env: coins.env, stdout: "ignore" });
  const deadline = performance.now() + 20_000;
  while (listingOf(file) === before && performance.now() < deadline) pause(POLL_MS);
  pause(delayMs);
  child.kill("SIGKILL");
  await child.exited;
  expect(listingOf(file)).not.toBe(before);
}

const SCENARIO = `
  import { createTestWorld } from "ticktape/testing";
  import game from "./game.ts";
  const world = createTestWorld(game, { seed: 2 });
  world.step(30);
  await world.saveReplay("${COINS_FIXTURE}", { overwrite: true });`;

test.each([
  ["update", [CLI, "update"]],
  ["saveReplay", ["scenario.ts"]],
])("%s, killed as it writes, leaves the old file or the new one", async (_, args) => {
  const coins = project({ ...coinsFiles(), "scenario.ts": SCENARIO });
  const old = coins.read(COINS_FIXTURE).replace('"recordedOn": "', `$&${"x".repeat(BALLAST)}`);
  coins.write(COINS_FIXTURE, old);
  coins.edit("game.ts", "points >= 50", "points >= 20");
  expect(Bun.spawnSync([process.execPath, ...args], { cwd: coins.dir, env: coins.env }).exitCode).toBe(0);
  const fresh = coins.read(COINS_FIXTURE);
  expect(fresh === old).toBe(false);

  for (const delayMs of MOMENTS_MS) {
    coins.write(COINS_FIXTURE, old);
    await killAfterFirstChange(coins, args, delayMs);
    expect([old, fresh].includes(coins.read(COINS_FIXTURE))).toBe(true);
  }
  // A leftover shows that a kill did land inside a write.
  expect(readdirSync(dirname(coins.path(COINS_FIXTURE))).length).toBeGreaterThan(1);
  expect(coins.json("verify").results.map(({ file }) => file)).toEqual([COINS_FIXTURE]);
});
