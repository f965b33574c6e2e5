import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { component, createSim, defineGame, external, field, resource } from "ticktape";
import { record } from "ticktape/replay";
import { historyInSteps } from "../../src/replay/internal.ts";
import { allSteps } from "../../src/values/internal.ts";
import { located } from "../../tools/host/terminal/stack.ts";

const Body = component("Body", { x: field.f64, n: field.i32, mode: field.enum("idle", "run"), note: field.json(null) });
const Bag = component("Bag", { items: field.list(field.record({ id: field.string, count: field.i32 })) });
const Land = resource("Land", { tiles: field.grid(field.i32, 40, 40), owed: field.map(field.string, field.i32) });
const SOURCE = readFileSync(import.meta.path, "utf8").split("\n");

function gameOf(systems, rest = {}) {
  return defineGame({
    id: "history",
    components: [Body, Bag],
    resources: [Land],
    setup({ world }) {
      const hero = world.spawn(Body({ x: 1 }), Bag({ items: [{ id: "rope" }] }));
      world.setName(hero, "hero");
      world.spawn(Body({ x: 2 }));
    },
    stages: { update: systems },
    ...rest,
  });
}

function replayOf(game, ticks) {
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step(ticks);
  return recorder.finish();
}

/** Each write has the text of its line in place of a stack. */
function ask(game, ticks, subject, request = {}) {
  const asked = { subjects: [subject], keep: { first: 1e6 }, ...request };
  const history = allSteps(historyInSteps(game, replayOf(game, ticks), asked));
  const writes = history.writes.map((write) => {
    const { at, ...rest } = located(write);
    return { ...rest, line: at && SOURCE[at.split(":").at(-2) - 1].trim() };
  });
  return { ...history, writes };
}

const brief = ({ writes }) => writes.map(({ path, was, now, line }) => [path, was, now, line]);

test("each write to a field has its tick, system, values and line, and one that changes nothing is none", () => {
  function move({ world }) {
    world.each([Body], (body) => {
      body.x += 10;
      body.x += 0;
      body.x *= 2;
      body.n++;
    });
  }
  const { writes, total, divergedAt } = ask(gameOf([move]), 1, { path: "Body.x", entity: 2 });
  const common = { kind: "entity", entity: 2, path: "Body.x" };
  expect(writes).toEqual([
    { ...common, tick: 0, system: "setup", now: 2, line: "world.spawn(Body({ x: 2 }));" },
    { ...common, tick: 1, system: "move", was: 2, now: 12, line: "body.x += 10;" },
    { ...common, tick: 1, system: "move", was: 12, now: 24, line: "body.x *= 2;" },
  ]);
  expect([total, divergedAt]).toEqual([3, undefined]);
});

test("a name finds the writes from before it was given, to the despawn, and passes to the next who has it", () => {
  function respawn({ world }) {
    world.spawn(Body({ x: 50 }));
    world.despawn(world.named("hero"));
    const next = world.spawn(Body({ x: 7 }));
    world.setName(next, "hero");
  }
  const { writes } = ask(gameOf([respawn]), 1, { path: "Body.x", entity: "hero" });
  expect(writes.map(({ entity, was, now }) => [entity, was, now])).toEqual([
    [1, undefined, 1],
    [1, 1, undefined],
    [4, undefined, 7],
  ]);
  expect(writes[1].line).toBe('world.despawn(world.named("hero"));');
});

describe("collections", () => {
  function dig({ world }) {
    const { tiles, owed } = world.resource(Land);
    tiles.set(3, 30, 5);
    tiles.set(4, 30, 6);
    tiles.fill(9, 3, 29, 1, 2);
    owed.set("a b", 1);
    const { items } = world.get(1, Bag);
    items.push({ id: "lamp", count: 2 });
    items.at(1).count++;
    items.shift();
  }
  const inTick = (subject) => brief(ask(gameOf([dig]), 1, subject, { from: 1 }));

  test("a cell has only its own writes", () => {
    expect(inTick({ path: "Land.tiles[3,30]" })).toEqual([
      ["Land.tiles[3,30]", 0, 5, "tiles.set(3, 30, 5);"],
      ["Land.tiles[3,30]", 5, 9, "tiles.fill(9, 3, 29, 1, 2);"],
    ]);
  });

  test("a write to a watched collection is named by the smallest path that holds it", () => {
    const paths = inTick({ path: "Land" }).map(([path]) => path);
    expect(paths).toEqual(["Land.tiles[3,30]", "Land.tiles[4,30]", "Land.tiles", 'Land.owed["a b"]']);
    const [rope, lamp] = [
      { id: "rope", count: 0 },
      { id: "lamp", count: 3 },
    ];
    expect(inTick({ entity: 1 })).toEqual([
      ["Bag.items[1]", undefined, { id: "lamp", count: 2 }, 'items.push({ id: "lamp", count: 2 });'],
      ["Bag.items[1].count", 2, 3, "items.at(1).count++;"],
      ["Bag.items", [rope, lamp], [lamp], "items.shift();"],
    ]);
  });

  test("an index follows what moves into it", () => {
    expect(inTick({ path: "Bag.items[0].id" })).toEqual([["Bag.items[0].id", "rope", "lamp", "items.shift();"]]);
  });

  test("past ten thousand writes in a row to one collection, the rest are one, with no line", () => {
    function pile({ world }) {
      for (let count = 1; count <= 10_050; count++) world.resource(Land).owed.set("sum", count);
    }
    const { writes } = ask(gameOf([pile]), 1, { path: "Land.owed" }, { keep: { first: 0, last: 2 } });
    expect(writes.map(({ was, now, line }) => [was, now, line !== undefined])).toEqual([
      [9_999, 10_000, true],
      [10_000, 10_050, false],
    ]);
  });
});

test("a write to an array of columns has the line of the call, and one to a kept array has none", () => {
  let kept = [];
  function lend({ world }) {
    world.columns([Body], ({ x }, rows) => {
      x[rows[0]] = 3;
      world.get(1, Body).x = 4;
      x[rows[0]] = 5;
      kept = x;
    });
  }
  const later = () => void kept.fill(6);
  expect(brief(ask(gameOf([lend, later]), 1, { path: "Body.x", entity: 1 }, { from: 1 }))).toEqual([
    ["Body.x", 1, 3, "world.columns([Body], ({ x }, rows) => {"],
    ["Body.x", 3, 4, "world.get(1, Body).x = 4;"],
    ["Body.x", 4, 5, "world.columns([Body], ({ x }, rows) => {"],
    ["Body.x", 5, 6, undefined],
  ]);
});

test("a name follows writes to columns, also those to an entity that only then gets it", () => {
  function lend({ world }) {
    const heir = world.spawn(Body({ x: 10 }));
    world.columns([Body], ({ x }, rows) => rows.map((row) => x[row]++));
    world.despawn(world.named("hero"));
    world.setName(heir, "hero");
  }
  const { writes } = ask(gameOf([lend]), 1, { path: "Body.x", entity: "hero" }, { from: 1 });
  expect(writes.map(({ entity, was, now }) => [entity, was, now])).toEqual([
    [3, undefined, 10],
    [1, 1, 2],
    [3, 10, 11],
    [1, 2, undefined],
  ]);
});

test("a stream's history is its draws", () => {
  function roll({ rng }) {
    rng.next();
    rng.fork("loot").fork("chest").chance(0.5);
    rng.fresh("weather").next();
  }
  const draw = 'rng.fork("loot").fork("chest").chance(0.5);';
  expect(brief(ask(gameOf([roll]), 2, { path: "rng.loot.chest" }))).toEqual([
    ["loot/chest", 0, 1, draw],
    ["loot/chest", 1, 2, draw],
  ]);
  expect(ask(gameOf([roll]), 1, { path: "rng" }).writes.map(({ path }) => path)).toEqual(["", "loot/chest"]);
});

test("an external's changes have their system, and no line", () => {
  const Box = external("Box", { create: () => ({ spin: [0, 0] }), observe: (box) => box });
  const idle = () => {};
  const turn = ({ world }) => void world.external(Box).spin[1]++;
  const { writes } = ask(gameOf([idle, turn], { externals: [Box] }), 2, { path: "Box.spin" });
  expect(writes.map(({ tick, system, path, now, line }) => [tick, system, path, now, line])).toEqual([
    [0, "create Box", "Box.spin", [0, 0], undefined],
    [1, "turn", "Box.spin[1]", 1, undefined],
    [2, "turn", "Box.spin[1]", 2, undefined],
  ]);
});

test("an ending has its line, and all that a change of level does has the line that asked for it", () => {
  function leave({ changeLevel, end, time }) {
    if (time.tick === 1) changeLevel("b");
    else end({ result: "win" });
  }
  const game = gameOf([leave], { levels: { a() {}, b() {} } });
  const asked = 'if (time.tick === 1) changeLevel("b");';
  expect(brief(ask(game, 2, { path: "level" }))).toEqual([["level", "a", "b", asked]]);
  expect(brief(ask(game, 2, { path: "Body.x", entity: 1 })).at(-1)).toEqual(["Body.x", 1, undefined, asked]);
  expect(brief(ask(game, 2, { path: "outcome" }))).toEqual([
    ["outcome", null, { result: "win" }, 'else end({ result: "win" });'],
  ]);
});

test("the writes of a system that then throws are kept", () => {
  function count({ world }) {
    world.get(1, Body).n++;
  }
  function countAndThrow({ world }) {
    if (++world.get(1, Body).n === 2) throw new Error("two");
  }
  const request = { subjects: [{ path: "Body.n" }], from: 1, keep: { first: 9 } };
  const history = allSteps(historyInSteps(gameOf([countAndThrow]), replayOf(gameOf([count]), 5), request));
  expect(history.writes.map(({ tick, now }) => `${tick}: ${now}`)).toEqual(["1: 1", "2: 2"]);
  expect(history).toMatchObject({ to: 2, crash: { tick: 2, message: "two" } });
});

test("a range has its start, and a long list keeps its two ends and counts all", () => {
  const count = ({ world }) => void world.get(1, Body).n++;
  const subject = { path: "Body.n", entity: 1 };
  const nows = (keep) => ask(gameOf([count]), 30, subject, { from: 5, to: 20, keep }).writes.map(({ now }) => now);
  expect(nows({ first: 2, last: 3 })).toEqual([5, 6, 18, 19, 20]);
  expect(nows({ first: 14, last: 3 }).slice(12)).toEqual([17, 18, 19, 20]);
  expect(nows({ skip: 3, first: 2 })).toEqual([8, 9]);
  expect(ask(gameOf([count]), 30, subject, { from: 5, to: 20, keep: { first: 1 } })).toMatchObject({
    total: 16,
    start: [{ entity: 1, path: "Body.n", value: 4 }],
    divergedAt: undefined,
  });
});

test.each([
  [{ path: "Bdy.x" }, "the state has no path Bdy.x; the nearest: Body.x"],
  [{ path: "tiles" }, "the nearest: Land.tiles"],
  [{ path: "Bag.items[0].cuont" }, "the nearest: Bag.items[0].count"],
  [{ path: "rng.lot" }, "there is no rng.lot at any tick from 0 to 2; the nearest: rng.loot"],
  [{ path: "Land.tiles[40,3]" }, "the nearest: Land.tiles[39,39]"],
  [{ path: "Bag.items", entity: 2 }, "the nearest: entity 1 Bag.items"],
  [{ entity: "her0" }, "the nearest: entity hero"],
  [{ path: "Land.owed", entity: 1 }, "Land.owed is not in a component"],
])("%j is refused", (subject, words) => {
  expect(() => ask(gameOf([({ rng }) => void rng.fork("loot").next()]), 2, subject)).toThrow(words);
});

test("whatever a game does, a path's writes lead from each value that it had to the next, and no hash moves", () => {
  const OPERATIONS = [
    (world, _, n) => world.spawn(Body({ n }), ...(n % 9 === 0 ? [Bag()] : [])),
    (world) => Array.from({ length: 200 }, () => world.spawn()).map((entity) => world.despawn(entity)),
    (world, entity) => world.despawn(entity),
    (world, entity, n) => world.has(entity) && world.add(entity, Body({ x: n })),
    (world, entity) => world.remove(entity, Body),
    (world, entity, n) => Object.assign(world.get(entity, Body) ?? {}, { x: n / 3, mode: n % 2 ? "run" : "idle" }),
    (world, entity, n) => Object.assign(world.get(entity, Body) ?? {}, { note: { a: n % 3, b: [n % 2] } }),
    (world, _, n) => world.columns([Body], ({ x }, rows) => rows.map((row) => (x[row] += n))),
    (world, entity, n) => world.get(entity, Bag)?.items.splice(0, n % 2, { id: `${n}` }),
    (world, entity) => world.get(entity, Bag)?.items.sort((a, b) => a.id.length - b.id.length),
    (world, _, n) => world.resource(Land).tiles.fill(n, 0, 0, 1 + (n % 3), 1),
  ];
  const PATHS = {
    "Body.x": (world, entity) => world.get(entity, Body)?.x,
    "Body.mode": (world, entity) => world.get(entity, Body)?.mode,
    "Body.note.a": (world, entity) => world.get(entity, Body)?.note?.a,
    "Bag.items[0].id": (world, entity) => world.get(entity, Bag)?.items.at(0)?.id,
    "Land.tiles[1,0]": (world) => world.resource(Land).tiles.get(1, 0),
  };
  const operation = fc.tuple(fc.nat(OPERATIONS.length - 1), fc.nat(5), fc.nat(30));
  const script = fc.array(fc.array(operation, { maxLength: 6 }), { minLength: 6, maxLength: 6 });
  const holds = fc.property(script, fc.constantFrom(...Object.keys(PATHS)), (ticks, path) => {
    const expected = new Set();
    function play({ world, time }) {
      for (const [index, [which, nth, n]] of ticks[time.tick - 1].entries()) {
        const living = world.entities();
        const read = (entity) => PATHS[path](world, entity);
        const before = new Map([0, ...living].map((entity) => [entity, read(entity)]));
        OPERATIONS[which](world, living.at(nth % living.length) ?? 0, n);
        for (const entity of path.startsWith("Land") ? [0] : new Set([...living, ...world.entities()])) {
          const [was, now] = [before.get(entity), read(entity)];
          if (was !== now) expected.add(JSON.stringify([index, time.tick, entity, was, now]));
        }
      }
    }
    // So that every path is somewhere.
    const setup = ({ world }) => void world.spawn(Body({ note: { a: 0 } }), Bag({ items: [{}] }));
    const { writes, divergedAt } = ask(gameOf([play], { setup }), 6, { path }, { from: 1 });
    expect(writes.map(({ tick, entity = 0, was = null, now = null }) => [tick, entity, was, now])).toEqual(
      [...expected].map((text) => JSON.parse(text).slice(1)),
    );
    expect(divergedAt).toBeUndefined();
  });
  fc.assert(holds, { seed: 7, numRuns: 150 });
});
