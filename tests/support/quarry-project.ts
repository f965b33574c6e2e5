/** The quarry game as a project, with a short recording. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSim } from "ticktape";
import { encodeReplay, record } from "ticktape/replay";

export const QUARRY_FIXTURE = "fixtures/replays/dig.replay.json";

export async function quarryProject(makeProject, size = 64) {
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": readFileSync(join(import.meta.dir, "quarry.ts"), "utf8").replace("SIZE = 64", `SIZE = ${size}`),
  });
  const sim = createSim((await import(project.path("game.ts"))).default, { seed: 1 });
  const recorder = record(sim);
  sim.step(10);
  project.write(QUARRY_FIXTURE, encodeReplay(recorder.finish()));
  return project;
}
