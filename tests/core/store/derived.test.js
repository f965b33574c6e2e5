import { expect, test } from "bun:test";
import { component, createSim, defineGame, derived, field, resource, restoreSim, without } from "ticktape";
import { playground } from "../collections/playground.js";

const Position = component("Position", { x: field.f64 });
const Other = component("Other", { y: field.f64 });
const Terrain = resource("Terrain", { tiles: field.grid(field.i32, 4, 4), level: field.i32 });
const DECLARED = { components: [Position, Other], resources: [Terrain] };

const Places = derived(
  "Places",
  [Position],
  ({ world }) => new Map(world.entities([Position]).map((entity) => [entity, [world.get(entity, Position).x]])),
);
const Summary = derived("Summary", [Places, Terrain], ({ world }) => {
  const { tiles, level } = world.resource(Terrain);
  return [[...world.derived(Places)].join(), tiles.get(1, 1), level];
});

test.each([
  [true, (world) => world.get(1, Position).x++],
  [true, (world) => world.columns([Position], ({ x }, rows) => x[rows[0]]++)],
  [true, (world) => world.add(1, Position({ x: 9 }))],
  [true, (world) => world.spawn(Position())],
  [true, (world) => world.despawn(1)],
  [true, (world) => world.resource(Terrain).level++],
  [true, (world) => world.resource(Terrain).tiles.set(1, 1, 8)],
  [false, (world) => world.get(1, Other).y++],
  [false, (world) => world.spawn(Other())],
  [false, (world) => Object.assign(world.get(1, Position), { x: 0 })],
])("is it built again? %p, after %s", (isBuiltAgain, change) => {
  playground(DECLARED).run(({ world }) => {
    world.spawn(Position(), Other());
    world.resource(Terrain).tiles.set(1, 1, 7);
    const before = world.derived(Summary);
    change(world);
    expect(world.derived(Summary) !== before).toBe(isBuiltAgain);
  });
});

test("a write through columns is seen before the callback returns", () => {
  playground(DECLARED).run(({ world }) => {
    world.spawn(Position());
    world.columns([Position], ({ x }) => {
      for (const value of [1, 2]) {
        x[0] = value;
        expect(world.derived(Places).get(1)).toEqual([value]);
      }
    });
  });
});

test.each([
  [(world) => world.count(Other), "reads Other, which is not among its sources"],
  [(world) => world.entities([Position, without(Other)]), "reads Other"],
  [(world) => world.resource(Terrain), "reads Terrain"],
  [(world) => world.derived(Places), "reads Places"],
  [(world) => world.has(1), "reads whether an entity exists"],
  [(world) => world.entities(), "must ask for one of its sources"],
  [(world) => world.count([without(Position)]), "must ask for one of its sources"],
  [(world) => world.get(1, Position).x++, "cannot write Position.x"],
  [(world) => [world.get(1, Position)], "holds a view"],
])("a builder that does %s is refused", (build, message) => {
  const Bad = derived("Bad", [Position], ({ world }) => build(world));
  const { run } = playground(DECLARED);
  expect(() => run(({ world }) => [world.spawn(Position()), world.derived(Bad)])).toThrow(message);
});

test("a value cannot be changed, and what a reader does to a typed array reaches no system", () => {
  const Field = derived("Field", [Position], () => new Int32Array(1));
  const { sim, run } = playground(DECLARED);
  const places = run(({ world }) => [world.spawn(Position()), world.derived(Field), world.derived(Places)].at(-1));
  expect(() => places.clear()).toThrow("Places cannot be changed");
  expect(() => places.get(1).push(0)).toThrow(TypeError);
  sim.world.derived(Field)[0] = 5;
  expect(run(({ world }) => world.derived(Field)[0])).toBe(0);
});

test("a date and an instance with no methods are locked, with all that they hold", () => {
  class Flags {
    isFirst = true;
    seen = [];
  }
  const Held = derived("Held", [], () => ({ flags: new (class extends Flags {})(), day: new Date(0) }));
  const { flags, day } = playground(DECLARED).run(({ world }) => world.derived(Held));
  expect(() => Object.assign(flags, { isFirst: false })).toThrow(TypeError);
  expect(() => flags.seen.push(1)).toThrow(TypeError);
  expect(() => day.setUTCFullYear(2000)).toThrow("Held cannot be changed");
  expect(day.getTime()).toBe(0);
});

test("an instance whose own code may need to write to it is left open", () => {
  class Finder {
    open = [];
    find() {
      this.open.length = 0;
      return this.open.push(1);
    }
  }
  class Bound {
    steps = 0;
    find = () => ++this.steps;
  }
  function OldNode() {}
  const Tools = derived("Tools", [], () => [new (class extends Finder {})(), new Bound(), new OldNode()]);
  const [finder, bound, node] = playground(DECLARED).run(({ world }) => world.derived(Tools));
  expect([finder.find(), bound.find(), Object.isFrozen(node)]).toEqual([1, 1, false]);
});

test("a load or a rewind at any tick never changes what a system gets", () => {
  function stir({ world, rng, emit }) {
    const all = world.entities([Position]);
    if (rng.chance(0.3)) world.spawn(Position({ x: rng.int(0, 1) }));
    if (rng.chance(0.2) && all.length > 0) world.despawn(rng.pick(all));
    if (rng.chance(0.3)) world.each([Position], (position) => void Object.assign(position, { x: rng.int(0, 1) }));
    if (rng.chance(0.3)) world.resource(Terrain).tiles.set(1, 1, rng.int(0, 2));
    if (rng.chance(0.2)) world.resource(Terrain).level++;
    if (rng.chance(0.7)) emit("got", world.derived(Summary));
  }
  const game = defineGame({ id: "stirred", ...DECLARED, stages: { update: [stir] } });
  const sim = createSim(game, { seed: 3 });
  const saves = Array.from({ length: 40 }, () => [sim.snapshot(), sim.checkpoint(), sim.step()]);
  const expected = sim.events();
  for (const [tick, [snapshot, checkpoint]] of saves.entries()) {
    sim.rewind(checkpoint);
    for (const resumed of [sim, restoreSim(game, snapshot).value]) {
      resumed.step(Math.min(3, 40 - tick));
      expect(resumed.events({ from: tick + 1 })).toEqual(
        expected.filter((event) => event.tick > tick && event.tick <= tick + 3),
      );
    }
  }
});
