/** A game with every kind of collection, for the tools' tests. */
import { action, component, defineGame, field, resource } from "ticktape";

const SIZE = 64;
const item = field.record({ id: field.string, count: field.i32 });

export const Terrain = resource("Terrain", { tiles: field.grid(field.enum("rock", "floor", "ore"), SIZE, SIZE) });
export const Stock = resource("Stock", {
  counts: field.map(field.string, field.i32),
  owed: field.map(field.entity, field.list(field.entity)),
  log: field.list(field.i32),
});
export const Bag = component("Bag", { items: field.list(item) });
export const order = action.intent("order", {
  crew: field.list(field.record({ who: field.entity, job: field.enum("rest", "dig") })),
  pay: field.map(field.entity, field.i32),
  plan: field.grid(field.bool, 4, 3),
  want: item,
});

export default defineGame({
  id: "quarry",
  components: [Bag],
  resources: [Terrain, Stock],
  actions: [order],
  config: { veins: field.list(field.i32).default([3]), start: item },
  setup({ world, config }) {
    for (const y of config.veins) world.resource(Terrain).tiles.fill("ore", 0, y, SIZE, 2);
    world.setName(
      world.spawn(Bag({ items: [config.start, { id: "pick", count: 77 }, { id: "rope", count: 2 }] })),
      "miner",
    );
    world.resource(Stock).counts.set("iron ore", 3);
    world.resource(Stock).log.replace(Array.from({ length: 300 }, (_, index) => 1000 + index));
  },
  stages: {
    update: [
      function dig({ world, time }) {
        world.resource(Terrain).tiles.set((11 + time.tick) % SIZE, 40, "floor");
      },
    ],
  },
});
