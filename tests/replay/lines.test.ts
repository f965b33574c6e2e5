import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { component, createSim, defineGame, derived, field, resource } from "ticktape";
import { record } from "ticktape/replay";
import { checkInputs, Playback, partingAt, TracedPlayback, watchingWrites } from "../../src/replay/internal.ts";
import { withLines } from "../../tools/host/lines/fault-lines.ts";
import { withLine } from "../../tools/host/lines/parting-line.ts";

const Body = component("Body", { x: field.f64, n: field.i32 });
const Mark = component("Mark");
const Land = resource("Land", { tiles: field.grid(field.i32, 4, 4), heat: field.f64 });
const SOURCE = readFileSync(import.meta.path, "utf8").split("\n");
const textAt = (at) => at && SOURCE[at.split(":").at(-2) - 1].trim();

function inputsOf(systems, rest = {}) {
  const game = defineGame({
    id: "lines",
    components: [Body, Mark],
    resources: [Land],
    setup({ world }) {
      world.spawn(Body({ x: 1 }));
      world.spawn(Body({ x: 2 }));
    },
    stages: { update: systems },
    ...rest,
  });
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step(3);
  return checkInputs(game, recorder.finish()).value;
}

describe("where two runs part", () => {
  /** `run` is told whether it is the newer code. The result is the text of the line that is blamed. */
  function blamed(run, alter = (trace) => trace) {
    const [was, now] = [false, true].map((isNew) => {
      const rule = (context) => run(isNew, context.world.get(1, Body), context);
      return new TracedPlayback(inputsOf([rule]), watchingWrites(1)).finish().trace;
    });
    const { at, expectedAt } = withLine(partingAt(1, was, alter(now)), { isSameCode: true });
    return expectedAt ? { missing: textAt(expectedAt) } : textAt(at);
  }

  test("it is the first write that differs, and not the last", () => {
    function run(isNew, body) {
      body.x += 1;
      body.x *= isNew ? 3 : 2;
      body.x -= 10;
    }
    expect(blamed(run)).toBe("body.x *= isNew ? 3 : 2;");
  });

  test("a difference that was overwritten is not the cause", () => {
    function run(isNew, body) {
      body.x = isNew ? 8 : 9;
      body.x = 0;
      body.x += isNew ? 5 : 6;
    }
    expect(blamed(run)).toBe("body.x += isNew ? 5 : 6;");
  });

  test("of two fields that differ, it is the one that was written first", () => {
    function run(isNew, body) {
      body.x = isNew ? 8 : 9;
      body.n = body.x;
    }
    expect(blamed(run)).toBe("body.x = isNew ? 8 : 9;");
  });

  test("an extra step of a counter or a stream is found by its line, as the values agree", () => {
    function count(isNew, body) {
      if (isNew) body.n++;
      body.n += 1;
    }
    function draw(isNew, _, { rng }) {
      if (isNew) rng.int(0, 9);
      rng.int(0, 5);
    }
    expect([blamed(count), blamed(draw)]).toEqual(["if (isNew) body.n++;", "if (isNew) rng.int(0, 9);"]);
  });

  test("a write that is gone is given as the older code's, also if the system now changes nothing", () => {
    function first(isNew, body) {
      if (!isNew) body.n++;
      body.n += 1;
    }
    function undo(isNew, body) {
      body.n = 4;
      if (!isNew) body.n = 0;
    }
    function only(isNew, _, { world }) {
      if (!isNew) world.despawn(2);
    }
    expect([first, undo, only].map((run) => blamed(run).missing)).toEqual([
      "if (!isNew) body.n++;",
      "if (!isNew) body.n = 0;",
      "if (!isNew) world.despawn(2);",
    ]);
  });

  test("a spawn counts as a write only to the fields that differ", () => {
    function run(isNew, _, { world }) {
      const born = world.get(world.spawn(Body({ x: 1, n: isNew ? 1 : 2 })), Body);
      born.n = 0;
      born.x += isNew ? 1 : 2;
    }
    expect(blamed(run)).toBe("born.x += isNew ? 1 : 2;");
  });

  test("a cell is told from its neighbour", () => {
    function run(isNew, _, { world }) {
      world.resource(Land).tiles.set(1, 1, 7);
      world.resource(Land).tiles.set(1, 2, isNew ? 1 : 2);
    }
    expect(blamed(run)).toContain("set(1, 2,");
  });

  test("a run with no usable stacks borrows the other's line, unless it wrote more often", () => {
    const bare = (trace) => ({ ...trace, writes: trace.writes.map((system) => ({ ...system, stacks: [] })) });
    function same(isNew, body) {
      body.x += 1;
      body.x *= isNew ? 3 : 2;
    }
    function more(isNew, body) {
      if (isNew) body.n++;
      body.n += 1;
    }
    expect([blamed(same, bare), blamed(more, bare)]).toEqual(["body.x *= isNew ? 3 : 2;", undefined]);
  });

  test("a write beyond those that are kept has no line", () => {
    function run(isNew, body) {
      if (isNew) for (const x of [5, 1]) body.x = x;
      for (let count = 0; count < 10_000; count++) body.n++;
      body.n += isNew ? 1 : 2;
    }
    expect(blamed(run)).toBeUndefined();
  });

  test("a crowded system does not cost the next one its writes", () => {
    function crowd({ world }) {
      for (let count = 0; count < 10_010; count++) world.get(1, Body).n++;
    }
    function after({ world }) {
      world.get(2, Body).x = 7;
    }
    const { writes } = new TracedPlayback(inputsOf([crowd, after]), watchingWrites(1)).finish().trace;
    expect(writes.map(({ isCut, writes }) => [isCut, writes.length])).toEqual([
      [true, 10_000],
      [undefined, 1],
    ]);
  });
});

describe("a fault", () => {
  function explained(systems, holds) {
    const inputs = inputsOf(systems, holds && { invariants: { holds } });
    const [fault] = new Playback(inputs, { health: "exact" }).finish().faults;
    return withLines(fault, inputs);
  }

  test("a NaN has the write that made it, and not one that spread it or was mended", () => {
    function spoil({ world, time }) {
      if (time.tick !== 2) return;
      world.get(2, Body).x = Number.NaN;
      world.get(2, Body).x = 0;
      world.resource(Land).heat = 0 / 0;
      world.get(1, Body).x = world.resource(Land).heat;
    }
    const { path, written, at } = explained([spoil]);
    expect([path, written.path, textAt(at)]).toEqual(["Body.x", "Land.heat", "world.resource(Land).heat = 0 / 0;"]);
  });

  test("an invariant has the last system to break it, and the writes to what it read, the breaking one first", () => {
    const set = (x) => (context) => {
      context.world.get(1, Body).x = x;
    };
    function rise({ world }) {
      world.get(1, Body).x = 2;
      world.get(1, Body).n++;
      world.get(2, Body).x = 50;
      world.get(1, Body).x = 20;
    }
    const systems = Object.entries({ lapse: set(99), mend: set(1), rise, worsen: set(30) });
    const named = systems.map(([name, run]) => Object.defineProperty(run, "name", { value: name }));
    const { system, writes, at } = explained(named, ({ world }) => world.get(1, Body).x < 10);
    expect([system, textAt(at)]).toEqual(["rise", "world.get(1, Body).x = 20;"]);
    expect(writes.map(({ now }) => now)).toEqual([20, 2]);
  });

  test("it sees reads of who has a component, in a loop and through a derived value", () => {
    const heat = derived("heat", [Land], ({ world }) => world.resource(Land).heat);
    function busy({ world }) {
      world.resource(Land).heat++;
      world.add(1, Mark());
      world.each([Body], (body) => {
        body.n++;
      });
    }
    function eachIsZero({ world }) {
      let sum = 0;
      world.each([Body], (body) => {
        sum += body.n;
      });
      return sum === 0;
    }
    const invariants = [({ world }) => world.count(Mark) === 0, ({ world }) => world.derived(heat) === 0, eachIsZero];
    expect(invariants.map((holds) => explained([busy], holds).writes.map(({ path }) => path))).toEqual([
      ["Mark"],
      ["Land.heat"],
      ["Body.n", "Body.n"],
    ]);
  });

  test("no system is blamed for what time alone broke", () => {
    const idle = () => {};
    expect(explained([idle], ({ time }) => time.tick < 2)).toEqual({ kind: "invariant", name: "holds", tick: 2 });
  });

  test("one that does not come again gets no line", () => {
    let runs = 0;
    function spoil({ world, time }) {
      if (time.tick === 1) runs++;
      if (runs === 3) world.get(1, Body).x = Number.NaN;
      else world.resource(Land).heat = Number.NaN;
    }
    expect(explained([spoil])).toEqual({ kind: "nan", tick: 1, system: "spoil", path: "Land.heat" });
  });
});
