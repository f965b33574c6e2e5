import { expect, test } from "bun:test";
import { action, component, defineGame, field, resource } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { fixtureOf } from "./skirmish.ts";

function mine({ count = "count", step = 1, column = 0, withNote, withoutId, dust, swapped, crossed, dropsAt } = {}) {
  const item = {
    ...(!withoutId && { id: field.string }),
    [count]: field.i32,
    owner: field.entity,
    ...(withNote && { note: field.i32 }),
  };
  const Bag = component("Bag", {
    items: field.list(field.record(item)),
    spares: field.list(field.i32),
    strength: field.i32,
  });
  const Dust = component("Dust");
  const Mine = resource("Mine", { tiles: field.grid(field.bool, 40, 40), shares: field.map(field.entity, field.i32) });
  const Pay = action.intent("pay", { to: field.list(field.entity) });
  function setup({ world }) {
    if (dust) world.spawn(Dust());
    const miners = [1, 2].map((strength) => world.spawn(Bag({ strength, spares: [1, 2] })));
    for (const [index, miner] of miners.entries()) {
      world.get(miner, Bag).items.push({ owner: miners[crossed ? 1 - index : index] });
      world.resource(Mine).shares.set(miner, swapped ? 1 - index : index);
    }
  }
  function dig({ world, time, input }) {
    world.resource(Mine).tiles.set(time.tick > 20 ? column : 0, time.tick, true);
    world.each([Bag], ({ items }) => void Object.assign(items.at(0), { [count]: time.tick * step }));
    world.each([Bag], ({ spares }) => void (time.tick === (dropsAt ?? 12) && spares.pop()));
    for (const { to } of input.intents(Pay)) world.get(to[0], Bag).strength += 10;
  }
  return defineGame({
    id: "mine",
    components: [Bag, ...(dust ? [Dust] : [])],
    resources: [Mine],
    actions: [Pay],
    setup,
    stages: { update: [dig] },
  });
}

const fixture = fixtureOf(mine(), (sim) => [sim.step(5), sim.dispatch("pay", { to: [2] }), sim.step(25)]);

test.each([
  [{ count: "amount" }, { renamed: [{ from: "Bag.items[].count", to: "Bag.items[].amount" }] }],
  [{ withNote: true }, { added: ["Bag.items[].note"] }],
  [{ withoutId: true }, { removed: ["Bag.items[].id"] }],
  [{ dust: true }, { added: ["Dust"] }],
])("%j plays the same", (edit, fields) => {
  const result = verifyReplay(mine(edit), fixture);
  expect(result).toMatchObject({ playsTheSame: true, fields });
});

test.each([
  [{ step: 2, dust: true }, ["Bag.items[].count"]],
  [{ column: 1, count: "amount" }, ["Mine.tiles"]],
  [{ dropsAt: 13, count: "amount" }, ["Bag.spares"]],
  [{ swapped: true }, []],
  [{ crossed: true, dust: true }, []],
])("%j does not", (edit, changed) => {
  expect(verifyReplay(mine(edit), fixture)).toMatchObject({ playsTheSame: false, fields: { changed } });
});
