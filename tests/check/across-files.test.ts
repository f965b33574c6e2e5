import { expect, test } from "bun:test";
import { checkProject } from "../../tools/check/check-project.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const FILES = {
  ...Object.fromEntries(["lodash", "ecs", "@maps/hex"].map((name) => [`node_modules/${name}/index.js`, ""])),
  "lib/index.ts": 'export * from "./data.ts"; export { now as clock } from "./clock.ts";',
  "lib/clock.ts": "export const now = () => Date.now();",
  "lib/data.ts": `export const SHOP = { axe: { price: 4 }, order: [2, 1] };
    export const dearer = (a, b) => a > b;
    export const byId = (a, b) => (a.id < b.id ? -1 : 1);
    const raise = ({ axe }) => { axe.price++; };
    export const inflate = (shop) => raise(shop);
    export const quote = (item) => { item = { ...item }; item.price++; return item; };
    export class DiceRNG { static label(n) { return String(n); } }`,
};
const LIB = 'import { SHOP, dearer, byId, inflate, quote, DiceRNG } from "../lib/index.ts";';

function check(files, config = { trustedPackages: ["ecs"] }) {
  const { dir } = project({ ...FILES, ...files });
  const { findings } = checkProject({ root: dir, games: [], config: { check: config } });
  return findings.map(({ file, rule }) => `${file.split(/[\\/]/).at(-1)} ${rule}`);
}

test.each([
  ["export const f = (list) => list.sort(dearer)", "sort-comparator"],
  ["export const f = (list) => list.sort((a, b) => dearer(a.n, b.n))", "sort-comparator"],
  ["export class A { by() { return this.rng.next(); } f(l) { l.sort(this.by.bind(this)); } }", "sort-comparator"],
  ["export const f = () => inflate(SHOP)", "module-state"],
  ['import _ from "lodash"; export function f() { _.find(SHOP, (x) => x).price = 1; }', "module-state"],
  ['import { World } from "ecs"; const w = new World(); export const f = () => w.step()', "module-state"],
  ['import E from "ecs"; const w = E.create(); export const f = () => E.addEntity(w)', "module-state"],
])("%s is a finding", (code, rule) => {
  expect(check({ "src/a.ts": LIB + code })).toEqual([`a.ts ${rule}`]);
});

test.each([
  "export const f = (list) => list.sort((a, b) => a.n - b.n || byId(a, b))",
  "export const f = (own) => [inflate(own), quote(SHOP.axe), DiceRNG.label(1)]",
  'import _ from "lodash"; export function f(l) { _.find(l, "hurt").hp++; _.forEach(l, (u) => u.hp++); }',
  'import { World } from "ecs"; export function f() { const w = new World(); w.step(); }',
  'import text from "../lib/clock.ts" with { type: "text" }',
  'export const f = () => import("../lib/clock.ts", { with: { type: "text" } })',
])("%s passes", (code) => {
  expect(check({ "src/a.ts": LIB + code })).toEqual([]);
});

test("behind a barrel, what is used or has effects is checked", () => {
  expect(check({ "src/a.ts": 'import { clock } from "../lib"; clock();' })).toEqual(["clock.ts global"]);
  expect(check({ "src/a.ts": 'import * as lib from "../lib"; lib.SHOP;' })).toEqual([]);
  expect(check({ "src/a.ts": 'import * as lib from "../lib"; export default lib;' })).toEqual(["clock.ts global"]);
  expect(check({ "src/a.ts": LIB, "lib/clock.ts": "Date.now();" })).toEqual(["clock.ts global"]);
});

test("quarantined code may write to its own state and not to the simulation's", () => {
  const view = `${LIB.replace("..", "../..")} import { ui } from "../../ui.ts"; let n = 0; export const f = () => [n++, ui.n++];`;
  const files = { "src/a.ts": LIB, "ui.ts": "export const ui = { n: 0 };", "src/pixi/view.ts": view };
  expect(check(files)).toEqual([]);
  expect(check({ ...files, "src/pixi/view.ts": `${view} SHOP.order.sort();` })).toEqual(["view.ts module-state"]);
});

test.each([
  ["export const music = { clear() {} }; export const seen = new Set();", 'import { music, seen } from "./b.js";'],
  ["const music = {}, seen = new Set(); module.exports = { music, seen };", 'import { music, seen } from "./b.js";'],
  ["exports.music = { clear() {} }; exports.seen = new Set();", 'const { music, seen } = require("./b.js");'],
])("clear() writes to a collection and not to a plain object, in %s", (other, head) => {
  const calling = (name) => check({ "src/b.js": other, "src/a.js": `${head} function f() { ${name}.clear(); }` });
  expect(calling("music")).toEqual([]);
  expect(calling("seen")).toEqual(["a.js module-state"]);
});

test("what an imported object's method writes is still found", () => {
  const a = 'import { bag } from "./b.js"; export const f = () => { bag.clear(); };';
  const found = (b) => check({ "src/a.js": a, "src/b.js": b });
  expect(found("export const bag = { n: 1, clear() { this.n = 0; } };")).toEqual(["b.js module-state"]);
  expect(found("class B { clear() { this.n = 0; } } export const bag = new B();")).toEqual(["a.js module-state"]);
});

test("an unknown package is listed once, until the config vouches for it", () => {
  const files = { "src/a.ts": 'import "@maps/hex";', "src/b.ts": 'import "@maps/hex/index.js";' };
  expect(check(files, {})).toEqual(["a.ts unknown-package"]);
  expect(check(files, { trustedPackages: ["@maps/*"] })).toEqual([]);
});
