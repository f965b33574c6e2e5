import { expect, test } from "bun:test";
import { createSim, defineGame, scene } from "ticktape";
import { decodeReplay, decodeSave, encodeReplay, encodeSave, verifyReplay } from "ticktape/replay";
import { parseJson } from "../../src/replay/file/json-text.ts";
import { attempt, unwrap } from "../../src/values/failure.ts";
import { diffFiles } from "../../tools/diff/diff-files.ts";
import { diffLines } from "../../tools/host/revisions/report.ts";
import { inspectFile } from "../../tools/inspect/inspect-file.ts";
import { inspectLines } from "../../tools/inspect/report.ts";
import { FROM_A_SAVE, FROM_TICK_0, SAVE } from "../formats/files.ts";
import game, { YARD } from "../formats/game.ts";
import { useProjects } from "../support/project.ts";
import { mutantsOf } from "./mutants.ts";

const project = useProjects();

/** A line of the text, a key of the format, or the part of the file that is meant. */
const PLACE =
  /line \d+, column \d+|\b(format|formatVersion|version|game|tickRate|tick|seed|level|config|outcome|clocks?|rng|held|pending|resources|nextEntity|entities|length|start|actions|expected|recordedOn|top level|file is empty|a scene|the snapshot: unknown key)\b/;

function faultOf(error) {
  for (let cause = error; cause; cause = cause.cause) {
    if (cause instanceof TypeError || cause instanceof RangeError) return `internal: ${error.message}`;
  }
  if (/\[object |is not a function|is not an object|call stack|default value/.test(error.message))
    return `internal: ${error.message}`;
  return PLACE.test(error.message.replace(/^\S+\.(json|save): /, "")) ? undefined : `no place: ${error.message}`;
}

async function fuzz(original, runs, use) {
  const faults = new Set();
  const seen = { used: 0, refused: 0 };
  for (const text of mutantsOf(original, runs)) {
    try {
      await use(text);
      seen.used++;
    } catch (error) {
      seen.refused++;
      if (faultOf(error)) faults.add(faultOf(error));
    }
  }
  expect([...faults]).toEqual([]);
  // Damage that never got past the first check, or never met one, would show little.
  expect(Math.min(seen.used, seen.refused)).toBeGreaterThan(runs / 50);
}

test.each([
  ["from tick 0", FROM_TICK_0],
  ["from a save", FROM_A_SAVE],
])("a damaged replay %s runs, or is refused by place", (_, original) =>
  fuzz(original, 1200, (text) => {
    const replay = unwrap(decodeReplay(text));
    const { error } = verifyReplay(game, replay);
    if (error) throw error;
    if (!decodeReplay(encodeReplay(replay)).ok) throw new TypeError("it was written, and cannot be read");
  }),
);

test("a damaged save runs and saves again, or is refused by place", () =>
  fuzz(SAVE, 2000, (text) => {
    const sim = unwrap(decodeSave(game, text));
    if (decodeSave(game, encodeSave(sim)).value?.hash() !== sim.hash()) throw new TypeError("it did not come back");
    // The game itself may refuse what the damage did to its numbers.
    const stepped = attempt(() => sim.step(3));
    if (!stepped.ok && stepped.error.code !== "system-failed") throw stepped.error;
  }));

test("a damaged scene opens, or is refused by place", () =>
  fuzz(JSON.stringify(YARD), 1500, (text) => {
    const { components, resources } = game;
    const levels = { yard: scene("yard.json", parseJson(text)) };
    createSim(defineGame({ id: "scenes", components, resources, levels, stages: {} }), { seed: 1 }).hash();
  }));

test("a damaged save is inspected and diffed, or refused by place", () => {
  const { write, path } = project({ "good.save": SAVE });
  return fuzz(SAVE, 1000, async (text) => {
    write("bad.save", text);
    inspectLines(await inspectFile(path("bad.save"), {}, { timeoutSeconds: 10 }));
    diffLines(await diffFiles([path("good.save"), path("bad.save")], { timeoutSeconds: 10 }));
  });
});

test.each([
  ['{\n  "a": 1,\n}', "line 3, column 1"],
  ['{"a" 1}', "line 1, column 6"],
  ['[\r\n"a\\"", [1}]', "line 2, column 10"],
  ['{"a": [1, 2', "line 1, column 12"],
  ["{} x", "line 1, column 4"],
])("the syntax error in %j is at %s", (text, place) => {
  expect(decodeSave(game, text).error.message).toContain(`at ${place} `);
});

test("an object in place of a component's name is refused before the run", () => {
  const replay = decodeReplay(FROM_A_SAVE.replace('["guest","Pack"]', '["guest",{"toString":1}]')).value;
  expect(verifyReplay(game, replay).error.message).toBe(
    "the pose at tick 60: the component to remove must be a non-empty string, got an object. If the game has changed, a migration of inputs under version 4 of the game can mend the replay",
  );
});
