/** A project whose game has a slow tick and a `debugger` statement, and which can be made to throw. */
export const KETTLE = "fixtures/replays/kettle.replay.json";

const GAME = `import { action, defineGame, field, resource, type Context } from "ticktape";

interface Unused {
  readonly movesTheLinesBelow: true;
}

const Water = resource("Water", { heat: field.f64, steam: field.f64 });

function stir(turns: number): number {
  let sum = 0;
  for (let turn = 0; turn < turns; turn++) sum += Math.sqrt(turn);
  return sum;
}

function heat({ world, time }: Context): void {
  const water = world.resource(Water);
  water.heat = time.tick;
  debugger;
}

function boil({ world, time }: Context): void {
  const turns = time.tick === 40 ? 20_000_000 : 1;
  world.resource(Water).steam = stir(turns);
}

export default defineGame({
  id: "kettle",
  resources: [Water],
  actions: [action.button("lid")],
  setup({ world }) {
    world.resource(Water).heat = -1;
  },
  stages: { update: [heat, boil] },
});
`;

const RECORD = `import { createSim } from "ticktape";
import { encodeReplay, record } from "ticktape/replay";
import game from "./game.ts";
const sim = createSim(game, { seed: 1 });
const recorder = record(sim, { build: process.argv[2] });
try {
  for (let tick = 0; tick < 60; tick++) {
    sim[tick % 2 ? "release" : "press"]("lid");
    sim.step();
  }
} catch {}
await Bun.write("${KETTLE}", encodeReplay(recorder.finish()));
`;

export const KETTLE_FILES = {
  ".gitignore": "node_modules\nscratch\n",
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
  "game.ts": GAME,
  "record.ts": RECORD,
};

/** An edit for `project.edit`. It moves no line. */
export const THROW_AT_50 = [
  "game.ts",
  "stir(turns);",
  'stir(turns); if (time.tick === 50) throw new Error("boiled dry");',
];

/** Counted from 1. */
export const lineOf = (text) => GAME.split("\n").findIndex((line) => line.includes(text)) + 1;

export function recordKettle(project, ...build) {
  const { exitCode, stderr } = Bun.spawnSync([process.execPath, "record.ts", ...build], { cwd: project.dir });
  if (exitCode !== 0) throw new Error(stderr.toString());
  return project;
}
