import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createSim, diffSnapshots, restoreSim } from "ticktape";
import { script } from "../arbitraries.js";
import { Body, Buy, busy, errorOf, future, inTick, Jump, Log, Note, reload, simOf, Tag } from "../games.js";

/** Loads a save of `sim`, runs both on, and returns the payloads that both emitted. */
function afterLoad(sim, ticks = 2) {
  const loaded = reload(sim);
  sim.drainEvents();
  expect(future(loaded, ticks)).toEqual(future(sim, ticks));
  expect(loaded.events()).toEqual(sim.events());
  return loaded.events().map(({ payload }) => payload);
}

function afterFirstTick(first, later) {
  const sim = simOf((context) => (context.time.tick === 1 ? first(context) : context.emit("saw", later(context))));
  sim.step();
  return afterLoad(sim);
}

test("a forked stream carries on where it was", () => {
  const draw = ({ rng }) => rng.fork("a").fork("b").next();
  expect(new Set(afterFirstTick(draw, draw)).size).toBe(2);
});

test("a despawned newest entity is not given out again", () => {
  expect(
    afterFirstTick(
      ({ world }) => world.despawn(world.spawn()),
      ({ world }) => world.spawn(),
    ),
  ).toEqual([2, 3]);
});

test("a component removed and added again keeps the query order", () => {
  function first({ world }) {
    for (let n = 0; n < 3; n++) world.spawn(Tag());
    world.remove(1, Tag);
    world.add(1, Tag());
  }
  expect(afterFirstTick(first, ({ world }) => world.entities([Tag]).join())).toEqual(["1,2,3", "1,2,3"]);
});

test("json keys come in one order", () => {
  const first = ({ world }) => world.spawn(Note({ data: { b: 1, a: 2 } }));
  expect(afterFirstTick(first, ({ world }) => Object.keys(world.get(1, Note).data).join())).toEqual(["a,b", "a,b"]);
});

test.each([-0, 1 / 0, -1 / 0, Number.NaN, 5e-324])("%p and awkward text come back exactly", (x) => {
  const data = { ["__proto__"]: { x }, $: "NaN", $$: [x], "\udc00": 1 };
  const [seen] = afterFirstTick(
    ({ world }) => world.spawn(Body({ x }), Note({ text: "\ud800", data })),
    ({ world }) => [world.get(1, Body).x, world.get(1, Note)],
  );
  expect(seen).toEqual([x, { text: "\ud800", data }]);
  expect(Object.hasOwn(seen[1].data, "__proto__")).toBe(true);
});

test("a held button is still held, and not pressed anew", () => {
  const sim = simOf(({ input, emit }) => emit("saw", [input.held(Jump), input.pressed(Jump)]));
  sim.press("jump");
  sim.step();
  expect(afterLoad(sim, 1)).toEqual([[true, false]]);
});

test("pending input is applied once", () => {
  const sim = simOf(({ input, emit }) => emit("saw", input.intents(Buy).length + input.pressed(Jump)));
  sim.press("jump");
  sim.dispatch("buy");
  expect(afterLoad(sim)).toEqual([2, 0]);
});

test("a new process carries on without running setup", () => {
  const sim = createSim(busy, { seed: 3 });
  sim.press("jump");
  sim.step(20);
  const source = `import { restoreSim } from "ticktape"; import { busy, future } from "../games.js";
    console.log(JSON.stringify(future(restoreSim(busy, await Bun.stdin.json()).value, 30)));`;
  const stdin = Buffer.from(JSON.stringify(sim.snapshot()));
  const child = Bun.spawnSync([process.execPath, "-e", source], { cwd: import.meta.dir, stdin, stderr: "inherit" });
  expect(JSON.parse(child.stdout.toString())).toEqual(future(sim, 30));
});

test("a snapshot does not change as the sim runs on", () => {
  const sim = createSim(busy, { seed: 3 });
  sim.step(5);
  sim.press("jump");
  const snapshot = sim.snapshot();
  const before = JSON.stringify(snapshot);
  sim.release("jump");
  sim.step(30);
  expect(JSON.stringify(snapshot)).toBe(before);
});

const cycle = {};
cycle.self = cycle;
test.each([[new Map()], [new Set()], [new (class Sword {})()], [cycle], [undefined]])(
  "%p is refused by path",
  (bad) => {
    inTick(({ world }) => {
      const log = world.resource(Log);
      const error = errorOf(() => Object.assign(log, { data: { bag: [1, bad] } }));
      expect(error.message).toStartWith("Log.data.bag[1]");
      expect(log.data).toEqual([]);
    });
  },
);

test("a damaged save is refused whole, and the running sim is untouched", () => {
  const sim = createSim(busy, { seed: 3 });
  sim.step(5);
  const twin = sim.fork();
  const good = sim.snapshot();
  const cases = [
    [{ ...good, entities: [{ id: 1, components: { Ghost: {} } }] }, "Ghost"],
    [{ ...good, entities: good.entities.toReversed() }, "entities[1].id"],
    [{ ...good, nextEntity: 1 }, "nextEntity"],
    [{ ...good, tickRate: 30 }, "tick rate 30"],
    [JSON.stringify(good).slice(0, 99), "an object"],
    ...Object.keys(good).map((key) => [{ ...good, [key]: undefined }, ""]),
  ];
  for (const [save, words] of cases) {
    const { error } = restoreSim(busy, save);
    expect(error.code).toBe("bad-snapshot");
    expect(error.message).toContain(words);
  }
  expect(future(sim, 10)).toEqual(future(twin, 10));
});

test("a load, a fork and a rewind at any tick have the same future", async () => {
  function play(sim, ticks) {
    return ticks.flatMap((actions) => {
      const hash = future(sim, 1);
      for (const action of actions) sim.act(action);
      return hash;
    });
  }
  await fc.assert(
    fc.property(fc.nat(), script, fc.nat(19), (seed, ticks, cut) => {
      const sim = createSim(busy, { seed });
      play(sim, ticks.slice(0, cut));
      const [loaded, fork, checkpoint] = [reload(sim), sim.fork(), sim.checkpoint()];
      const expected = play(sim, ticks.slice(cut));
      const stranger = createSim(busy, { seed: 99 });
      stranger.step(3);
      for (const other of [sim, stranger]) other.rewind(checkpoint);
      for (const other of [loaded, fork, sim, stranger]) expect(play(other, ticks.slice(cut))).toEqual(expected);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test("diffSnapshots names fields, entities, streams and input", () => {
  const left = inTick(({ world }) => world.spawn(Body(), Note({ data: { cards: [1, Number.NaN] } }))).snapshot();
  const sim = simOf(({ world, rng }) => {
    world.spawn(Body({ x: -0 }), Note({ data: { cards: [2, Number.NaN] } }));
    world.spawn(Tag());
    rng.fork("waves").next();
  });
  sim.press("jump", 1);
  sim.step();
  expect(diffSnapshots(sim.snapshot(), reload(sim).snapshot())).toEqual([]);
  expect(diffSnapshots(left, sim.snapshot())).toEqual([
    { kind: "entity", entity: 1, path: "Body.x", expected: 0, actual: { $: "-0" } },
    { kind: "entity", entity: 1, path: "Note.data.cards[0]", expected: 1, actual: 2 },
    { kind: "entity", entity: 2, path: "", actual: { Tag: {} } },
    { kind: "rng", path: "waves", expected: 0, actual: 1 },
    { kind: "input", path: "jump of player 1", actual: "held" },
    { kind: "sim", path: "nextEntity", expected: 2, actual: 3 },
  ]);
});
