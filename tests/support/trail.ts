/** A project around a small game with a bot. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const OUT = "fixtures/replays/run.replay.json";
export const RECORD = ["record", "--seed", "1", "--out", OUT, "--policy"];

export const trailFiles = () => ({
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
  "game.ts": readFileSync(join(import.meta.dir, "trail-game.ts"), "utf8"),
});
