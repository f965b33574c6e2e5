import { expect, test } from "bun:test";
import { encodeReplay } from "ticktape/replay";
import { recorded } from "../replay/probe.ts";
import { useProjects } from "../support/project.ts";
import { gameWith } from "./broken-game.ts";

const newProject = useProjects();
const FILE = "posed.replay.json";
const ON = [FILE, "--game", "game.ts"];

async function posed(ticks) {
  const extra = "debug: { poses: { mark({ world }, n) { world.spawn(Mark({ value: n * 2 })); } } },";
  const project = newProject({ ".gitignore": "node_modules\n", "game.ts": gameWith({ top: "let id = 0;", extra }) });
  const { replay } = recorded((await import(project.path("game.ts"))).default, (sim) => {
    sim.step(ticks);
    sim.debug.mark(1);
  });
  project.write(FILE, encodeReplay(replay));
  return project;
}

test.each([0, 20])("audit passes a posed replay of %d ticks, and names a pose with hidden state", async (ticks) => {
  const project = await posed(ticks);
  expect(project.json("audit", ...ON).results).toMatchObject([{ ok: true, ticks, findings: [] }]);
  project.edit("game.ts", "n * 2", "2 + id++");
  expect(project.json("audit", ...ON).results).toMatchObject([{ ok: false, tick: ticks, system: "pose mark" }]);
});

test("diff names a pose that changed, and update accepts it", async () => {
  const project = await posed(20);
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "posed"]])
    expect(Bun.spawnSync([...git, ...args], { cwd: project.dir }).exitCode).toBe(0);
  project.edit("game.ts", "n * 2", "n * 3");
  expect(project.json("diff", ...ON)).toMatchObject({ tick: 20, system: "pose mark" });
  expect(project.json("verify", ...ON).results).toMatchObject([{ tick: 20 }]);
  expect(["verify", "update", "verify"].map((command) => project.run(command, ...ON).code)).toEqual([1, 0, 0]);
});
