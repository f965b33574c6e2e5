import { expect, test } from "bun:test";
import { GAME, planted, THREE_STEPS } from "../support/planted.ts";
import { useProjects } from "../support/project.ts";

const make = useProjects();
const fuzz = (project, ...args) => project.json("fuzz", ...GAME, ...args);

test("a bug that needs three actions in a 5,000-tick run is shrunk to those three", () => {
  const project = make({
    "game.ts": planted(`${THREE_STEPS} if (s.step === 3 && time.tick === 5000) throw new Error("boom");`),
  });
  const { code, results } = fuzz(project, "--runs", "4", "--ticks", "5000");
  expect([code, results.length]).toEqual([1, 1]);
  expect(results[0].before.actions).toBeGreaterThan(100);
  expect(results[0].actions.map(({ tick, type, name }) => `${tick} ${type} ${name}`)).toEqual([
    "0 press a",
    "1 press b",
    "2 press c",
  ]);
  expect(results[0].file).toBe("failures/bug-crash-play.replay.json");
  expect(project.run("verify", results[0].file, ...GAME).out).toContain("threw at tick 5,000: boom");
});

test("intents hit living entities and strings of the state, and one bug is one failure", () => {
  const project = make({
    "game.ts": planted(`for (const { target, item, count } of input.intents(Use)) {
      if (count > 6 && world.get(target, Door)?.key === item) throw new Error(item + " broke in door " + target);
    }`),
  });
  const { results } = fuzz(project, "--runs", "16");
  expect(results).toMatchObject([{ after: { actions: 1, ticks: 1 }, actions: [{ payload: { count: 7 } }] }]);
});

test("each level's failure is found, alike for any --jobs, and no other file is replaced", () => {
  const project = make({
    "game.ts": planted(
      `if (level === "one" && input.pressed(A)) s.x = 0 / 0; if (level === "two" && input.pressed(B)) s.step++;`,
      `levels: { one() {}, two() {} }, invariants: { low: ({ world }) => world.resource(S).step < 2 },`,
    ),
    "failures/bug-nan-play.replay.json": "mine",
  });
  const first = fuzz(project, "--runs", "4", "--jobs", "1");
  expect(fuzz(project, "--runs", "4", "--jobs", "2")).toEqual(first);
  const [nan, invariant] = ["nan", "invariant"].map((kind) => first.results.find((result) => result.kind === kind));
  expect(nan).toMatchObject({ level: "one", file: "failures/bug-nan-play-2.replay.json", after: { actions: 1 } });
  expect(invariant).toMatchObject({ level: "two", after: { actions: 3 } });
  expect(project.read("failures/bug-nan-play.replay.json")).toBe("mine");
  expect(project.run("audit", invariant.file, ...GAME).out).toContain('the invariant "low" was broken');
});

test.each([
  ["for (;;) Bun.sleepSync(100);", "made no progress"],
  ["process.exit(3);", "exit code 3"],
])("%s is reported with its tick and a replay", (stop, words) => {
  const project = make({ "game.ts": planted(`if (time.tick === 40) ${stop}`) });
  const { results } = fuzz(project, "--runs", "1", "--timeout", "2");
  expect(results).toMatchObject([{ kind: "stopped", tick: 40, system: "play" }]);
  expect(project.run("verify", results[0].file, "--timeout", "2", ...GAME).out).toContain(words);
});

test("a sound game passes, stops by itself and writes nothing", () => {
  const project = make({ "game.ts": planted("s.x += input.axis(Move);") });
  const { code, out } = project.run("fuzz", ...GAME, "--seconds", "1");
  expect([code, project.has("failures")]).toEqual([0, false]);
  expect(out).toContain("no failure");
});

test("two throws in one system are two failures, and a throw in setup needs no replay", () => {
  const project = make({
    "game.ts": planted(
      `if (input.pressed(A)) throw new Error("no " + time.tick);
       if (input.pressed(B)) throw new Error("no " + time.tick);`,
      `levels: { one() {}, broken() { throw new Error("bad level"); } },`,
    ),
  });
  const { results } = fuzz(project, "--runs", "12");
  expect(results.map(({ actions }) => actions[0]?.name ?? "none").sort()).toEqual(["a", "b", "none"]);
  expect(results.filter(({ file }) => !file)).toMatchObject([{ level: "broken", tick: 0, message: "bad level" }]);
  expect(project.run("fuzz", ...GAME, "--out", "game.ts").err).toContain("is a file");
});
