/** Fingerprints are part of the format. If a seal moves, raise DEFINITION, so that no old print is compared with a new one. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay, makeFixture } from "ticktape/replay";
import { DEFINITION } from "../../src/replay/file/replay.ts";
import { FIXTURE } from "../formats/files.ts";
import { vault } from "../formats/game-2.ts";
import { ROOT } from "../support/project.ts";
import { CHANGES } from "./disguised-changes.ts";
import { fixtureOf, skirmish } from "./skirmish.ts";

test("the definition's number stands for these very prints", () => {
  const fixtures = [
    makeFixture(vault(), decodeReplay(FIXTURE).value),
    fixtureOf(skirmish({ sparks: true, named: true })),
    fixtureOf(CHANGES["the run goes to another level"].make(false)),
  ];
  const seals = fixtures.map(({ expected }) => expected.fingerprints.seal);
  expect([DEFINITION, ...seals]).toEqual([2, "bd7f536af27d", "d39fafe83e65", "5ef6fff4e23b"]);
});

const FOLDER = join(ROOT, "fixtures/replays");

/** A page has no module to import. */
const OF_MODULES = readdirSync(FOLDER).filter((name) => !name.includes("-page."));

test.each(OF_MODULES)("%s has the fingerprints that its game gives today", async (name) => {
  const replay = decodeReplay(readFileSync(join(FOLDER, name), "utf8")).value;
  const game = (await import(join(ROOT, "examples", name.split("-")[0], "game.ts"))).default;
  expect(makeFixture(game, replay).expected.fingerprints).toEqual(replay.expected.fingerprints);
});
