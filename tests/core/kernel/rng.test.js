import { expect, test } from "bun:test";
import { createRng } from "ticktape";
import { hashBytes, hashText, toHex } from "../../../src/core/math/xxh64.ts";
import { playground } from "../collections/playground.js";

const times = (count, draw) => Array.from({ length: count }, draw);
const draws = (rng, count = 3) => times(count, () => rng.next());

test.each([
  ["", "ef46db3751d8e999"],
  ["a", "d24ec4f1a98c6e5b"],
  ["abc", "44bc2cf5ad770999"],
  ["Nobody inspects the spammish repetition", "fbcea83c8a378bf1"],
])("xxh64 of %p is the published value", (text, hash) => {
  expect([hashText(text), hashBytes(Buffer.from(text))].map(toHex)).toEqual([hash, hash]);
});

test("the root stream is mulberry32", () => {
  expect(draws(createRng(0))).toEqual([0.26642920868471265, 0.0003297457005828619, 0.2232720274478197]);
  expect(draws(createRng(42))).toEqual([0.6011037519201636, 0.44829055899754167, 0.8524657934904099]);
});

test("fork, int and shuffle are pinned", () => {
  const rng = createRng(1);
  expect(draws(rng.fork("waves").fork("a/b~")).join()).toMatchInlineSnapshot(
    `"0.7074597852770239,0.30696324934251606,0.2518841908313334"`,
  );
  expect(times(10, () => rng.int(-3, 6)).join()).toMatchInlineSnapshot(`"4,0,4,-2,0,-1,1,-3,1,4"`);
  expect(rng.shuffle([..."abcdefgh"]).join("")).toMatchInlineSnapshot(`"gdbahfec"`);
});

test("a fork depends on its path alone, and continues under its label", () => {
  const rng = createRng(1);
  draws(rng);
  draws(rng.fork("other"));
  expect([...draws(rng.fork("a")), ...draws(rng.fork("a"))]).toEqual(draws(createRng(1).fork("a"), 6));
  expect(draws(createRng(1).fork("a/b"))).not.toEqual(draws(createRng(1).fork("a").fork("b")));
});

test.each([
  ["int over a range where a bare remainder is biased", 3, (rng) => Math.floor(rng.int(0, 3 * 2 ** 30 - 1) / 2 ** 30)],
  ["int", 6, (rng) => rng.int(1, 6)],
  ["pick", 3, (rng) => rng.pick(["a", "b", "c"])],
  ["shuffle", 6, (rng) => rng.shuffle([1, 2, 3]).join()],
  ["chance", 2, (rng) => rng.chance(0.5)],
])("%s is even", (_, outcomes, draw) => {
  const rng = createRng(9);
  const groups = Map.groupBy(
    times(60_000, () => draw(rng)),
    (value) => value,
  );
  expect(groups.size).toBe(outcomes);
  for (const { length } of groups.values()) expect(Math.abs((length * outcomes) / 60_000 - 1)).toBeLessThan(0.04);
});

test("impossible draws are refused", () => {
  const rng = createRng(1);
  for (const range of [
    [2, 1],
    [0, 0.5],
    [0, 2 ** 32],
  ])
    expect(() => rng.int(...range)).toThrow("rng.int needs");
  expect(() => rng.pick([])).toThrow("at least one");
});

test("a fresh stream starts from the same place at each call, and leaves nothing in the state", () => {
  const draws = (rng) => [rng.next(), rng.fork("inner").next(), rng.next()];
  const { sim, run } = playground({});
  const first = run(({ rng }) => draws(rng.fresh("chunk")));
  expect(run(({ rng }) => draws(rng.fresh("chunk")))).toEqual(first);
  expect(sim.snapshot().rng).toEqual({});
  const others = [createRng(1).fresh("other"), createRng(1).fork("chunk"), createRng(2).fresh("chunk")];
  expect(new Set([first, ...others.map(draws)].flat()).size).toBe(12);
});
