import { expect, test } from "bun:test";
import { produce } from "immer";
import { World } from "miniplex";
import { action, createSim, defineGame, external, field } from "ticktape";
import { decodeSave, encodeSave, makeFixture, record, verifyReplay } from "ticktape/replay";

function sparksGame(gravity) {
  const Sparks = external("Sparks", {
    create: () => new World(),
    observe: (ecs) => ({ sparks: ecs.entities }),
  });
  function fly({ world, rng }) {
    const ecs = world.external(Sparks);
    ecs.add({ height: 0, speed: rng.int(1, 9) });
    for (const spark of ecs.with("speed")) {
      spark.height += spark.speed;
      spark.speed -= gravity;
      if (spark.height < 0) ecs.remove(spark);
    }
  }
  return defineGame({ id: "sparks", externals: [Sparks], stages: { update: [fly] } });
}

test("a game on miniplex replays, and a change to it is found by tick and path", () => {
  const sim = createSim(sparksGame(1), { seed: 1 });
  const recorder = record(sim);
  sim.step(100);
  const fixture = makeFixture(sim.game, recorder.finish());
  expect(verifyReplay(sim.game, fixture).status).toBe("passed");
  const changed = verifyReplay(sparksGame(2), fixture);
  expect(changed).toMatchObject({ status: "diverged", tick: 1 });
  expect(JSON.stringify(changed)).toMatch(/Sparks\.sparks\[\d+\]\.speed/);
});

const reduce = produce((shop, { item, price }) => {
  shop.coins -= price;
  shop.stock[item] = (shop.stock[item] ?? 0) + 1;
  // The order of the keys is state too.
  shop.shelf = Object.keys(shop.stock).join();
});

const Buy = action.intent("buy", { item: field.string });
const Store = external("Store", {
  create: () => ({ state: { coins: 100, stock: {}, shelf: "" } }),
  observe: ({ state }) => state,
  save: ({ state }) => state,
  load: (state) => ({ state }),
});

function trade({ world, input, rng }) {
  const store = world.external(Store);
  for (const { item } of input.intents(Buy)) store.state = reduce(store.state, { item, price: rng.int(1, 9) });
}

const shop = defineGame({ id: "shop", externals: [Store], actions: [Buy], stages: { update: [trade] } });

function buy(sim, ...items) {
  return items.map((item) => {
    sim.dispatch("buy", { item });
    sim.step();
    return sim.hash();
  });
}

test("an immer reducer has the same future after a load and after a rewind", () => {
  const sim = createSim(shop, { seed: 1 });
  buy(sim, "rope", "lamp");
  const [loaded, checkpoint] = [decodeSave(shop, encodeSave(sim)).value, sim.checkpoint()];
  const future = buy(sim, "axe", "rope");
  expect(buy(loaded, "axe", "rope")).toEqual(future);
  expect(loaded.world.external(Store).state).toMatchObject({ stock: { rope: 2 }, shelf: "rope,lamp,axe" });
  sim.rewind(checkpoint);
  expect(buy(sim, "axe", "rope")).toEqual(future);
});
