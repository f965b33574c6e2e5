import { expect, test } from "bun:test";
import { asyncRule as rule } from "../../../tools/check/rules/async.ts";
import { SourceFile } from "../../../tools/check/source/source-file.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    "async function f() {}",
    "class A { async *m() {} }",
    "await load();",
    "for await (const x of xs) use(x);",
    "await using x = open();",
    "const P = Promise;",
    "globalThis.Promise.resolve()",
    "load()?.then(start)",
  ],
  passes: [
    "let p: Promise<void>;",
    "class Promise {} new Promise();",
    "function* f() { yield 1; }",
    'quest.then("boss")',
    "rule.then = 1",
    "schema.catch(fallback)",
  ],
});

test.each([
  ["async function f() { await a; await Promise.all(b.map(async (x) => x)); }", 1],
  ["new Promise(f).then(a).then(() => Promise.resolve());", 1],
  ["const x = await load().then(a);", 1],
  ["a.then(f); b.then(f);", 2],
  ["const api = { async a() {}, b: () => c.then(d), async e() {} };", 3],
])("%s has %d causes", (text, count) => {
  expect([...rule.check(new SourceFile("a.ts", text))]).toHaveLength(count);
});
