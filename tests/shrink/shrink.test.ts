import { expect, test } from "bun:test";
import { GAME, planted, THREE_STEPS } from "../support/planted.ts";
import { useProjects } from "../support/project.ts";

const make = useProjects();
const FILE = "long.replay.json";

/** 5,000 ticks of noise from a start state at tick 100, with a pose and three presses among it. */
function recorded(body) {
  const project = make({
    "game.ts": planted(body, "debug: { poses: { place({ world }, x) { world.resource(S).x = x; } } },"),
    "record.ts": `import { createSim } from "ticktape";
      import { encodeReplay, record } from "ticktape/replay";
      import game from "./game.ts";
      const sim = createSim(game, { seed: 1 });
      sim.step(100);
      const recorder = record(sim);
      try {
        for (let tick = 0; tick < 5000; tick++) {
          sim.setAxis("move", Math.sin(tick));
          if (tick % 700 === 0) sim.debug.place(tick);
          const button = { 900: "a", 2500: "b", 4990: "c" }[tick];
          if (button) sim.press(button);
          sim.step();
        }
      } catch {}
      await Bun.write("${FILE}", encodeReplay(recorder.finish()));`,
  });
  expect(Bun.spawnSync([process.execPath, "record.ts"], { cwd: project.dir }).exitCode).toBe(0);
  return project;
}

test("a crash with a start state and poses is cut to what it needs, and the original stays", () => {
  const project = recorded(`${THREE_STEPS}
    if (s.step === 3 && s.x >= 50) throw new Error("wanted");
    if (s.step === 3) throw new Error("another bug");`);
  const original = project.read(FILE);
  const { code, results } = project.json("shrink", FILE, "--out", "small.replay.json", ...GAME);
  expect(code).toBe(0);
  expect(results).toMatchObject([{ message: "wanted", tick: 103, after: { actions: 4, ticks: 3 } }]);
  expect(results[0].actions.find(({ type }) => type === "pose").args).toEqual([50]);
  expect(project.run("verify", "small.replay.json", ...GAME).out).toContain("the recorded crash happens again");
  expect(project.run("shrink", FILE, "--out", FILE, ...GAME).err).toContain("never replaced");
  project.write("copy.replay.json", project.read(FILE));
  expect(project.run("shrink", FILE, "--out", "game.ts", ...GAME).err).toContain("is not a replay");
  expect(project.run("shrink", FILE, "--out", "copy.replay.json", ...GAME).err).toContain("holds something else");
  expect(project.read(FILE)).toBe(original);
});

test("a replay that passes or only diverges is refused, and a pose that now throws is shrunk", () => {
  const project = recorded(THREE_STEPS);
  const shrink = () => project.run("shrink", FILE, ...GAME);
  expect(shrink()).toMatchObject({ code: 2, err: expect.stringContaining("nothing to shrink") });
  project.edit("game.ts", "s.step = 3", "s.step = 4");
  expect(shrink().err).toContain("only diverges from its recording, at tick 5,091");
  project.edit("game.ts", "world.resource(S).x = x;", 'if (x > 1000) throw new Error("far");');
  expect(shrink().out).toContain("to 1 action in 0 ticks");
});
