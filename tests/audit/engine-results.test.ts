import { expect, test } from "bun:test";
import { createRng } from "../../src/core/index.ts";
import { installTraps } from "../../tools/audit/traps.ts";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

function trapped(act) {
  const used = [];
  const remove = installTraps((name) => used.push(name));
  try {
    act();
  } finally {
    remove();
  }
  return used;
}

const rng = createRng(1);
const items = () => [5, 1, 4, 1, 3, 2, 0].map((n) => ({ n }));

test.each([
  ["returns a boolean", (a, b) => a.n > b.n],
  ["returns NaN", (a, b) => a - b],
  ["draws a number", (a, b) => a.n - b.n || rng.next() - 0.5],
  ["contradicts itself", (a, b) => (a.n < b.n ? -1 : 1)],
  ["contradicts itself", (a, b) => (a.n > b.n ? 1 : 0)],
  ["contradicts itself", (a, b) => (Math.abs(a.n - b.n) < 2 ? 0 : a.n - b.n)],
])("a comparator that %s is reported once for a sort", (fault, compare) => {
  expect(trapped(() => items().sort(compare))).toEqual([`a comparator that ${fault}`]);
  expect(trapped(() => items().toSorted(compare))).toEqual([`a comparator that ${fault}`]);
});

test("a comparator that gives one order is not reported", () => {
  const key = ({ n }) => rng.fresh("order").fork(`${n}`).next();
  const used = trapped(() => {
    [...items(), undefined].sort((a, b) => b.n - a.n);
    items().sort((a, b) => key(a) - key(b));
    ["b", "a", "b"].sort((a, b) => (a < b ? -1 : 1));
    Float64Array.of(3, 1, 2).sort((a, b) => a - b);
  });
  expect(used).toEqual([]);
});

test("dates and digits are reported only where the standard leaves them open", () => {
  expect(trapped(() => [Date.parse("2020-01-02T03:04Z"), new Date("2020-01-02"), (71).toString(36)])).toEqual([]);
  expect(trapped(() => [Date.parse("1/2/20"), new Date("2020-01-02T03:04"), (0.1).toString(36)])).toEqual([
    "Date.parse",
    "text in new Date",
    "Number#toString",
  ]);
});

test("audit gives the lines of comparators and of inexact powers, at load too, and of no exact power", () => {
  const rules = `export const TABLE = [1.5].map((n) => 3 ** n);
export const exact = (n: number) => n ** 2 + 2 ** -n + 10 ** n + Number(3n ** 50n) + "a ** b".length;
export const gain = (n: number) => 2 ** n ** 2;
export function decay(o: { n: number }) { o.n **= 0.3; return o.n; }
export const order = (list: number[]) => list.sort((a, b) => a > b)[0];
`;
  const game = gameWith({
    top: 'import { decay, exact, gain, order } from "./rules.ts";',
    suspect: "exact(3) + gain(0.3) + decay({ n: 5 }) + order([2, 1])",
  });
  const [{ findings }] = project({ "game.ts": game, "rules.ts": rules }).json(...AUDIT).results;
  expect(findings.map(({ name, system, frames }) => [name, system, frames?.[0].replace(/:\d+$/, "")])).toEqual([
    ["**", "(loading)", "rules.ts:1"],
    ["**", "suspect", "rules.ts:3"],
    ["**", "suspect", "rules.ts:4"],
    ["a comparator that returns a boolean", "suspect", "rules.ts:5"],
  ]);
});

test("an inexact power is given its line in a package and in a CommonJS file, however they are loaded", () => {
  const files = {
    "node_modules/ease/index.mjs": "export const ease = (n) => n**1.5;",
    "node_modules/old/index.js": 'module.exports = require("./" + "fade.js");',
    "node_modules/old/fade.js": "exports.fade = (n) => { n**=0.5; return n; };",
    "rules.cjs": '"use strict";\nexports.grow = (n) => 1.1 ** n;',
    "game.ts": gameWith({
      top: 'import { ease } from "ease/index.mjs"; import { fade } from "old"; import { grow } from "./rules.cjs";',
      suspect: "ease(2) + fade(2) + grow(3)",
    }),
  };
  const [{ findings }] = project(files).json(...AUDIT).results;
  expect(findings.map(({ name, frames }) => `${name} ${frames[0].replace(/:\d+$/, "")}`)).toEqual([
    "** node_modules/ease/index.mjs:1",
    "** node_modules/old/fade.js:1",
    "** rules.cjs:2",
  ]);
});
