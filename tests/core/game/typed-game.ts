/** Compiled, never run: correct use needs no cast, and each marked mistake is a type error. */
import { action, type Context, component, createSim, defineGame, every, field, type Sim, without } from "ticktape";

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
