import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { quarryProject } from "../support/quarry-project.ts";
import { useAgents } from "./agent.ts";

const makeProject = useProjects();
const connect = useAgents();

test("an agent pages through collections, watches within them, and names entities in them", async () => {
  const { call, refusal } = await connect(await quarryProject(makeProject));
  await call("start", { seed: 1, config: { veins: [1], start: { id: "lamp" } } });
  await call("dispatch", { name: "order", payload: { crew: [{ who: "miner" }], pay: { miner: 2 } } });
  await call("step", { ticks: 4 });
  const browse = (path, rest) => call("browse", { path, ...rest });

  expect((await call("query")).items[0].components.Bag.items[0]).toEqual({ id: "lamp", count: 0 });
  expect(await browse("Stock.log", { offset: 10, limit: 2 })).toMatchObject({
    total: 300,
    items: [1010, 1011],
    nextOffset: 12,
  });
  expect((await browse("Stock.counts")).items).toEqual([["iron ore", 3]]);
  expect((await browse('Stock.counts["iron ore"]')).value).toBe(3);
  expect((await browse("Bag.items[1].count", { entity: "miner" })).value).toBe(77);
  expect(await browse("Terrain.tiles", { rect: { x: 63, y: 0, width: 9, height: 2 } })).toMatchObject({
    width: 64,
    rect: { width: 1 },
    items: [["rock"], ["ore"]],
  });
  await call("pose", { name: "$scene", args: [{ resources: { Stock: { owed: { miner: ["miner"] } } } }] });
  expect((await browse("Stock.owed.miner")).items).toEqual([1]);

  const changes = async (field) => (await call("watch", { fields: [{ field }] })).items;
  expect(await changes("Terrain.tiles[13,40]")).toMatchObject([
    { tick: 2, system: "dig", was: "rock", now: "floor", at: expect.stringMatching(/^game\.ts:\d+:\d+$/) },
  ]);
  expect(await changes("Terrain.tiles")).toHaveLength(5);
  const page = await call("watch", { fields: [{ field: "Terrain.tiles" }], from: 1, offset: 1, limit: 2 });
  expect(page).toMatchObject({ total: 4, nextOffset: 3, items: [{ tick: 2 }, { tick: 3 }] });

  expect(await refusal("browse", { path: "Terrain.tiles[3]" })).toContain("takes [x,y]");
  expect(await refusal("browse", { path: "Terrain.tiles[64,0]" })).toContain("there is nothing at");
  expect(await refusal("browse", { path: "Stock.log[1" })).toContain("cannot read [1");
  const { schema } = (await call("list_actions")).items.find(({ name }) => name === "Terrain");
  expect(schema.properties.tiles.items.items.enum).toEqual(["rock", "floor", "ore"]);
});
