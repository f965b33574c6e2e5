import { expect, test } from "bun:test";
import { createSim, gridRows, restoreSim } from "ticktape";
import { honest, playOut } from "ticktape/bots";
import { createTestWorld } from "ticktape/testing";
import { cellsBetween } from "../../examples/colony/cells.ts";
import colony from "../../examples/colony/game.ts";
import { Bag, CAMP, Fog, Jobs, Orders, Position, Stock, Terrain } from "../../examples/colony/state.ts";

const TILES = { d: "dirt", ".": "floor", "#": "granite", i: "iron", g: "gold" };
/** The first cell east of the camp. */
const EAST = CAMP.x + CAMP.radius + 1;

/** A camp in solid dirt, with `seam` running east from its edge. */
function arrange(seam, config = {}) {
  const world = createTestWorld(colony, { seed: 1, config: { miners: 1, ...config } });
  const rows = gridRows(world.resource(Terrain).tiles).map((row, y) => row.map((_, x) => tileAt(x, y)));
  function tileAt(x, y) {
    if ((x - CAMP.x) ** 2 + (y - CAMP.y) ** 2 <= CAMP.radius * (CAMP.radius + 1)) return "floor";
    return (y === CAMP.y && TILES[seam[x - EAST]]) || "dirt";
  }
  world.setResource(Terrain, { tiles: rows });
  world.setResource(Fog, { lit: rows.map((row) => row.map((_, x) => x < EAST + 4)) });
  return world;
}

function mark(world, length, erase = false) {
  const cells = cellsBetween({ x: EAST, y: CAMP.y }, { x: EAST + length - 1, y: CAMP.y });
  world.dispatch("mark", { cells, erase });
}

const seamOf = (grid, length) => gridRows(grid)[CAMP.y].slice(EAST, EAST + length);

test("a miner tunnels to marked ore, carries it home and wins", () => {
  using world = arrange("diig", { quota: { iron: 2, gold: 1 } });
  mark(world, 4);
  world.stepUntil(() => world.resource(Stock).mined.gold === 1);
  const [[bag]] = world.query([Bag]);
  expect(bag.items).toEqual([
    { ore: "iron", count: 2 },
    { ore: "gold", count: 1 },
  ]);
  expect(world.resource(Stock).delivered).toEqual({});
  world.step(10);
  expect(world.resource(Stock).delivered).toEqual({ iron: 2, gold: 1 });
  expect(world.outcome).toEqual({ result: "win" });
});

test("a full bag goes home before the seam is finished", () => {
  using world = arrange("iiiii");
  mark(world, 5);
  world.stepUntil(() => world.resource(Stock).delivered.iron > 0);
  expect(world.resource(Stock)).toEqual({ mined: { iron: 3 }, delivered: { iron: 3 } });
  world.stepUntil(() => world.resource(Stock).delivered.iron === 5);
});

test("granite takes no mark in the light, and loses one when the light reaches it", () => {
  using world = arrange("dd#dd#");
  mark(world, 6);
  world.step();
  expect(seamOf(world.resource(Orders).marks, 6).slice(2)).toEqual(["none", "open", "open", "open"]);
  world.step(100);
  expect(seamOf(world.resource(Orders).marks, 6)).toEqual(["none", "none", "none", "open", "open", "none"]);
  expect(seamOf(world.resource(Terrain).tiles, 4)).toEqual(["floor", "floor", "granite", "dirt"]);
});

test("breaking into a cave lights all of it", () => {
  using world = arrange("d.........");
  mark(world, 1);
  expect(seamOf(world.resource(Fog).lit, 10)).toContain(false);
  world.stepUntil(() => seamOf(world.resource(Terrain).tiles, 1)[0] === "floor");
  expect(seamOf(world.resource(Fog).lit, 15)).toEqual([...Array(14).fill(true), false]);
});

test("erasing spares the cell that a miner has taken", () => {
  using world = arrange("dd");
  mark(world, 2);
  world.stepUntil(() => world.query([Jobs])[0][0].queue.length > 0);
  mark(world, 2, true);
  world.step(60);
  expect(seamOf(world.resource(Terrain).tiles, 2)).toEqual(["floor", "dirt"]);
});

test("idle miners who stand in one cell spread out", () => {
  using world = arrange("", { miners: 5 });
  for (const [, miner] of world.query([Position])) world.set(miner, Position, { x: CAMP.x, y: CAMP.y });
  world.step(40);
  expect(new Set(world.query([Position]).map(([{ x, y }]) => `${x},${y}`)).size).toBe(5);
});

test("with no orders the lamps go out", () => {
  using world = arrange("", { seconds: 2 });
  world.step(100);
  expect([world.tick, world.outcome]).toEqual([20, { result: "loss", cause: "the lamps went out" }]);
});

test("the bot wins on a map that the fixture does not have", () => {
  const sim = createSim(colony, { seed: 2, config: { miners: 40, quota: { iron: 12, gold: 1 } } });
  expect(playOut(sim, honest({ samples: 1 })).result).toBe("win");
});

test("what the bot imagines does not depend on what the fog hides", () => {
  function imagined(snapshot) {
    let hash = "";
    const begin = () => (turn) => {
      hash = turn.imagine().hash();
      return turn.choices[0];
    };
    playOut(restoreSim(colony, snapshot).value, { name: "watched", begin }, { maxDecisions: 1 });
    return hash;
  }
  const original = createSim(colony, { seed: 1, config: { miners: 1 } }).snapshot();
  const lit = gridRows(original.resources.Fog.lit);
  function gilded(inLight) {
    const tiles = gridRows(original.resources.Terrain.tiles).map((row, y) =>
      row.map((tile, x) => (tile === "dirt" && lit[y][x] === inLight ? "gold" : tile)),
    );
    return { ...original, resources: { ...original.resources, Terrain: { tiles } } };
  }
  expect(imagined(gilded(false))).toBe(imagined(original));
  expect(imagined(gilded(true))).not.toBe(imagined(original));
});
