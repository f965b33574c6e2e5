import { expect, test } from "bun:test";
import { math } from "../../../src/core/math/math.ts";
import { globalReaches } from "../../../tools/check/analysis/global-reaches.ts";
import { RULES } from "../../../tools/check/rules/index.ts";
import { SourceFile } from "../../../tools/check/source/source-file.ts";

const reached = (text) => globalReaches(new SourceFile("a.ts", text)).map(({ name, use }) => `${name} ${use}`);

function findings(text) {
  const file = new SourceFile("a.ts", text);
  return RULES.flatMap((rule) =>
    [...rule.check(file, { isQuarantined: () => false })].map((p) => [rule.name, p.instead]),
  );
}

test("a chain of 10,000 aliases that closes into a cycle is followed to its use", () => {
  const chain = Array.from({ length: 10_000 }, (_, i) => `var m${i + 1} = m${i};`).join("");
  expect(reached(`var m0 = Math; ${chain} m0 = m10000; m10000.random()`)).toEqual(["Math.random named"]);
});

test("a long path through the global object is followed", () => {
  expect(reached(`window${".self".repeat(500)}.Date.now()`)).toEqual(["Date.now named"]);
});

test("a key that doubles forty times is given up on, and counts as unknown", () => {
  const chain = Array.from({ length: 40 }, (_, i) => `const k${i + 1} = k${i} + k${i};`).join("");
  expect(reached(`const k0 = "a"; ${chain} Math[k40]`)).toEqual(["Math escapes"]);
});

test.each([
  ["const { random } = window.Math; random(); random()", "math-random", "rng"],
  ["window.performance.now()", "global", "time.tick"],
  ["window.mozRequestAnimationFrame(f => f)", "global", "every("],
  ["self.setTimeout(() => {})", "global", "every("],
  ["globalThis.Promise.resolve()", "async", ""],
  ...Object.keys(math).map((name) => [`globalThis.Math.${name}(1, 3)`, "approximate-math", `math.${name}`]),
])("%s is one finding, of %s", (text, rule, replacement) => {
  expect(findings(text)).toEqual([[rule, expect.stringContaining(replacement)]]);
});
