import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, externalGame, gameWith } from "./broken-game.ts";

const project = useProjects();
const audit = (source, files = {}, ...flags) =>
  project({ "game.ts": source, ...files }).json(...AUDIT, ...flags).results[0];
const mismatches = ({ findings }) => findings.filter(({ kind }) => kind === "mismatch");
const WAVE = { "node_modules/wave/index.js": "export const table = [0, 1].map((n) => Math.sin(n));" };

test.each([
  ["level", "levels: { modern() {}, classic() { perks.length = 1; } }", "perks.length"],
  ["config", "config: { hard: field.bool }, levels: { only({ config }) { perks[2] ??= +config.hard; } }", "perks[2]"],
])("what another %s leaves behind is found", (_, extra, suspect) => {
  const [found] = mismatches(audit(gameWith({ top: "const perks = [1, 2];", extra, suspect })));
  expect(found).toMatchObject({ tick: 30, system: "suspect", cause: "left-behind" });
});

test("the zone, minified names and a package's table are three findings, each with its own cause", () => {
  const top = `import { table } from "wave"; import { Fireball } from "./spells.ts";
    const day = new Date(2024, 2, 10).getTime();`;
  const suspect = "{ 30: day, 60: Fireball.name.length, 90: table[1] * 2 ** 60 }[time.tick]";
  const result = audit(gameWith({ top, suspect }), { ...WAVE, "spells.ts": "export class Fireball {}" });
  expect(mismatches(result)).toMatchObject([
    { tick: 30, system: "suspect", cause: "locale" },
    { tick: 60, system: "suspect", cause: "names" },
    { tick: 90, system: "suspect", cause: "math", calls: [expect.stringContaining("node_modules/wave/index.js:1:")] },
  ]);
});

test("the locale that a module reads as it loads is found", () => {
  const source = gameWith({ top: "const text = (1.5).toLocaleString();", suspect: "text.charCodeAt(1)" });
  expect(mismatches(audit(source))).toMatchObject([{ cause: "locale" }]);
});

test("names, tables and dates that do not reach the state, and a CommonJS file, give no finding", () => {
  const top = `import { table } from "wave"; import { two } from "./old.js";
    class Fireball {} const cost = { [Fireball.name]: 3 }; const day = Date.parse("2024-03-10T00:00Z");`;
  const source = gameWith({ top, suspect: "cost[Fireball.name] + table.length + day + two" });
  expect(audit(source, { ...WAVE, "old.js": "exports.two = 2;" })).toMatchObject({ ok: true, runs: 7 });
});

test("a clock that is thrown away is not blamed for module state, and the engines still run", () => {
  const source = gameWith({ top: "let id;", setup: "id = 0;", suspect: "(performance.now(), id++)" });
  expect(audit(source, {}, "--engines", "bun")).toMatchObject({
    engines: ["bun"],
    findings: [
      { name: "performance.now" },
      { cause: "shared-state" },
      { name: "id", system: "setup" },
      { name: "id", system: "suspect" },
    ],
  });
});

test("what a level leaves for a later one is found with one seed, with the line and the level of the write", () => {
  const source = gameWith({
    top: "const perks = [1, 2];",
    extra: "levels: { classic() { perks.length = 1; }, modern() {} }",
    suspect: "perks.length",
  });
  const { results } = project({ "game.ts": source }).json(...AUDIT);
  expect(results).toMatchObject([
    { file: "game, seed 1, level classic" },
    {
      file: "game, seed 2, level modern",
      findings: [
        { cause: "left-behind" },
        { name: "perks.length", during: 'the level "classic"', frames: [expect.stringContaining("game.ts:14:")] },
      ],
    },
  ]);
});

test("a package's table of powers is found if it reaches the state, and only then", () => {
  const files = { "node_modules/curve/index.js": "exports.table = [2, 3].map((n) => n ** 1.5);" };
  const top = 'import { table } from "curve";';
  expect(audit(gameWith({ top, suspect: "table[1] * 2 ** 60" }), files).findings).toMatchObject([
    { cause: "math", system: "suspect", calls: [expect.stringMatching(/^\*\* at node_modules\/curve\/index.js:1:/)] },
  ]);
  expect(audit(gameWith({ top, suspect: "table.length" }), files).findings).toEqual([]);
});

test("an external of which a process holds only one is pointed to the waiver", () => {
  const adapter = "create: () => Object.assign(one, { x: 0, speed: 0 }), save: undefined, load: undefined,";
  const { out } = project({ "game.ts": externalGame({ top: "const one = {};", adapter }) }).run(...AUDIT);
  expect(out).toContain('audit.waivers in the config: { game, run: "interleaved", reason }');
});

test.each([
  ["whose zone cannot be changed", "process.env = { ...process.env };", "does not change its time zone"],
  ["whose files cannot be replaced", 'import "./game.ts";', "cannot change the game's files"],
])("a process %s is refused, and does not pass", (_, preload, cause) => {
  const game = project({
    "game.ts": gameWith({ suspect: "0" }),
    "bunfig.toml": 'preload = ["./first.ts"]',
    "first.ts": preload,
  });
  const { code, out, err } = game.run(...AUDIT);
  expect([code, out + err]).toEqual([2, expect.stringContaining(cause)]);
});
