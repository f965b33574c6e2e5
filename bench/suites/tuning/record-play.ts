/**
 * `bun record-play.ts <module> <seed> <file>`, in a project, records a run as a person's play is recorded: the file
 * holds the inputs, and nothing of what chose them.
 */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { encodeReplay, makeFixture, record } from "ticktape/replay";

const MAX_SECONDS = 120;

const [module, seed, file] = process.argv.slice(2);
const { default: game } = await import(resolve("game.ts"));
const { default: hands } = await import(resolve(module));
const sim = createSim(game, { seed: Number(seed) });
const recorder = record(sim);
let thrown: unknown;
try {
  playPolicy(sim, hands, MAX_SECONDS * game.tickRate);
} catch (error) {
  thrown = error;
}
const replay = recorder.finish();
if (thrown && !replay.crash) throw thrown;
// A crash comes as a player's report, which has no fingerprints.
writeFileSync(file, encodeReplay(replay.crash ? replay : makeFixture(game, replay)));
