import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { component, createSim, defineGame, field } from "ticktape";
import { anyAction, json, number, text } from "../arbitraries.js";
import { Body, busy, future, gameOf, inTick, Link, Log, Note, reload, Tag, throughFile } from "../games.js";
import { plainHash } from "./plain-hash.js";

const label = text.filter((value) => value !== "");
const entity = fc.record(
  {
    body: fc.record({ x: number, n: fc.integer() }).map(Body),
    note: fc.record({ text, data: json }).map(Note),
    link: fc.record({ to: fc.nat(), on: fc.boolean(), mode: fc.constantFrom("idle", "run", "hide") }).map(Link),
    tag: fc.constant(null).map(() => Tag()),
  },
  { requiredKeys: [] },
);
const plan = fc.record({
  seed: fc.nat(),
  entities: fc.array(entity, { maxLength: 90, size: "max" }),
  gone: fc.array(fc.nat(90)),
  draws: fc.array(label),
  input: fc.array(anyAction),
  data: json,
  level: fc.option(label),
  cause: fc.option(label),
});

test("the hash is the documented function of the JSON snapshot, and survives a file", async () => {
  await fc.assert(
    fc.property(plan, ({ seed, entities, gone, draws, input, data, level, cause }) => {
      function fill({ world, rng, end }) {
        for (const parts of entities) world.spawn(...Object.values(parts));
        for (const id of gone) world.despawn(id);
        for (const name of draws) rng.fork(name).next();
        world.resource(Log).data = data;
        if (cause) end({ result: "win", cause });
      }
      const extras = level ? { levels: { [level]: () => {} }, config: { rule: field.json(data) } } : {};
      const sim = createSim(gameOf({ ...extras, stages: { fill: [fill] } }), { seed });
      for (const action of input) sim.act(action);
      expect(sim.hash()).toBe(plainHash(throughFile(sim.snapshot())));
      sim.step();
      expect(sim.hash()).toBe(plainHash(throughFile(sim.snapshot())));
      expect(reload(sim).hash()).toBe(sim.hash());
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([0x7ff8000000000001n, 0xfff8000000000000n, 0x7ff0000000000001n])("NaN bits %p hash as any NaN", (bits) => {
  for (const count of [1, 300]) {
    const fill = (world, x) =>
      Array.from({ length: count }, (_, n) => world.spawn(Body({ x: n === count - 1 ? x : n })));
    const odd = inTick(({ world }) => {
      fill(world, 0);
      world.columns([Body], ({ x }, rows) => {
        new BigUint64Array(x.buffer, x.byteOffset)[rows[count - 1]] = bits;
      });
    });
    expect(odd.hash()).toBe(inTick(({ world }) => fill(world, Number.NaN)).hash());
    expect(odd.hash()).toBe(plainHash(odd.snapshot()));
  }
});

test("0 and -0 hash differently", () => {
  const [plus, minus] = [0, -0].map((x) => inTick(({ world }) => world.spawn(Body({ x }))).hash());
  expect(plus).not.toBe(minus);
});

test("declaration order, system names and unused components do not move the hash", () => {
  function hashOf(fields, list, name) {
    const Unit = component("Unit", fields);
    const { [name]: system } = { [name]: ({ world }) => world.spawn(Tag(), Unit({ a: 1, b: "x" })) };
    return future(
      createSim(defineGame({ id: name, components: list(Unit), stages: { [name]: [system] } }), { seed: 1 }),
      3,
    );
  }
  expect(hashOf({ a: field.f64, b: field.enum("x", "y") }, (Unit) => [Unit, Tag], "one")).toEqual(
    hashOf({ b: field.enum("y", "x"), a: field.i32 }, (Unit) => [Body, Tag, Unit], "two"),
  );
});

test("hash version 1 is pinned", () => {
  const sim = createSim(busy, { seed: 7 });
  sim.press("jump");
  sim.setPointer("aim", 3, -4, 1);
  sim.step(100);
  expect(sim.hash()).toBe(plainHash(sim.snapshot()));
  expect(sim.hash()).toMatchInlineSnapshot(`"8122bbffa3d5073a"`);
  expect(createSim(defineGame({ id: "empty", stages: {} }), { seed: 0 }).hash()).toMatchInlineSnapshot(
    `"0ebecf9a57a42b1e"`,
  );
});
