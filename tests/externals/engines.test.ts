import { beforeAll, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay } from "ticktape/replay";
import { traceIn } from "../host/engines/games.ts";
import { testIn } from "../support/browsers.ts";
import { ROOT } from "../support/project.ts";
import { printedBy } from "./child.ts";

const TICKS = 180;
const FIXTURES = join(ROOT, "fixtures/replays");

async function recorded(file) {
  const module = join(import.meta.dir, file);
  const program = `
    import game from ${JSON.stringify(module)};
    import { createSim } from "ticktape";
    import { encodeReplay, record } from "ticktape/replay";
    const sim = createSim(game, { seed: 1 });
    const recorder = record(sim);
    sim.step(${TICKS});
    console.log(JSON.stringify(encodeReplay(recorder.finish())));`;
  return { module, inputs: decodeReplay(await printedBy(["-e", program])).value };
}

async function example(file) {
  const inputs = decodeReplay(await Bun.file(join(FIXTURES, file)).text()).value;
  return { module: join(ROOT, `examples/${file.split("-")[0]}/game.ts`), inputs };
}

const subjects = {};

beforeAll(async () => {
  [subjects.planck, subjects.rot] = await Promise.all(["games/planck.ts", "games/rot.ts"].map(recorded));
  // Topple has Rapier, and the arena has math. A page runs only in browsers.
  for (const file of readdirSync(FIXTURES)) if (!file.includes("-page.")) subjects[file] = await example(file);
  expect(Object.keys(subjects)).toContainValues(["topple-win.replay.json", "arena-loss.replay.json"]);
});

for (const name of ["bun", "node", "chromium", "firefox", "webkit"]) {
  const testHere = name === "bun" || name === "node" ? test : testIn(name);
  testHere(`in ${name}, planck, rot-js and every example give the recorded hash at every tick`, async () => {
    const answers = await traceIn(name, Object.values(subjects));
    for (const [index, [library, subject]] of Object.entries(subjects).entries()) {
      const { stop, value } = answers[index];
      const { checks, finalHash } = subject.inputs.expected;
      expect({ library, stop, crash: value?.crash }).toEqual({ library });
      expect([library, value.final.hash, ...value.checks]).toEqual([library, finalHash, ...checks]);
    }
  });
}
