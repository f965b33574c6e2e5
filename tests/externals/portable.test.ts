import { expect, test } from "bun:test";
import { math } from "ticktape";
import { useProjects } from "../support/project.ts";
import { printedBy } from "./child.ts";

const makeProject = useProjects();
const YEAR_2000 = Date.UTC(2000, 0, 1);

/** In `body`, `simOf(read)` is a sim at 50 ticks a second that calls `read` in each, and `seen` runs one for the results. */
function programOf(body, imports = "") {
  return makeProject({
    "main.ts": `
      import "ticktape/portable";
      ${imports}
      import { createSim, defineGame } from "ticktape";
      import { decodeSave, encodeSave } from "ticktape/replay";
      function simOf(read, seed = 1) {
        const look = (context) => context.emit("seen", { value: read(context) });
        return createSim(defineGame({ id: "reader", tickRate: 50, stages: { update: [look] } }), { seed });
      }
      function seen(sim, ticks) {
        sim.step(ticks);
        return sim.drainEvents().map(({ payload }) => payload.value);
      }
      console.log(JSON.stringify((() => { ${body} })()));`,
  });
}

const resultOf = (body) => printedBy(["main.ts"], programOf(body).dir);

test.concurrent("Math.random is a stream of the sim, which survives a save and moves no other stream", async () => {
  const { whole, before, after, loaded, stream, other, alone, beside } = await resultOf(`
    const draw = () => Math.random();
    const sim = simOf(draw);
    const before = seen(sim, 3);
    const save = encodeSave(sim);
    Math.random();
    return {
      before,
      whole: seen(simOf(draw), 6),
      after: seen(sim, 3),
      loaded: seen(decodeSave(sim.game, save).value, 3),
      stream: seen(simOf(({ rng }) => rng.fork("Math.random").next()), 6),
      other: seen(simOf(draw, 2), 6),
      alone: seen(simOf(({ rng }) => rng.next()), 3),
      beside: seen(simOf(({ rng }) => (draw(), rng.next())), 3),
    };`);
  expect(new Set([...whole, ...other]).size).toBe(12);
  expect([...before, ...after]).toEqual(whole);
  expect(loaded).toEqual(after);
  expect(stream).toEqual(whole);
  expect(beside).toEqual(alone);
});

test.concurrent("Date, Date.now and performance.now follow the sim, also after a load", async () => {
  const readings = await resultOf(`
    const sim = simOf(({ time }) => [time.tick, performance.now(), Date.now(), +new Date(), Date.parse(Date())]);
    const first = seen(sim, 60);
    return [...first, ...seen(decodeSave(sim.game, encodeSave(sim)).value, 2)];`);
  expect(readings).toHaveLength(62);
  for (const [tick, ...clocks] of readings) {
    const ms = 20 * tick;
    expect(clocks).toEqual([ms, YEAR_2000 + ms, YEAR_2000 + ms, YEAR_2000 + ms - (ms % 1000)]);
  }
});

test.concurrent("performance.timeOrigin and Temporal.Now follow the sim, in UTC, and only there", async () => {
  const start = Date.now();
  const { inside, outside } = await resultOf(`
    process.env.TZ = "Asia/Tokyo";
    const { Now } = Temporal;
    const read = () => ({
      ...Object.fromEntries(Object.getOwnPropertyNames(Now).map((name) => [name, String(Now[name]())])),
      inLima: String(Now.plainTimeISO("America/Lima")),
      sum: performance.timeOrigin + performance.now(),
    });
    return { inside: seen(simOf(read), 1)[0], outside: read() };`);
  expect(inside).toEqual({
    instant: "2000-01-01T00:00:00.02Z",
    timeZoneId: "UTC",
    zonedDateTimeISO: "2000-01-01T00:00:00.02+00:00[UTC]",
    plainDateTimeISO: "2000-01-01T00:00:00.02",
    plainDateISO: "2000-01-01",
    plainTimeISO: "00:00:00.02",
    inLima: "19:00:00.02",
    sum: YEAR_2000 + 20,
  });
  expect(outside.timeZoneId).toBe("Asia/Tokyo");
  for (const ms of [outside.sum, Date.parse(outside.instant)]) expect(ms).toBeGreaterThan(start - 1000);
});

test.concurrent("outside game code the clock and randomness are the host's, even after a system threw", async () => {
  const body = `
    const uptime = performance.now();
    const sim = simOf(({ time }) => (time.tick === 2 ? null.boom : Math.random()));
    let threw = false;
    try { sim.step(2); } catch { threw = true; }
    Bun.sleepSync(50);
    return { threw, draw: Math.random(), dates: [Date.now(), +new Date()], slept: performance.now() - uptime };`;
  const start = Date.now();
  const [first, second] = await Promise.all([resultOf(body), resultOf(body)]);
  expect(first.threw).toBe(true);
  expect(first.draw).not.toBe(second.draw);
  expect(first.slept).toBeGreaterThan(45);
  for (const date of first.dates) expect(date).toBeWithin(start, Date.now() + 1);
});

test.concurrent("the builder of a derived value is refused the clock and randomness, and its system keeps them", async () => {
  const body = `
    const reads = [Date.now, Date, () => new Date(), performance.now, Math.random, () => +new Date(7)];
    return reads.flatMap((read) => seen(simOf(({ world }) => {
      let result;
      try { result = world.derived(derived("Stamp", [], () => read())); } catch (error) { result = error.message; }
      return [result, performance.now()];
    }), 1));`;
  const refused = (what) => [expect.stringContaining(`the builder of Stamp cannot ${what}`), 20];
  expect(await printedBy(["main.ts"], programOf(body, 'import { derived } from "ticktape";').dir)).toEqual([
    ...Array(4).fill(refused("read the clock")),
    refused("draw a random number"),
    [7, 20],
  ]);
});

test.concurrent("Date is still a class: it takes arguments, and can be extended", async () => {
  const [result] = await resultOf(`
    class Deadline extends Date {
      get year() { return this.getUTCFullYear(); }
    }
    return seen(simOf(() => ({
      years: [new Deadline().year, new Deadline("1969-07-20").year, new Deadline(0).year],
      statics: [Deadline.now() - Date.now(), Date.UTC(1970, 0, 2), Date.name],
      kinds: [new Deadline() instanceof Deadline, new Deadline() instanceof Date, new Date().constructor === Date],
      isInvalid: Number.isNaN(+new Date(undefined)),
    })), 1);`);
  expect(result).toEqual({
    years: [2000, 1969, 1970],
    statics: [0, 86_400_000, "Date"],
    kinds: [true, true, true],
    isInvalid: true,
  });
});

test.concurrent("each approximated function of Math is ours, and converts its arguments", async () => {
  const inputs = Array.from({ length: 200 }, (_, index) => 0.013 * index + 0.001);
  const results = await resultOf(`
    return ${JSON.stringify(Object.keys(math))}.map((name) =>
      ${JSON.stringify(inputs)}.map((x) => String(Math[name](String(x), "1.7"))));`);
  expect(results).toEqual(Object.values(math).map((exact) => inputs.map((x) => String(exact(x, 1.7)))));
});

test.concurrent("it is in force before the next import, which may keep what it finds", async () => {
  const project = programOf(
    "return [kept.sin === Math.sin, kept.random === Math.random, kept.now === Date.now];",
    'import kept from "./library.mjs";',
  );
  project.write("library.mjs", "export default { sin: Math.sin, random: Math.random, now: Date.now };");
  expect(await printedBy(["main.ts"], project.dir)).toEqual([true, true, true]);
});

test.concurrent("the import survives a production bundle", async () => {
  const project = programOf("return seen(simOf(() => [Date.now(), Math.random()]), 2);");
  // The condition picks the source, as `dist` may be older than it.
  const build = ["build", "main.ts", "--production", "--target=browser", "--conditions=bun", "--outfile=bundle.js"];
  expect(Bun.spawnSync([process.execPath, ...build], { cwd: project.dir }).exitCode).toBe(0);
  const [bundled, plain] = await Promise.all(["bundle.js", "main.ts"].map((file) => printedBy([file], project.dir)));
  expect(bundled).toEqual(plain);
  expect(bundled[0][0]).toBe(YEAR_2000 + 20);
});
