import { expect, test } from "bun:test";
import { createRng, math } from "ticktape";
import vectors from "./math-vectors.json";

const SIZES = [
  0,
  5e-324,
  1 / 3,
  0.5,
  1,
  1.5,
  2,
  3,
  709.5,
  710,
  746,
  2 ** 31 + 1,
  2 ** 53 - 1,
  2 ** 53,
  2 ** 63,
  1e20,
  1e308,
  1 / 0,
];
const EDGES = [Number.NaN, ...SIZES, ...SIZES.map((size) => -size)];
const BINARY = ["atan2", "hypot", "pow"];

function disagreements(name, inputs) {
  // Bun's own pow multiplies out integer exponents, and loses a little at each step.
  const tolerance = name === "pow" ? 1e-13 : 1e-14;
  return inputs.filter((args) => {
    const [ours, native] = [math[name](...args), Math[name](...args)];
    return !Object.is(ours, native) && !(Math.abs(ours / native - 1) < tolerance);
  });
}

test.each(Object.keys(math))("%s gives its pinned bits", (name) => {
  expect(vectors[name].length).toBeGreaterThan(3);
  for (const [args, result] of vectors[name]) expect(math[name](...args)).toBe(result);
});

test.each(Object.keys(math))("%s agrees with Math on special and ordinary values", (name) => {
  const rng = createRng(1);
  const values = [...EDGES, ...Array.from({ length: 60 }, (_, n) => (rng.next() - 0.5) * (n % 2 ? 2 : 40))];
  const inputs = values.flatMap((x) => (BINARY.includes(name) ? values.map((y) => [x, y]) : [[x]]));
  expect(disagreements(name, inputs)).toEqual([]);
});

test("hypot takes any number of sides", () => {
  expect(disagreements("hypot", [[], [-3], [2, 3, 6], [Number.NaN, 1, -1 / 0]])).toEqual([]);
});
