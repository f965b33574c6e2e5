/** Compiled, never run: correct use needs no cast, and each marked mistake is a type error. */
import {
  action,
  type Context,
  component,
  createSim,
  defineGame,
  derived,
  every,
  field,
  type ReadonlyWorld,
  resource,
  type Sim,
  valuesOf,
  without,
} from "ticktape";

const Body = component("Body", { x: field.f64, mode: field.enum("idle", "run") });
const Tag = component("Tag");
const Jump = action.button("jump");
const Buy = action.intent("buy", { slot: field.i32 });
const config = { speed: field.f64.default(2) };

function move({ world, input, config: settings }: Context<typeof config>): void {
  world.each([Body, without(Tag)], (body, entity) => {
    body.x += settings.speed + entity + input.intents(Buy)[0].slot;
    // @ts-expect-error
    body.y = 1;
    // @ts-expect-error
    body.mode = "fly";
  });
  // @ts-expect-error
  world.spawn(Body({ z: 1 }));
  // @ts-expect-error
  input.axis(Jump);
  // @ts-expect-error
  input.held(Jump, settings.sped);
}

const game = defineGame({
  id: "typed",
  components: [Body, Tag],
  actions: [Jump, Buy],
  config,
  stages: { update: [move, every(2, move)] },
  debug: {
    poses: {
      place({ world, config: settings }, x: number, mode: "idle" | "run" = "idle") {
        world.spawn(Body({ x: x * settings.speed, mode }));
      },
    },
    readings: { bodies: ({ world }) => ({ count: world.count(Body) }) },
  },
});
export const none: null = createSim(defineGame({ id: "bare", stages: {} }), { seed: 1 }).debug;
defineGame({
  id: "writer",
  stages: {},
  // @ts-expect-error
  debug: { readings: { grow: ({ world }) => world.spawn() } },
});
const sim = createSim(game, { seed: 1, config: { speed: 3 } });
sim.debug.place(sim.debug.bodies().count, "run");
// @ts-expect-error
sim.debug.place("1");
// @ts-expect-error
sim.debug.plcae(1);
// @ts-expect-error
sim.debug.bodies().cuont;
// @ts-expect-error
sim.time.setScale(0);
sim.press("jump");
sim.dispatch("buy", { slot: sim.config.speed });
export const plain: Sim = sim;
plain.press("any name");
plain.dispatch("any name", { any: 1 });
// @ts-expect-error
sim.press("jmup");
// @ts-expect-error
sim.press("buy");
// @ts-expect-error
sim.dispatch("buy", { slto: 1 });
// @ts-expect-error
sim.dispatch("buy", { slot: "1" });
// @ts-expect-error
createSim(game, { seed: 1, config: { sped: 3 } });
// @ts-expect-error
sim.world.spawn();
sim.world.each([Body], (body) => {
  // @ts-expect-error
  body.x = 1;
});

defineGame({
  id: "renamed",
  version: 2,
  stages: {},
  migrations: {
    2(save) {
      for (const { components } of save.entities) {
        components.Health = { points: components.Hp.value * 10 };
        delete components.Hp;
      }
      save.rng.loot = save.rng.drops;
      // @ts-expect-error
      save.entites = [];
      return save;
    },
  },
});

const Terrain = resource("Terrain", { tiles: field.grid(field.enum("floor", "rock"), 8, 8) });
const Bag = component("Bag", {
  items: field.list(field.record({ id: field.string, count: field.i32, tags: field.list(field.string) })),
  counts: field.map(field.enum("iron", "gold"), field.i32),
});
const Total = derived("Total", [Bag], ({ world }) => world.entities([Bag]).length);

export function collect({ world }: Context, reader: ReadonlyWorld): number {
  const { tiles } = world.resource(Terrain);
  tiles.set(0, 0, tiles.get(1, 1));
  // @ts-expect-error
  tiles.set(0, 0, "lava");
  // @ts-expect-error
  reader.resource(Terrain).tiles.set(0, 0, "rock");
  world.spawn(Bag({ items: [{ id: "axe", tags: ["sharp"] }], counts: { iron: 1 } }));
  world.each([Bag], (bag) => {
    for (const item of bag.items) item.count += item.tags.push("seen") + (bag.counts.get("iron") ?? 0);
    bag.items.replace(bag.items.filter(({ count }) => count > 0));
    world.spawn(Bag(valuesOf(bag)), Bag(bag));
    // @ts-expect-error
    bag.items.push({ id: 1 });
    // @ts-expect-error
    bag.counts.set("tin", 1);
  });
  reader.each([Bag], (bag) => {
    // @ts-expect-error
    for (const item of bag.items) item.count = 0;
  });
  return world.derived(Total);
}
