import { expect, test } from "bun:test";
import { checkProject } from "../../tools/check/check-project.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();

function check(a, b, quarantine = []) {
  const { dir } = project({ "src/a.js": a, "src/b.js": b });
  const { findings } = checkProject({ root: dir, games: [], config: { check: { quarantine } } });
  return findings.map(({ file, rule }) => `${file.split(/[\\/]/).at(-1)} ${rule}`);
}

test.each([
  ["function Grid() {} var SIZE = 4; class Tile {}", "function f() { return [new Grid(SIZE), new Tile(SIZE)]; }"],
  ["SIZE = 4; Music = { clear() {} };", "function f() { Music.clear(); return SIZE; }"],
  ["var LEVELS = [];", "LEVELS.push(1);"],
  ['function Grid() {} if (typeof module === "object") module.exports = Grid;', "new Grid();"],
])("scripts share what they define: %s", (a, b) => {
  expect(check(a, b)).toEqual([]);
});

test.each([
  ["Game = { score: 0 }; function f() { Game.score++; Game.score++; }", "", "a.js module-state"],
  ["Game = { n: 0, f() { this.n++; } }; function f() { Game.n++; }", "", "a.js module-state"],
  ["var score = 0;", "function f() { score++; score = 0; }", "b.js module-state"],
  ["var Stack = [];", "function f() { Stack.push(1); }", "b.js module-state"],
  ["function grow(t) { t.n++; }", "var TABLE = { n: 0 }; function f() { grow(TABLE); }", "b.js module-state"],
  ["var n; function reset() { n = 0; } reset();", "function f() { reset(); }", "a.js module-state"],
  ["function worse(a, b) { return a > b; }", "function f(list) { list.sort(worse); }", "b.js sort-comparator"],
  ["var M = Math;", "M.random();", "b.js global"],
  ["var M;", "M = Math;", "b.js math-random"],
  ["var performance = {};", "performance.now();", "b.js global"],
  ["export const SIZE = 4;", "SIZE;", "b.js global"],
  ["var SIZE = 4; module.exports = SIZE;", "SIZE;", "b.js global"],
  ["var SIZE = 4;", "export default SIZE;", "b.js global"],
  ["", "settings.a; settings.b; window.settings.c;", "b.js global"],
])("%s with %s is one finding", (a, b, finding) => {
  expect(check(a, b)).toEqual([finding]);
});

test("a quarantined script neither gives the simulation a name nor writes to one of its own", () => {
  expect(check("function f() { return mouse.x; }", "var mouse = { x: 0 };", ["src/b.js"])).toEqual(["a.js global"]);
  expect(check("var keys = {};", "keys.left = true;", ["src/b.js"])).toEqual(["b.js module-state"]);
  expect(check("var keys = {};", "draw(keys.left);", ["src/b.js"])).toEqual([]);
});
