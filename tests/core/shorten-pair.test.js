import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { diffSnapshots } from "ticktape";
import { shortenPair } from "../../src/core/values/shorten-pair.ts";
import { differenceLines } from "../../tools/host/terminal/differences.ts";
import { inTick, Note } from "./games.js";

test.each([
  ["both fit", "abcdefgh", "abcdefgX", ["abcdefgh", "abcdefgX"]],
  ["they differ early", "aXcdefghij", "aYcdefghij", ["aXcdefg…", "aYcdefg…"]],
  ["they differ midway", "abcdefgXijklmn", "abcdefgYijklmn", ["…efgXij…", "…efgYij…"]],
  ["they differ at the end", "abcdefghijX", "abcdefghijY", ["…efghijX", "…efghijY"]],
  ["one begins the other", "abcdefghij", "abcdefghijklmnop", ["…hij", "…hijklm…"]],
])("a pair in eight characters, when %s", (_, left, right, shown) => {
  expect(shortenPair(left, right, 8)).toEqual(shown);
});

test("texts that differ stay different, within the width and with whole characters", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁"), maxLength: 30, size: "max" });
  await fc.assert(
    fc.property(text, text, text, fc.integer({ min: 4, max: 20 }), (shared, left, right, width) => {
      const shown = shortenPair(shared + left, shared + right, width);
      expect(shown[0] === shown[1]).toBe(left === right);
      for (const side of shown) expect([[...side].length <= width, side.isWellFormed()]).toEqual([true, true]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a report shows where two long strings differ", () => {
  const [left, right] = ["north", "south"].map((way) =>
    inTick(({ world }) => world.spawn(Note({ text: `${"go ".repeat(40)}${way}${" on".repeat(40)}` }))).snapshot(),
  );
  expect(differenceLines(diffSnapshots(left, right))).toEqual([
    expect.stringMatching(/^entity 1 {2}Note.text +expected …[go ]+north[ on]+… +got …[go ]+south[ on]+…$/),
  ]);
});
