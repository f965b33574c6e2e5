import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { diffSnapshots } from "ticktape";
import { desyncWords } from "../../src/net/client/desync-words.ts";
import { shorten, shortenPair } from "../../src/replay/display/shorten-pair.ts";
import { differenceLines } from "../../tools/host/terminal/differences.ts";
import { inTick, Note } from "../core/games.js";

test.each([
  ["both fit", "abcdefgh", "abcdefgX", ["abcdefgh", "abcdefgX"]],
  ["they differ early", "aXcdefghij", "aYcdefghij", ["aXcdefg…", "aYcdefg…"]],
  ["they differ midway", "abcdefgXijklmn", "abcdefgYijklmn", ["…efgXij…", "…efgYij…"]],
  ["they differ at the end", "abcdefghijX", "abcdefghijY", ["…efghijX", "…efghijY"]],
  ["one begins the other", "abcdefghij", "abcdefghijklmnop", ["…hij", "…hijklm…"]],
])("a pair in eight characters, when %s", (_, left, right, shown) => {
  expect(shortenPair(left, right, 8)).toEqual(shown);
});

test.each([
  ["4.857225732735e-17", "0", ["4.857…e-17", "0"]],
  ["4.857225732735e-17", "4.857226732735e-17", ["…7225…e-17", "…7226…e-17"]],
  ["4.857225732735e-17", "4.857225732735e-18", ["…32735e-17", "…32735e-18"]],
  ["[1.234e+300,5]", "none", ["[1.…e+300…", "none"]],
  ["a free-17 table", "none", ["a free-17…", "none"]],
])("in ten characters, %s beside %s keeps what is an exponent", (left, right, shown) => {
  expect(shortenPair(left, right, 10)).toEqual(shown);
});

test("any number keeps its exponent, and within the width if that has room for a digit too", () => {
  const tiny = fc.double({ min: -1e-7, max: 1e-7, noNaN: true }).filter((value) => value !== 0);
  fc.assert(
    fc.property(tiny, fc.integer({ min: 0, max: 16 }), fc.integer({ min: 4, max: 24 }), (value, digits, width) => {
      const texts = [value, value * (1 + 10 ** -digits)].map((each) => each.toExponential());
      const shown = [...shortenPair(...texts, width), shorten(texts[0], width)];
      expect(shown[0] === shown[1]).toBe(texts[0] === texts[1]);
      for (const [index, side] of shown.entries()) {
        if (width >= 6) expect(side).toEndWith(/e.*/.exec(texts[index % 2])[0]);
        expect(side.length).toBeLessThanOrEqual(Math.max(width, 8));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a report and a match's notice keep the exponent of a number that they cut", () => {
  const actual = { angle: 0.00012345678901234, spin: 4.857225732735061e-17, x: 1 };
  const differences = [{ kind: "part", path: "Physics.bodies[3]", actual }];
  const desync = { tick: 1, differencesTick: 1, system: "step", players: [0, 1], strayed: [], differences };
  for (const text of [differenceLines(differences)[0], desyncWords(desync)])
    expect(text).toMatch(/"spin":4\.85\d*…e-17…/);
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
