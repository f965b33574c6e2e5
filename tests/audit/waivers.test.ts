import { expect, test } from "bun:test";
import { projectOf } from "../../tools/host/project/project.ts";
import { useProjects } from "../support/project.ts";
import { externalGame } from "./broken-game.ts";

const project = useProjects();
const SEED = ["audit", "--seeds", "1", "--ticks", "60"];
const CLOCK = { finding: "hidden-input", name: "performance.now", package: "@fast/timer" };

function waiving(waivers, parts = {}) {
  const audit = { waivers: waivers.map((waiver) => ({ game: "game", reason: "harmless", ...waiver })) };
  return project({
    "ticktape.config.ts": `export default ${JSON.stringify({ games: [{ module: "game.ts" }], audit })};`,
    "node_modules/@fast/timer/index.js": "export function timed() { return [performance.now()].length; }",
    "game.ts": externalGame({ top: 'import { timed } from "@fast/timer";', ...parts }),
  });
}

test("a call in a dependency is waived, and listed by audit and by check", () => {
  const made = waiving([CLOCK], { push: "timed()" });
  const { code, out } = made.run(...SEED);
  expect(out).toContain("waived (hidden-input performance.now in @fast/timer): harmless");
  expect(code).toBe(0);
  expect(made.run("check", "--waivers").out).toMatch(
    /audit of game +hidden-input performance.now in @fast\/timer +harmless/,
  );
});

test("an audit that fails only on a named use says that its runs agreed, and one whose runs differ does not", () => {
  const agreed = /60 ticks agree over \d+ runs, so it fails only for what it uses/;
  expect(waiving([], { push: "timed()" }).run(...SEED)).toMatchObject({ code: 1, out: expect.stringMatching(agreed) });
  const { out } = waiving([], { push: "performance.now()" }).run(...SEED);
  expect(out).toContain("the result differs");
  expect(out).not.toContain("agree over");
});

test("many waived calls do not hide the game's own, late in the same system", () => {
  const push = "timed() + (ball.speed === 50 ? 0 * performance.now() : 0)";
  const [result] = waiving([CLOCK], { push }).json(...SEED).results;
  expect(result.findings).toMatchObject([{ name: "performance.now", tick: 51 }]);
});

test("a waived run is listed and not counted", () => {
  const parts = {
    top: "const one = {};",
    adapter: "create: () => Object.assign(one, { x: 0, speed: 0 }), save: undefined, load: undefined,",
  };
  expect(waiving([], parts).run(...SEED).code).toBe(1);
  const { code, results } = waiving([{ run: "interleaved" }], parts).json(...SEED);
  expect(results).toMatchObject([{ ok: true, runs: 4 }]);
  expect(results[0].skippedRuns).toContainEqual({ run: "interleaved", reason: "waived: harmless" });
  expect(code).toBe(0);
});

test("a waiver that waives nothing fails an audit of every fixture, and is noted in a smaller one", () => {
  const made = waiving([CLOCK, { run: "twice" }]);
  made.write("idle.ts", "export default () => {};");
  const out = "fixtures/replays/idle.replay.json";
  expect(made.run("record", "--policy", "./idle.ts", "--seed", "1", "--ticks", "20", "--out", out)).toMatchObject({
    code: 0,
  });
  const { code, results } = made.json("audit");
  expect(results).toMatchObject([{ ok: true }, { ok: false, unneeded: [CLOCK, { run: "twice" }] }]);
  expect(code).toBe(1);
  expect(made.run(...SEED)).toMatchObject({ code: 0, out: expect.stringContaining("waived nothing in these runs") });
});

test("a waiver for no game is refused", () => {
  const { code, err } = waiving([{ game: "gmae", run: "twice" }]).run(...SEED);
  expect(err).toContain('audit.waivers[0].game: no game has the id "gmae"');
  expect(code).toBe(2);
});

test.each([
  [{ run: "twice", reason: undefined }, "[0].reason is missing"],
  [{ run: "twice", reason: " " }, "[0].reason: must not be blank"],
  [{ run: "all" }, "interleaved"],
  [{ finding: "mismatch", name: "x" }, "hidden-input"],
  [{}, "either run or finding"],
  [{ ...CLOCK, run: "twice" }, "either run or finding"],
  [{ finding: "hidden-input" }, "must have the name"],
  [{ run: "twice", name: "x" }, "only a finding"],
  [{ run: "twice", package: "x" }, "only a hidden-input"],
])("the waiver %j is refused", (waiver, message) => {
  const data = { audit: { waivers: [{ game: "game", reason: "harmless", ...waiver }] } };
  expect(() => projectOf({ file: "ticktape.config.ts", data }, {})).toThrow(message);
});
