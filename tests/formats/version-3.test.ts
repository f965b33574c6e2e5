/** Files as users have them on disk. If one of these fails, change the reader: the files are never written again. */
import { expect, test } from "bun:test";
import { decodeReplay, verifyReplay } from "ticktape/replay";
import { ruleName, rulesMarked, TESTED } from "../../src/replay/internal.ts";
import { WITH_CLAIMS, WITH_OBSERVED } from "./files.ts";
import game from "./game.ts";
import { vault } from "./game-2.ts";

test("the files are the ones that were first written", () => {
  expect([WITH_CLAIMS, WITH_OBSERVED].map((text) => Bun.SHA256.hash(text, "hex"))).toEqual([
    "2525778fb4a25f1ec5539a8a46026251d534b3548491e0c0ec8843710b88477d",
    "d5f3d3004c643f3c7428a49d9a98ef769d37fa9a1e35b9a88a112a916c5e4598",
  ]);
});

test("the fixture passes, keeps its claims and its policy, and tells a refactor", () => {
  const fixture = decodeReplay(WITH_CLAIMS).value;
  expect(fixture).toMatchObject({ proves: ["lasts 40 ticks", "given >= 1"], policy: { name: "explore" } });
  expect(verifyReplay(vault(), fixture)).toMatchObject({ status: "passed", ticks: 40 });
  expect(verifyReplay(vault({ count: "amount" }), fixture)).toMatchObject({ playsTheSame: true });
});

test("the win passes, and its marks name the same rules", () => {
  const win = decodeReplay(WITH_OBSERVED).value;
  expect(verifyReplay(game, win)).toMatchObject({ status: "passed", outcome: { result: "win" } });
  expect(rulesMarked(win.expected.observed, TESTED).map(ruleName)).toEqual(
    ["Body.x", "Body.y", "Tally.held", "Tally.luck", "Tally.menu"].map((path) => `${path} never falls`),
  );
});
