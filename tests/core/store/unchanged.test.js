/** A hash, a checkpoint and a rewind pass over a table that has not changed, so each must see every kind of change. */
import { expect, test } from "bun:test";
import { component, field, resource } from "ticktape";
import { playground } from "../collections/playground.js";
import { plainHash } from "../snapshot/plain-hash.js";

const Unit = component("Unit", { x: field.f64, name: field.string, bag: field.list(field.record({ n: field.i32 })) });
const Score = resource("Score", { points: field.i32 });

function start() {
  const made = playground({ components: [Unit], resources: [Score] });
  made.run(({ world }) => {
    for (let x = 0; x < 400; x++) world.spawn(...(x < 50 ? [Unit({ x, bag: [{ n: x }] })] : []));
  });
  return made;
}

/** Twice, as the cells of a table are kept from the second hash on. */
function settled(sim) {
  expect([sim.hash(), sim.hash()]).toEqual(Array(2).fill(plainHash(sim.snapshot(), sim.game)));
  return sim.snapshot();
}

function expectSeen(sim, change) {
  const [early, reused] = [sim.checkpoint(), sim.checkpoint()];
  const before = settled(sim);
  change();
  const after = settled(sim);
  expect({ ...after, tick: 0 }).not.toEqual({ ...before, tick: 0 });
  sim.checkpoint(reused);
  for (const each of [sim, sim.fork(), sim]) {
    each.rewind(early);
    expect(settled(each)).toEqual(before);
    each.rewind(reused);
    expect(settled(each)).toEqual(after);
  }
}

test.each(
  Object.entries({
    "a number": (world) => world.get(7, Unit).x++,
    "a string": (world) => Object.assign(world.get(7, Unit), { name: "Ada" }),
    "an item of a list": (world) => world.get(7, Unit).bag.at(0).n++,
    "a resource": (world) => world.resource(Score).points++,
    "a column": (world) => world.columns([Unit], ({ x }, rows) => x[rows[3]]++),
    "a component added": (world) => world.add(60, Unit()),
    "a component added again": (world) => world.add(7, Unit()),
    "a component removed": (world) => world.remove(7, Unit),
    "a despawn": (world) => world.despawn(7),
    "gaps closing": (world) => world.entities().map((id) => id > 50 && world.despawn(id)),
  }),
)("%s", (_, change) => {
  const { sim, run } = start();
  expectSeen(sim, () => run(({ world }) => change(world)));
});

test("a write to a column that the game has kept", () => {
  const { sim, run } = start();
  let kept;
  run(({ world }) =>
    world.columns([Unit], ({ x }) => {
      kept = x;
    }),
  );
  expectSeen(sim, () => run(() => kept[3]++));
});

test("a sim and its fork spawn and rewind without disturbing each other's entities", () => {
  const { sim, runOn } = start();
  const [fork, early] = [sim.fork(), sim.checkpoint()];
  runOn(sim, ({ world }) => [1, 2, 3].map((x) => world.spawn(Unit({ x }))));
  const [late, expected] = [sim.checkpoint(), sim.snapshot()];
  runOn(fork, ({ world }) => world.entities().map((id) => world.despawn(id) && id % 9 === 0 && world.spawn(Unit())));
  fork.rewind(early);
  runOn(fork, ({ world }) => world.spawn());
  expect(settled(sim)).toEqual(expected);
  fork.rewind(late);
  expect(settled(fork)).toEqual(expected);
});

test("a list of records is hashed whole, whichever of them change, and in each of two sims that share it", () => {
  const { sim, run, runOn } = start();
  const bagOf = (world) => world.get(7, Unit).bag;
  run(({ world }) => bagOf(world).push(...[1, 2, 3, 4, 5].map((n) => ({ n }))));
  for (const changed of [[0], [5], [1, 2, 4], [0, 1, 2, 3, 4, 5]]) {
    const fork = sim.fork();
    expectSeen(sim, () => run(({ world }) => changed.map((index) => bagOf(world).at(index).n++)));
    run(({ world }) => bagOf(world).at(3).n++);
    expectSeen(fork, () => runOn(fork, ({ world }) => bagOf(world).sort((a, b) => b.n - a.n)));
  }
  expectSeen(sim, () => run(({ world }) => bagOf(world).push(bagOf(world).shift())));
  expectSeen(sim, () => run(({ world }) => bagOf(world).pop()));
});
