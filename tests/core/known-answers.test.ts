import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { math } from "ticktape";
import manifest from "../../package.json";
import { heldToKnownAnswers } from "../../src/core/math/known-answers.ts";
import { ROOT } from "../support/project.ts";

const LEAVES = ["@scure/base", "fast-json-stable-stringify", "fflate", "xxhash-wasm"];

function lastBitFlipped(value) {
  const number = Float64Array.of(value);
  new BigUint64Array(number.buffer)[0] ^= 1n;
  return number[0];
}

test.each(Object.keys(math))("%s is refused by name if one answer moves by a bit, and the others go on", (name) => {
  const changed = (...values) => (values[0] === 1.4 || values[0] === 0.5 ? moved(...values) : math[name](...values));
  const moved = (...values) => lastBitFlipped(math[name](...values));
  const held = heldToKnownAnswers({ ...math, [name]: changed });
  expect(() => held[name](1, 1)).toThrow(`math.${name} gives other bits`);
  expect(Object.keys(math).filter((other) => held[other] !== math[other])).toEqual([name]);
});

test("the sign of a zero counts, and the bits of a NaN do not", () => {
  expect(() => heldToKnownAnswers({ ...math, sin: (x) => math.sin(x) + 0 }).sin(1)).toThrow("special-sin or a package");
  const [otherNaN] = new Float64Array(BigUint64Array.of(0xfff8000000000123n).buffer);
  const log = (x) => (x < 0 ? otherNaN : math.log(x));
  expect(heldToKnownAnswers({ ...math, log }).log).toBe(log);
});

test("what a hash or a fixture's bytes rest on has an exact version", () => {
  const names = Object.keys(manifest.dependencies).filter((name) => name.startsWith("@stdlib/"));
  expect(names).toHaveLength(Object.keys(math).length);
  for (const name of [...names, ...LEAVES]) expect(`${name} ${manifest.dependencies[name]}`).toMatch(/ \d+\.\d+\.\d+$/);
});

test.each(LEAVES)("%s has no dependency that could move beneath it", (name) => {
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "node_modules", name, "package.json"), "utf8"));
  expect({ ...dependencies }).toEqual({});
});
