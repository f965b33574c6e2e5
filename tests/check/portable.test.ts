import { expect, test } from "bun:test";
import { checkProject } from "../../tools/check/check-project.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const PORTABLE = 'import "ticktape/portable";';
const LIBRARIES = Object.fromEntries(
  ["planck", "wave", "lodash", "remeda", "@dimforge/rapier2d-compat", "@dimforge/rapier2d-deterministic-compat"].map(
    (name) => [`node_modules/${name}/index.js`, ""],
  ),
);

/** Each finding as `file:line rule`. */
function check(files, games = ["game.ts"]) {
  const { dir, path } = project({
    ...LIBRARIES,
    "node_modules/lodash/sample.js": "",
    "node_modules/lodash/shuffle.js": "",
    ...files,
  });
  const { findings } = checkProject({
    root: dir,
    games: games.map((name) => ({ module: path(name) })),
    config: { check: { trustedPackages: ["wave"] } },
  });
  return findings.map(({ file, line, rule }) => `${file.split(/[\\/]/).at(-1)}:${line} ${rule}`).sort();
}

const OLD = "export const roll = () => Math.random() + Math.sin(Date.now()) + +new Date() + performance.now();";

test("what it replaces passes in all that the game loads, with or without a config", () => {
  const files = { "game.ts": `${PORTABLE} import "./old.js"; export const a = Math.cos(1);`, "old.js": OLD };
  expect(check(files)).toEqual([]);
  expect(check(files, [])).toEqual([]);
});

test("the time's origin and Temporal's clock pass only with it", () => {
  const code = "export const f = () => [performance.timeOrigin, Temporal.Now.plainDateISO()];";
  expect(check({ "game.ts": PORTABLE + code })).toEqual([]);
  expect(check({ "game.ts": code })).toEqual(["game.ts:1 global", "game.ts:1 global"]);
});

test("a package's function that only calls what it replaces passes too", () => {
  const code = 'import _, { now } from "lodash"; export const deal = (cards) => [_.shuffle(cards), now()];';
  expect(check({ "game.ts": PORTABLE + code })).toEqual([]);
  expect(
    check({ "game.ts": `${PORTABLE} import pick from "lodash/sample"; export const f = (a) => pick(a);` }),
  ).toEqual([]);
  expect(check({ "game.ts": code })).toEqual(["game.ts:1 impure-package", "game.ts:1 impure-package"]);
});

test.each([
  ["export const f = (x) => x ** 1.5", "approximate-math"],
  ["export const f = () => new Date().getHours()", "global"],
  ["export const f = () => Date()", "global"],
  ["export const f = () => crypto.randomUUID()", "global"],
  ["export const f = () => performance.memory", "global"],
  ["export const origin = performance.timeOrigin", "global"],
  ["export const started = Temporal.Now.instant()", "global"],
  ["export const started = Date.now()", "global"],
  ["const roll = () => Math.random(); export const first = roll()", "math-random"],
  ['import _ from "lodash"; export const first = _.random(5)', "impure-package"],
  ['import { random } from "lodash"; const roll = () => random(5); export const first = roll()', "impure-package"],
  ['import shuffle from "lodash/shuffle"; export { shuffle }', "impure-package"],
  ['import _ from "lodash"; export const f = () => _.uniqueId()', "impure-package"],
  ['import { randomBigInt } from "remeda"; export const f = () => randomBigInt(1n, 9n)', "impure-package"],
  ['import "ticktape/browser"', "import"],
  ['import "ticktape/vite"', "import"],
  ['import "@dimforge/rapier2d-compat"', "impure-package"],
])("with it, %s is a finding", (code, rule) => {
  expect(check({ "game.ts": PORTABLE + code })).toEqual([`game.ts:1 ${rule}`]);
});

test("a file that a game without it loads, or that no game loads, gets no allowance", () => {
  const roll = "export const roll = () => Math.random();";
  const files = {
    "a.ts": `${PORTABLE} import "./old.js";`,
    "b.ts": 'import "./old.js";',
    "old.js": roll,
    "lone.js": roll,
  };
  expect(check(files, ["a.ts", "b.ts"])).toEqual(["lone.js:1 math-random", "old.js:1 math-random"]);
});

test("what loads before it is found, through other files too", () => {
  const old = 'import "wave";\nexport const table = [Math.sin(1)];\nexport const later = () => Math.sin(1);';
  expect(check({ "game.ts": `import "./old.js"; ${PORTABLE}`, "old.js": old })).toEqual([
    "old.js:1 portable-order",
    "old.js:2 approximate-math",
  ]);
});

test("a physics library in JavaScript needs it, and Rapier's deterministic build does not", () => {
  const imports = 'import "planck";\nimport "@dimforge/rapier2d-deterministic-compat";';
  expect(check({ "game.ts": imports })).toEqual(["game.ts:1 impure-package"]);
  expect(check({ "game.ts": PORTABLE + imports })).toEqual([]);
});

test("it counts through other files, with or without a config", () => {
  const files = {
    "game.ts": 'import "./start.ts"; import "planck"; import "./old.js"; export default Math.cos(1);',
    "start.ts": 'import "./boot.ts";',
    "boot.ts": PORTABLE,
    "old.js": OLD,
    "policy.ts": 'import "./game.ts"; export default () => Math.random();',
    "main.ts": 'import "./game.ts"; export const roll = () => Math.random();',
  };
  for (const games of [["game.ts"], []])
    expect(check(files, games)).toEqual(["main.ts:1 math-random", "policy.ts:1 math-random"]);
});
