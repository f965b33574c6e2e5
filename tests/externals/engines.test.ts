import { beforeAll, expect, test } from "bun:test";
import { join } from "node:path";
import { decodeReplay } from "ticktape/replay";
import { traceIn } from "../host/engines/games.ts";
import { testIn } from "../support/browsers.ts";
import { ROOT } from "../support/project.ts";
import { printedBy } from "./child.ts";

const TICKS = 180;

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

async function example(game, ending) {
  const fixture = await Bun.file(join(ROOT, `fixtures/replays/${game}-${ending}.replay.json`)).text();
  return { module: join(ROOT, `examples/${game}/game.ts`), inputs: decodeReplay(fixture).value };
}

const subjects = {};

beforeAll(async () => {
  [subjects.planck, subjects.rot] = await Promise.all(["games/planck.ts", "games/rot.ts"].map(recorded));
  subjects.rapier = await example("topple", "win");
  subjects.math = await example("arena", "loss");
});

for (const name of ["bun", "node", "chromium", "firefox", "webkit"]) {
  const testHere = name === "bun" || name === "node" ? test : testIn(name);
  testHere(`in ${name}, planck, rot-js, Rapier and math give the recorded hash at every tick`, async () => {
    const answers = await traceIn(name, Object.values(subjects));
    for (const [index, [library, subject]] of Object.entries(subjects).entries()) {
      const { stop, value } = answers[index];
      const { checks, finalHash } = subject.inputs.expected;
      expect({ library, stop, crash: value?.crash }).toEqual({ library });
      expect([library, value.final.hash, ...value.checks]).toEqual([library, finalHash, ...checks]);
    }
  });
}
