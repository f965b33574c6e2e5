/** Files as users have them on disk. If one of these fails, change the reader: the files are never written again. */
import { expect, test } from "bun:test";
import { decodeReplay, decodeSave, makeFixture, verifyReplay } from "ticktape/replay";
import { FIXTURE, SAVE_WITH_COLLECTIONS } from "./files.ts";
import { vault } from "./game-2.ts";

test("the files are the ones that were first written", () => {
  expect([FIXTURE, SAVE_WITH_COLLECTIONS].map((text) => Bun.SHA256.hash(text, "hex"))).toEqual([
    "220ea0988c2feb53e6199045b1d82a9fa78cb0f11f4ddad70d5c0bd8f56d9e05",
    "28da03f62064ad5c2fc46959736a4601475ffb54f606e599616f568e3ed23002",
  ]);
});

test("the fixture passes, its references still hold, and with new fingerprints it tells a refactor", () => {
  const fixture = decodeReplay(FIXTURE).value;
  expect(verifyReplay(vault(), fixture)).toMatchObject({ status: "passed", ticks: 40 });
  const refactored = vault({ count: "amount", hasDust: true });
  expect(verifyReplay(refactored, fixture)).toMatchObject({
    cannotTell: expect.stringContaining("out of date"),
    endsAsRecorded: true,
  });
  expect(verifyReplay(vault({ count: "amount" }), makeFixture(vault(), fixture))).toMatchObject({
    playsTheSame: true,
    fields: { renamed: [{ from: "Bag.items[].count", to: "Bag.items[].amount" }] },
  });
});

test("the save with collections and an external has the future of the run that it was taken from", () => {
  const sim = decodeSave(vault(), SAVE_WITH_COLLECTIONS).value;
  expect(sim.hash()).toBe("202b15fa6a45b0db");
  sim.step(20);
  expect(sim.hash()).toBe("ec49c0a10dc85344");
});
