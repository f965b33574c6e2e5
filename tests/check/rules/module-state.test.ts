import { expect, test } from "bun:test";
import { moduleState as rule } from "../../../tools/check/rules/module-state.ts";
import { SourceFile } from "../../../tools/check/source/source-file.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    "function* count() { for (let n = 0; ; n++) yield n; } const ids = count(); export const f = () => ids.next();",
    "const word = /a/g; export const f = (text) => word.test(text);",
    "const grid = new Uint8Array(9); export function f() { grid.subarray(0, 3).fill(1); }",
    "let n = 0; export class A { accessor id = n++; }",
    "let id = 0; export const next = () => id++;",
    "let a; export function f(x) { ({ y: [a = 1] } = x); }",
    "const seen = new Set(); export const f = (x) => seen.add(x);",
    "const s = { list: [] }; export function f() { const { list } = s; list.push(1); }",
    "const s = {}; export function f(k) { delete (s as any)[k]; }",
    "const s = {}; export function f(x) { Object.assign(s, x); }",
    "const m = new Map(); export function f(k) { m.get(k).hits++; }",
    "const all = [{}]; export function f() { for (const x of all) x.n = 1; }",
    "const all = [{}]; export function f() { all.forEach((x) => { x.n = 1; }); }",
    "class A { static n = 0; id = A.n++; }",
    "export default class { static #n = 0; static next() { return this.#n++; } }",
    "export const ids = { n: 0, next() { return this.n++; } };",
    "export default defineGame({ n: 0, run() { this.n++; } });",
    "var Common = {}; (function () { Common.nextId = function () { return Common._nextId++; }; })();",
    "export function f() { f.calls++; }",
    "export const next = (() => { let n = 0; return () => n++; })();",
    "function makeCounter(n) { return () => n++; } export const nextId = makeCounter(0);",
    'import { state } from "./s"; export function f() { state.n = 1; }',
    'import { cache } from "./s"; export function f() { cache.set(1, 2); }',
    "const T = []; function fill() { T.push(1); } fill(); export const again = () => fill();",
    "const T = []; export function register(x) { T.push(x); } register(1);",
    "let n = 0; on('tick', () => n++);",
    "let n = 0; every(5, () => n++);",
    "const rng = createRng(1); export const roll = () => rng.int(1, 6);",
    "class Ids { n = 0; next() { return this.n++; } } const ids = new Ids(); export const f = () => ids.next();",
    'import RNG from "./rng"; export const roll = () => RNG.getUniform();',
    "function init() { let n = 0; bus.on('hit', () => n++); } init();",
  ],
  passes: [
    "const word = /a/i; export const f = (text) => word.test(text);",
    "function* count() { yield 1; } export function f() { const ids = count(); return ids.next(); }",
    "function build() { const t = []; walk(tree, (x) => t.push(x)); return t; } export const T = build();",
    "export const roll = (rng) => rng.int(1, 6);",
    "const T = []; for (let i = 0; i < 4; i++) T[i] = i; export const f = (i) => T[i];",
    "const T = new Map(); xs.forEach((x) => T.set(x, 1));",
    "const T = []; (function () { T.push(1); })();",
    "const T = []; const add = (x) => T.push(x); function fill() { xs.forEach(add); } fill();",
    "export function build() { const t = []; const add = (x) => t.push(x); add(1); return t; } export const T = build();",
    "class A { static T = []; static { this.T.push(1); } }",
    "let n = 0; export function f() { let n = 0; n++; }",
    "const T = [2, 1]; export const f = () => [T.slice().sort(), [...T].reverse()];",
    "const T = { n: 1 }; export function f() { let { n } = T; n++; const { ...copy } = T; copy.n++; }",
    "const T = []; export function f() { let t = T; t = t.slice(); t.push(1); }",
    "export class A { n = 0; f() { this.n++; } }",
    "function A() { this.n = 0; } A.prototype.f = function () { this.n++; }; A.prototype = { n: 0, g() { this.n++; } };",
    "export function makeCounter() { let n = 0; return () => n++; }",
    'import { Vector, world } from "./v"; export function f(a, b) { Vector.add(a, b); world.add(a, b); }',
    "const world = new World(); export function f(e) { world.add(e); }",
    'import { Position } from "./c"; export function f(world, e) { world.get(e, Position).x++; }',
    "export function f() { var a = b, b = a; a.n++; }",
  ],
});

test("state is reported once, at its declaration, with its first write", () => {
  const text = "let n = 0;\nclass A {\n static id = 0;\n f() { n++; A.id++; }\n g() { n--; A.id--; } }";
  const found = [...rule.check(new SourceFile("a.ts", text), {})];
  expect(found.map(({ node, message }) => [node.loc.start.line, message.split(",")[0]])).toEqual([
    [1, "`n` is made at load and written on line 4"],
    [3, "`A.id` is made at load and written on line 4"],
  ]);
});
