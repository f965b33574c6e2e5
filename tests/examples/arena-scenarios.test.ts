/** The arena's rules as scenarios: arrange with poses, act as a player would, and let the ticks decide. */
import { expect, test } from "bun:test";
import { restoreSim } from "ticktape";
import { decodeReplay, encodeReplay, verifyReplay } from "ticktape/replay";
import { createTestWorld } from "ticktape/testing";
import { EXPLOSION } from "../../examples/arena/animations.ts";
import { BESTIARY } from "../../examples/arena/bestiary.ts";
import arena from "../../examples/arena/game.ts";
import { Enemy, Explosion, PlayerShot, Position } from "../../examples/arena/state.ts";
import { TIME_STOP_TICKS } from "../../examples/arena/systems/time-stop.ts";

const open = (level = "yard") => createTestWorld(arena, { seed: 1, level });

function fireAt(world, x, y) {
  world.setPointer("aim", x, y);
  world.press("fire");
}

function takeHourglass(world) {
  const { x, y } = world.get("hourglass", Position);
  world.debug.placePlayer(x, y);
  return world.stepUntil("time-stopped");
}

test("a kill scores, and leaves an explosion that plays once", () => {
  const world = open();
  world.debug.spawnEnemy("chaser", 560, 320);
  fireAt(world, 560, 320);
  world.stepUntil("kill");
  expect(world.debug.team().score).toBe(10);
  expect(world.stepUntil(() => world.count(Explosion) === 0)).toBe(EXPLOSION.length);
});

test("the last hit loses the run, and names its cause", () => {
  const world = open();
  world.debug.setHealth(1);
  world.debug.spawnEnemy("tank", 500, 320);
  world.stepUntil("down");
  expect(world.outcome).toMatchObject({ result: "loss", cause: "tank" });
});

test("a pillar stops a player and their shots", () => {
  const world = open("colonnade");
  const pillar = world.get("north-middle-pillar", Position);
  world.setAxis("moveY", -1);
  fireAt(world, pillar.x, 0);
  world.step(60);
  expect(world.debug.player()).toMatchObject({ x: pillar.x, y: pillar.y + 44 });
  expect(world.query([Position, PlayerShot]).filter(([{ y }]) => y < pillar.y)).toEqual([]);
});

test("the keep is not won while its turrets stand", () => {
  const world = open("keep");
  world.debug.skipWaves();
  expect(world.stepUntil("hurt").payload.cause).toBe("turret");
  expect(world.events("cleared")).toEqual([]);
  const { health, radius } = BESTIARY.turret;
  expect(world.query([Enemy]).map(([turret]) => turret)).toEqual(Array(4).fill({ kind: "turret", health, radius }));
});

test("a time-stop holds enemies still while the player runs, until its timer ends it", () => {
  const world = open("colonnade");
  world.debug.spawnEnemy("chaser", 100, 500);
  const stopped = takeHourglass(world);
  const enemies = world.debug.enemies();
  world.setAxis("moveX", 1);
  world.step(60);
  expect(world.debug.player().x).toBeCloseTo(110 + 210);
  expect(world.debug.enemies()).toEqual(enemies);
  expect(world.diagnostics()["time-stop ticks"]).toBe(TIME_STOP_TICKS - 60);
  expect(world.stepUntil("time-resumed").tick).toBe(stopped.tick + TIME_STOP_TICKS);
  world.step();
  expect(world.debug.enemies()).not.toEqual(enemies);
});

test("a frozen enemy can be shot, and flashes", () => {
  const world = open("colonnade");
  takeHourglass(world);
  world.debug.spawnEnemy("tank", 330, 320);
  fireAt(world, 330, 320);
  world.stepUntil(() => world.debug.enemies()[0].frames.flash === 2, { maxTicks: 40 });
  expect(world.debug.enemies()).toMatchObject([{ x: 330, health: 22, frames: { walk: 0 } }]);
});

test("the walk cycle starts with the first step and ends with the last", () => {
  const world = open();
  world.step(20);
  world.setAxis("moveX", 1);
  world.step(7);
  expect(world.debug.player().frames.walk).toBe(0);
  world.step();
  expect(world.debug.player().frames.walk).toBe(1);
  world.setAxis("moveX", 0);
  world.step();
  expect(world.debug.player().frames.walk).toBeNull();
});

test("the next level keeps gold and upgrades, and heals", () => {
  const world = open();
  world.debug.setGold(20);
  world.debug.setHealth(2);
  world.dispatch("buy", { upgrade: "rapid" });
  world.debug.skipWaves();
  world.stepUntil(() => world.level === "colonnade");
  expect(world.debug.team()).toMatchObject({ gold: 15, rapid: 1 });
  expect(world.debug.player().health).toBe(6);
});

test("a save made in a time-stop crosses into the next level as the run does", () => {
  const world = open("colonnade");
  world.debug.skipWaves();
  takeHourglass(world);
  const loaded = restoreSim(arena, JSON.parse(JSON.stringify(world.snapshot()))).value;
  world.step(400);
  loaded.step(400);
  expect([loaded.level, loaded.time.scale, loaded.hash()]).toEqual(["keep", 1, world.hash()]);
});

test("a posed scenario replays across a change of level", () => {
  const world = open();
  world.debug.skipWaves();
  world.stepUntil(() => world.level === "colonnade");
  takeHourglass(world);
  const replay = decodeReplay(encodeReplay(world.replay())).value;
  expect(verifyReplay(arena, replay)).toMatchObject({ ok: true, ticks: world.tick });
});

test("the second stick aims and fires", () => {
  const world = open();
  world.setAxis("shootY", -1);
  world.step(3);
  const [[shot]] = world.query([Position, PlayerShot]);
  expect(shot.x).toBeCloseTo(480);
  expect(shot.y).toBeLessThan(310);
});
