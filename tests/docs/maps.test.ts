/** The recipes of docs/maps.md, as printed, on small maps in each editor's format. */
import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSim, defineGame, gridRows, scene } from "ticktape";
import { ROOT, useProjects } from "../support/project.ts";

const property = (name, type, value) => ({ name, type, value });
const GROUND = { name: "Ground", type: "tilelayer", width: 3, height: 2 };
const THINGS = {
  name: "Things",
  type: "objectgroup",
  offsetx: 1,
  objects: [
    {
      ...{ id: 4, type: "Door", x: 16, y: 0, width: 16, height: 32 },
      properties: [property("key", "object", 9), property("cost", "int", 3)],
    },
    { id: 5, class: "Door", x: 0, y: 0, width: 8, height: 8, properties: [property("key", "object", 0)] },
    { id: 9, type: "Key", x: 2.5, y: 4, width: 0, height: 0, point: true },
    { id: 10, type: "", x: 0, y: 0, width: 48, height: 32 },
  ],
};
const CAVE = {
  layers: [
    { name: "Sky", type: "imagelayer", image: "sky.png" },
    { ...GROUND, data: [1, 0, 0x80000002, 0x40000003, 0xe0000004, 5] },
    { name: "Inside", type: "group", offsetx: 100, offsety: 200, layers: [THINGS] },
  ],
};

const layer = (__identifier, __type, rest) => ({
  ...{ __identifier, __type, __cWid: 3, __cHei: 2, __gridSize: 16, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0 },
  ...{ intGridCsv: [], gridTiles: [], autoLayerTiles: [], entityInstances: [] },
  ...rest,
});
const entity = (__identifier, iid, px, __pivot, fields = {}) => ({
  ...{ __identifier, iid, px, __pivot, width: 16, height: 32 },
  fieldInstances: Object.entries(fields).map(([__identifier, __value]) => ({ __identifier, __value })),
});
const reference = (entityIid) => ({ entityIid, layerIid: "things", levelIid: "crypt", worldIid: "world" });
const worldOf = (...layerInstances) => ({
  levels: [
    { identifier: "Elsewhere", layerInstances: null },
    { identifier: "Crypt", layerInstances },
  ],
});
const WORLD = worldOf(
  layer("Things", "Entities", {
    __pxTotalOffsetX: 100,
    __pxTotalOffsetY: 200,
    entityInstances: [
      entity("Door", "a1", [24, 32], [0.5, 1], { key: reference("b2"), cost: null }),
      entity("Key", "b2", [32, 0], [0, 0]),
    ],
  }),
  layer("Ground", "Tiles", {
    gridTiles: [
      { px: [0, 0], t: 7, f: 0 },
      { px: [0, 0], t: 0, f: 0 },
      { px: [32, 0], t: 1, f: 1 },
      { px: [0, 16], t: 2, f: 2 },
      { px: [16, 16], t: 3, f: 3 },
    ],
  }),
  layer("Walls", "IntGrid", { intGridCsv: [1, 0, 2, 0, 0, 1] }),
  layer("Moss", "AutoLayer"),
);

const guide = readFileSync(join(ROOT, "docs/maps.md"), "utf8");
const project = useProjects()({
  ...Object.fromEntries([...guide.matchAll(/^```[jt]s\n\/\/ (\S+)\n(.*?)^```$/gms)].map((found) => found.slice(1))),
  "cave.json": JSON.stringify(CAVE),
  "world.json": JSON.stringify(WORLD),
});
const { default: game, Box, Door, Key, Terrain } = await import(project.path("game.js"));
const { fromTiled } = await import(project.path("tiled.ts"));
const { fromLdtk } = await import(project.path("ldtk.ts"));

function open(level) {
  const sim = createSim(game, { seed: 1, level });
  const { world } = sim;
  const read = (name, component) => JSON.parse(JSON.stringify(world.get(world.named(name), component)));
  return { world, read, ground: gridRows(sim.snapshot().resources.Terrain.Ground) };
}

test("the guide's game and recipes pass check", () => {
  expect(project.run("check", ".")).toMatchObject({ code: 0 });
});

describe("from Tiled", () => {
  test("a tile layer is a grid of the map's size, flips included", () => {
    expect(open("cave").ground).toEqual([
      [1, 0, 0x80000002],
      [0x40000003, 0xe0000004, 5],
    ]);
  });

  test("objects are entities, with their groups' offsets, their properties and their references", () => {
    const { world, read } = open("cave");
    expect(read("#4", Box)).toEqual({ x: 117, y: 200, width: 16, height: 32 });
    expect(read("#4", Door)).toEqual({ key: world.named("#9"), cost: 3 });
    expect(read("#5", Door)).toEqual({ key: 0, cost: 0 });
    expect([Box, Door, Key].map((component) => world.count(component))).toEqual([4, 2, 1]);
  });

  test.each([
    ["a missing layer", [], "0 layers named Ground"],
    ["two layers of one name", [GROUND, GROUND], "2 layers named Ground"],
    ["base64", [{ ...GROUND, encoding: "base64", data: "AQAAAA==" }], "in CSV format"],
    ["an infinite map", [{ ...GROUND, chunks: [] }], "a finite map"],
    ["a template", [{ name: "Ground", objects: [{ id: 2, template: "door.tx" }] }], "Detach templates"],
  ])("%s is refused", (_, layers, message) => {
    expect(() => fromTiled({ layers }, ["Ground"])).toThrow(message);
  });

  test("an object with no class keeps its properties", () => {
    const objects = [{ id: 2, type: "", x: 0, y: 0, properties: [property("cost", "int", 1)] }];
    const { entities } = fromTiled({ layers: [{ name: "All", objects }] }, ["All"]);
    expect(entities[0].components.Properties).toEqual({ cost: 1 });
  });

  test("a class that the game lacks is named", () => {
    const levels = { cave: scene("cave.json", fromTiled(CAVE, ["Things"])) };
    const definition = { id: "keyless", components: [Box, Door], resources: [Terrain], levels, stages: {} };
    expect(() => defineGame(definition)).toThrow(/cave\.json.*"Key"/);
  });
});

describe("from LDtk", () => {
  test("a Tiles layer is a grid of its top tiles, with flips as Tiled has them", () => {
    expect(open("crypt").ground).toEqual([
      [1, 0, 0x80000002],
      [0x40000003, 0xc0000004, 0],
    ]);
  });

  test("an IntGrid layer is a grid of its values", () => {
    expect(fromLdtk(WORLD, "Crypt", ["Walls"]).resources.Terrain.Walls).toEqual([
      [1, 0, 2],
      [0, 0, 1],
    ]);
  });

  test("entities are placed by pivot and offset, with their fields and their references", () => {
    const { world, read } = open("crypt");
    expect(read("a1", Box)).toEqual({ x: 116, y: 200, width: 16, height: 32 });
    expect(read("a1", Door)).toEqual({ key: world.named("b2"), cost: 0 });
    expect(world.has(world.named("b2"), Key)).toBe(true);
  });

  test("arrays keep their points, and name their references", () => {
    const guard = entity("Guard", "c3", [0, 0], [0, 0], { path: [{ cx: 1, cy: 2 }], wards: [reference("a1")] });
    const { entities } = fromLdtk(worldOf(layer("All", "Entities", { entityInstances: [guard] })), "Crypt", ["All"]);
    expect(entities[0].components.Guard).toEqual({ path: [{ cx: 1, cy: 2 }], wards: ["a1"] });
  });

  test.each([
    ["Attic", "Ground", "no level Attic"],
    ["Elsewhere", "Ground", "a separate file"],
    ["Crypt", "Roof", "no layer named Roof"],
    ["Crypt", "Moss", "an auto-layer"],
  ])("%s's %s is refused", (level, name, message) => {
    expect(() => fromLdtk(WORLD, level, [name])).toThrow(message);
  });
});
