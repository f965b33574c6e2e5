import { expect, test } from "bun:test";
import { join } from "node:path";
import { framesOf, gameFrames, placesOf } from "../../../tools/host/terminal/stack.ts";
import { ROOT } from "../../support/project.ts";

test("a game's frames end at the schedule, and keep their paths whole", () => {
  const stack = [
    "Error: no (such) thing",
    `    at get (${join(ROOT, "src/core/world.ts")}:1:2)`,
    "    at move (/my game (copy)/run-systems.ts:3:4)",
    "    at /my game (copy)/game.ts:5:6",
    `    at runSystems (${join(ROOT, "src/core/run-systems.ts")}:7:8)`,
    "    at /my game (copy)/main.ts:9:10",
  ].join("\n");
  const frames = gameFrames(framesOf(stack));
  expect(placesOf(frames)).toEqual(["/my game (copy)/run-systems.ts:3:4", "/my game (copy)/game.ts:5:6"]);
  expect(frames[0].text).toBe("at move (/my game (copy)/run-systems.ts:3:4)");
});
