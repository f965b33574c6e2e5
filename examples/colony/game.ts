/** Mark rock for two hundred miners to dig, and bring in the quota of iron and gold before the lamps go out. */
import { defineGame, type ReadonlyWorld } from "ticktape";
import { bot } from "./bot.ts";
import { ALL_CELLS } from "./cells.ts";
import { dig, found, judge, takeJobs, takeOrders, unload, walk } from "./rules.ts";
import {
  BAG_SIZE,
  Bag,
  config,
  Fog,
  Jobs,
  loadOf,
  Mark,
  ORES,
  Orders,
  Position,
  Stock,
  Terrain,
  TICK_RATE,
} from "./state.ts";

function countMarks(world: ReadonlyWorld, mark: "open" | "taken"): number {
  const { marks } = world.resource(Orders);
  return ALL_CELLS.filter(({ x, y }) => marks.get(x, y) === mark).length;
}

function countMiners(world: ReadonlyWorld, kind: "dig" | "haul"): number {
  return world.entities([Jobs]).filter((miner) => world.get(miner, Jobs)?.queue.at(0)?.kind === kind).length;
}

export default defineGame({
  id: "colony",
  tickRate: TICK_RATE,
  config,
  components: [Position, Bag, Jobs],
  resources: [Terrain, Fog, Orders, Stock],
  actions: [Mark],
  setup: found,
  stages: { plan: [takeOrders, takeJobs], work: [walk, dig, unload], judge: [judge] },
  invariants: {
    "miners stand on lit floor"({ world }) {
      const [{ tiles }, { lit }] = [world.resource(Terrain), world.resource(Fog)];
      let holds = true;
      world.each([Position], ({ x, y }) => {
        holds &&= tiles.get(x, y) === "floor" && lit.get(x, y);
      });
      return holds;
    },
    "no bag is overfull": ({ world }) =>
      world.entities([Bag]).every((miner) => loadOf(world.get(miner, Bag)?.items ?? []) <= BAG_SIZE),
    "mined ore is in a bag or delivered"({ world }) {
      const { mined, delivered } = world.resource(Stock);
      const carried = { iron: 0, gold: 0 };
      world.each([Bag], ({ items }) => {
        for (const { ore, count } of items) carried[ore] += count;
      });
      return ORES.every((ore) => (mined.get(ore) ?? 0) === carried[ore] + (delivered.get(ore) ?? 0));
    },
    "there is one job for each taken mark"({ world }) {
      let jobs = 0;
      world.each([Jobs], ({ queue }) => {
        for (const { kind } of queue) if (kind === "dig") jobs++;
      });
      return jobs === countMarks(world, "taken");
    },
  },
  diagnostics: {
    "open marks": ({ world }) => countMarks(world, "open"),
    digging: ({ world }) => countMiners(world, "dig"),
    hauling: ({ world }) => countMiners(world, "haul"),
  },
  bot,
});
