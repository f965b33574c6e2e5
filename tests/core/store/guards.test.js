import { expect, test } from "bun:test";
import { createSim, valuesOf, without } from "ticktape";
import { Body, busy, errorOf, future, inTick, Link, Log, Tag } from "../games.js";

test("nothing changes the state from outside a tick", () => {
  let kept;
  const sim = inTick((context) => {
    kept = context;
    context.world.spawn(Body());
  });
  const { world } = sim;
  const before = sim.hash();
  for (const write of [
    () => world.spawn(),
    () => world.despawn(1),
    () => world.add(1, Tag()),
    () => world.remove(1, Body),
    () => world.columns([Body], () => {}),
    () => world.get(1, Body).x++,
    () => world.resource(Log).sum++,
    () => kept.rng.fork("hover").next(),
    () => kept.emit("late"),
    () => kept.end({ result: "win" }),
  ]) {
    expect(errorOf(write).code).toBe("read-only");
  }
  expect(() => world.resource(Log).data.push(1)).toThrow(TypeError);
  expect(sim.hash()).toBe(before);
});

test("a view refuses what its field cannot hold, and goes stale for good", () => {
  inTick(({ world }) => {
    const entity = world.spawn(Body({ n: 2 }), Link());
    const [body, link] = [world.get(entity, Body), world.get(entity, Link)];
    for (const [view, values] of [
      [body, { n: 0.5 }],
      [body, { n: 2 ** 31 }],
      [body, { x: "1" }],
      [link, { on: 1 }],
      [link, { mode: "fly" }],
      [link, { to: -1 }],
    ]) {
      expect(errorOf(() => Object.assign(view, values)).code).toBe("bad-value");
    }
    expect(valuesOf(body)).toEqual({ n: 2, x: 0 });
    expect(() => ({ ...body })).toThrow("valuesOf");
    expect(() => world.columns([Body], () => world.spawn())).toThrow("inside world.columns");
    world.remove(entity, Body);
    world.add(entity, Body());
    expect(errorOf(() => body.x).code).toBe("stale-view");
    expect(errorOf(() => Object.assign(body, { x: 1 }))?.code).toBe("stale-view");
  });
});

test("hashes are the same in Node with code generation refused", async () => {
  const build = await Bun.build({
    entrypoints: [Bun.resolveSync("./print-hashes.js", import.meta.dir)],
    target: "node",
  });
  const stdin = Buffer.from(await build.outputs[0].text());
  const child = Bun.spawnSync(["node", "--disallow-code-generation-from-strings", "--input-type=module"], {
    stdin,
    stderr: "inherit",
  });
  expect(JSON.parse(child.stdout.toString())).toEqual({
    refusal: "EvalError",
    hashes: future(createSim(busy, { seed: 5 }), 60),
  });
});

test("a repeated query notices a change to an excluded component alone", () => {
  inTick(({ world }) => {
    const entity = world.spawn(Body());
    const untagged = () => world.entities([Body, without(Tag)]);
    expect(untagged()).toEqual([entity]);
    world.add(entity, Tag());
    expect(untagged()).toEqual([]);
    world.remove(entity, Tag);
    expect(untagged()).toEqual([entity]);
  });
});

test.each(["each", "columns"])("world.%s refuses a callback that would finish after the tick", (method) => {
  inTick(({ world }) => {
    for (const visit of [async () => {}, function* () {}, async function* () {}]) {
      expect(() => world[method]([Body], visit)).toThrow(`world.${method} is async or a generator`);
    }
  });
});
