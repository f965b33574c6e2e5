import { describe, expect, test } from "bun:test";
import { createRng, createSim, restoreSim } from "ticktape";
import { BESTIARY } from "../../examples/arena/bestiary.ts";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import loss from "../../examples/arena/policies/loss.ts";
import win from "../../examples/arena/policies/win.ts";
import { Enemy, Player, PlayerShot, Position, Team, Upgrades, WaveTuning } from "../../examples/arena/state.ts";

const start = (config = {}) => createSim(arena, { seed: 1, config });
const payloads = (sim, type) => sim.events(type).map((event) => event.payload);
const ofSeat = (sim, seat, component) => sim.world.get(sim.world.entities([Player])[seat], component);

function play(sim, policy, ticks = 10_000, afterTick = () => {}) {
  const rng = createRng(1);
  for (let left = ticks; left > 0 && !sim.outcome; left--) {
    const { world, tick, level, config } = sim;
    for (const action of policy({ world, tick, level, config, rng }) ?? []) sim.act(action);
    sim.step();
    afterTick(sim);
  }
  return sim;
}

describe("endings", () => {
  test.each([1, 2])("%i player(s) can beat every level and every kind of enemy", (players) => {
    const sim = play(start({ players }), win);
    expect(sim.outcome).toEqual({ result: "win", phase: "keep, wave 2" });
    expect(payloads(sim, "cleared").map(({ level }) => level)).toEqual(["yard", "colonnade", "keep"]);
    expect(sim.events("time-stopped")).not.toBeEmpty();
    expect(sim.debug.team().score).toBe(payloads(sim, "kill").reduce((sum, { kind }) => sum + BESTIARY[kind].score, 0));
    expect(sim.tick / 60).toBeWithin(90, 120);
    expect(sim.world.count(Enemy)).toBe(0);
    expect(new Set(payloads(sim, "kill").map(({ kind }) => kind))).toEqual(
      new Set(["chaser", "shooter", "tank", "boss", "turret"]),
    );
    expect(new Set(payloads(sim, "pickup").map(({ seat }) => seat)).size).toBe(players);
  });

  test("a loss names what landed the last hit, and the wave", () => {
    const sim = play(start(), loss);
    const { cause, health } = payloads(sim, "hurt").at(-1);
    expect(health).toBe(0);
    expect(sim.outcome).toEqual({ result: "loss", cause, phase: `yard, wave ${sim.events("wave").length}` });
  });

  test("a config that makes no sense is refused", () => {
    expect(() => start({ players: 3 })).toThrow("config.players must be an integer from 1 to 2, got 3");
    expect(() => start({ waves: 0 })).toThrow("config.waves");
  });
});

describe("the shop", () => {
  test("refuses an upgrade without gold", () => {
    const sim = start();
    sim.dispatch("buy", { upgrade: "rapid" });
    sim.step();
    expect(payloads(sim, "refused")).toEqual([{ seat: 0, upgrade: "rapid", reason: "not enough gold" }]);
    expect(sim.world.resource(Upgrades).rapid).toBe(0);
    expect(sim.world.resource(Team).gold).toBe(0);
  });

  test("sells three of an upgrade at rising prices, and the gun shows it", () => {
    const sim = start();
    sim.debug.setGold(100);
    for (let order = 0; order < 4; order++) sim.dispatch("buy", { upgrade: "spread" });
    sim.press("fire");
    sim.release("fire");
    sim.step();
    expect(sim.world.resource(Team).gold).toBe(100 - 5 - 12 - 19);
    expect(payloads(sim, "refused")).toEqual([{ seat: 0, upgrade: "spread", reason: "sold out" }]);
    expect(sim.world.count(PlayerShot)).toBe(4);
  });
});

describe("two players", () => {
  test("each answers to their own actions", () => {
    const sim = start({ players: 2 });
    sim.setAxis("moveY", 1, 1);
    sim.step(30);
    expect(ofSeat(sim, 0, Position).y).toBe(320);
    expect(ofSeat(sim, 1, Position).y).toBeCloseTo(425);
  });

  test("the run outlives one of them, who returns with the next wave", () => {
    const sim = start({ players: 2 });
    sim.debug.setHealth(1);
    sim.debug.spawnEnemy("chaser", 330, 320);
    sim.step(89);
    expect(payloads(sim, "down")).toEqual([{ seat: 0, cause: "chaser" }]);
    expect(sim.world.count(Player)).toBe(1);
    sim.step();
    expect(sim.world.count(Player)).toBe(2);
  });
});

test("a dash outruns running, and cannot be repeated at once", () => {
  const sim = start();
  sim.setAxis("moveX", 1);
  for (let tap = 0; tap < 2; tap++) {
    sim.press("dash");
    sim.release("dash");
    sim.step(15);
  }
  expect(sim.events("dash")).toHaveLength(1);
  expect(ofSeat(sim, 0, Position).x).toBeCloseTo(480 + (10 * 640 + 20 * 210) / 60);
});

test("a run restored in mid-fight has the same future", () => {
  const sim = play(start({ players: 2 }), win, 1500);
  const futures = [restoreSim(arena, JSON.parse(JSON.stringify(sim.snapshot()))).value, sim].map((run) => {
    const hashes = [];
    play(run, win, 10_000, () => hashes.push(run.hash()));
    return hashes;
  });
  expect(futures[0].length).toBeGreaterThan(2000);
  expect(futures[0]).toEqual(futures[1]);
});

test("the marathon stays crowded, within bounds, for ten minutes", () => {
  const sim = play(start(MARATHON), keyboard, 3600);
  const alive = [];
  play(sim, keyboard, 32_400, () => alive.push(sim.world.count()));
  expect([sim.tick, sim.outcome]).toEqual([36_000, null]);
  expect(Math.min(...alive)).toBeGreaterThan(150);
  expect(Math.max(...alive)).toBeLessThan(1000);
  expect(sim.world.count(Enemy)).toBeLessThanOrEqual(sim.world.resource(WaveTuning).maxEnemies);
});
