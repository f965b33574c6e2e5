import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const PORTABLE = 'import "ticktape/portable";';
const PRELOAD = { "bunfig.toml": 'preload = ["ticktape/portable"]\n[test]\npreload = ["ticktape/portable"]\n' };
const FILE = "fixtures/replays/run.replay.json";
const RECORD = ["record", "--policy", "idle.ts", "--seed", "1", "--ticks", "5", "--out", FILE];

const dice = (first, files = {}) =>
  project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "dice.cjs":
      "const { random, sin } = Math; exports.roll = () => sin(random() + Date.now() + performance.now() + +new Date());",
    "idle.ts": "export default () => [];",
    "game.ts": `
      ${first}
      import { defineGame, field, resource } from "ticktape";
      import { roll } from "./dice.cjs";
      const Luck = resource("Luck", { value: field.f64 });
      const update = [({ world }) => void Object.assign(world.resource(Luck), { value: roll() })];
      export default defineGame({ id: "dice", resources: [Luck], stages: { update } });`,
    ...files,
  });

test("a CommonJS library that keeps Math.random as it loads gets the portable one", () => {
  const game = dice(PORTABLE);
  expect(game.run(...RECORD).code).toBe(0);
  expect(game.run("verify").code).toBe(0);
});

test("with the guide's preload, a script and a test agree with the commands, and the audit passes", () => {
  const game = dice(PORTABLE, {
    ...PRELOAD,
    "run.test.ts": `
      import { decodeReplay, verifyReplay } from "ticktape/replay";
      import game from "./game.ts";
      console.log(verifyReplay(game, decodeReplay(await Bun.file("${FILE}").text()).value).status);`,
  });
  expect(game.run(...RECORD).code).toBe(0);
  for (const command of ["run", "test"]) {
    const { stdout } = Bun.spawnSync([process.execPath, command, "./run.test.ts"], { cwd: game.dir, env: game.env });
    expect(stdout.toString()).toContain("passed");
  }
  expect(game.run("audit")).toMatchObject({ code: 0 });
});

test("a preload does not stand in for the game's own import, which a page needs", () => {
  const { code, out } = dice("", PRELOAD).run("audit", "--seeds", "1", "--ticks", "5");
  expect(code).toBe(1);
  expect(out).toContain("instead: draw from rng");
});

test("after a preload, an import that is not the module's first still takes effect", () => {
  const game = dice('import "./first.ts";', {
    ...PRELOAD,
    "first.ts": PORTABLE,
    "dice.cjs": "exports.roll = () => Math.random();",
  });
  expect(game.run(...RECORD).code).toBe(0);
  // Enough files for the task to be bundled.
  for (const copy of [1, 2, 3, 4, 5]) game.write(FILE.replace("run", `run-${copy}`), game.read(FILE));
  expect(game.run("verify")).toMatchObject({ code: 0 });
});

test.each([
  ['import "./boot.ts";', 0],
  ['import "ticktape"; import "./rules.ts"; import "./start.ts";', 0],
  ['import "early"; import "./boot.ts";', 1],
  ['import "./dice.cjs"; import "./boot.ts";', 1],
])("through other files, it comes before a library if the imports say so: %s", (first, code) => {
  const game = dice(`${first} import "early";`, {
    "boot.ts": PORTABLE,
    "start.ts": 'export * from "./boot.ts";',
    "rules.ts": "export const SIDES = 6;",
    "dice.cjs": 'exports.roll = require("early").roll;',
    "node_modules/early/index.js": "const { random } = Math; exports.roll = () => random();",
  });
  expect(game.run(...RECORD).code).toBe(code);
});
