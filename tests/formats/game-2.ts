/** The game that reads the files of replay format 2. It uses each collection, an external, and an entity given by number. */
import { action, component, defineGame, external, field, resource } from "ticktape";

export function vault({ count = "count", hasDust = false } = {}) {
  const Bag = component("Bag", {
    items: field.list(field.record({ id: field.string, [count]: field.i32, from: field.entity })),
  });
  const Dust = component("Dust");
  const Room = resource("Room", {
    tiles: field.grid(field.enum("floor", "rock"), 40, 20),
    heights: field.grid(field.f64, 20, 20),
    debts: field.map(field.entity, field.i32),
    labels: field.map(field.string, field.json(null)),
  });
  const Give = action.intent("give", { to: field.list(field.entity) });
  const Spring = external("Spring", {
    create: () => ({ at: Float32Array.of(1, -0), turns: { z: 1, a: 2 } }),
    observe: ({ at }) => ({ at }),
    save: (spring) => spring,
    load: (saved) => saved,
  });

  function setup({ world, rng }) {
    if (hasDust) world.spawn(Dust());
    for (const id of ["axe", "rope"]) world.spawn(Bag({ items: [{ id }] }));
    const [{ heights, labels }, noise] = [world.resource(Room), rng.fresh("heights")];
    heights.each((x, y) => heights.set(x, y, noise.int(0, 999) / 8));
    labels.set("$é", [Number.NaN]);
  }

  function play({ world, input, time, emit }) {
    const { tiles, debts } = world.resource(Room);
    const { at, turns } = world.external(Spring);
    tiles.set(time.tick % 40, time.tick % 20, "rock");
    at[0] += Object.values(turns)[0] / 3;
    for (const [to] of input.intents(Give).map((given) => given.to)) {
      world.get(to, Bag).items.push({ id: "gift", [count]: time.tick, from: to });
      debts.set(to, time.tick);
      emit("given", { to });
    }
  }

  return defineGame({
    id: "vault",
    components: [Bag, Dust],
    resources: [Room],
    externals: [Spring],
    actions: [Give],
    setup,
    stages: { update: [play] },
  });
}
