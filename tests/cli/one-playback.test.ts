import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const FILE = "fixtures/replays/posed.replay.json";

/** Ten ticks, with one pose at tick 4 and another at the last. */
function posed() {
  const made = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": `
      import { defineGame, field, resource } from "ticktape";
      const Jar = resource("Jar", { beans: field.i32 });
      export default defineGame({
        id: "jar",
        resources: [Jar],
        stages: { update: [function drip({ world }) { world.resource(Jar).beans++; }] },
        debug: {
          poses: {
            early({ world }) { world.resource(Jar).beans += 100; },
            late({ world }) { world.resource(Jar).beans += 200; },
          },
        },
      });`,
    "make.ts": `
      import { createSim } from "ticktape";
      import { encodeReplay, record } from "ticktape/replay";
      import game from "./game.ts";
      const sim = createSim(game, { seed: 1 });
      const recorder = record(sim);
      sim.step(4); sim.debug.early(); sim.step(6); sim.debug.late();
      await Bun.write("${FILE}", encodeReplay(recorder.finish()));`,
  });
  expect(Bun.spawnSync([process.execPath, "make.ts"], { cwd: made.dir }).stderr.toString()).toBe("");
  return made;
}

test("a changed pose of the last tick is that tick in every command", () => {
  const jar = posed();
  jar.edit("game.ts", "+= 200", "+= 201");
  expect(jar.json("verify").results[0].tick).toBe(10);
  expect(jar.json("audit").results[0].tick).toBe(10);
  expect(jar.json("inspect", FILE, "--at", "10").divergedAt).toBe(10);
  expect(jar.json("inspect", FILE, "--at", "9").divergedAt).toBeUndefined();
});

test("a pose that throws has the tick at which it was made, in every command", () => {
  const jar = posed();
  jar.edit("game.ts", "+= 100", "+= 0.5");
  const found = { tick: 4, system: "pose early" };
  for (const args of [["verify"], ["audit"], ["shrink", FILE]]) {
    const [result] = jar.json(...args).results;
    expect(result).toMatchObject(args[0] === "shrink" ? { system: found.system } : found);
  }
});
