import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { encodeReplay, encodeSave, record } from "ticktape/replay";
import { useProjects } from "../support/project.ts";

const project = useProjects();

const FILES = {
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
  "idle.ts": "export default () => [];",
  "game.ts": `import { defineGame, field, resource } from "ticktape";
const Pond = resource("Pond", { level: field.f64, notes: field.json(null), depths: field.grid(field.f64, 40, 40) });
function rain({ world, time, config }) {
  const pond = world.resource(Pond);
  if (time.tick !== 12) return;
  if (config.spoil === "level") pond.level = 0 / 0;
  if (config.spoil === "notes") pond.notes = { fish: [1, 0 / 0] };
  if (config.spoil === "depths") pond.depths.set(3, 30, 0 / 0);
}
export default defineGame({ id: "pond", config: { spoil: field.string }, resources: [Pond], stages: { update: [rain] } });`,
};

test("record keeps a run with a NaN as a report, and every command fails it in the same words", () => {
  const pond = project(FILES);
  const file = "fixtures/replays/a.replay.json";
  const failure = {
    code: 1,
    out: expect.stringMatching(/NaN was written at tick 12, in the system "rain".*Pond.level/),
  };
  const flags = ["--policy", "idle.ts", "--seed", "1", "--ticks", "20", "--config", '{"spoil":"level"}'];
  expect(pond.run("record", ...flags, "--out", file)).toMatchObject(failure);
  for (const command of ["verify", "update", "audit"]) expect(pond.run(command, file)).toMatchObject(failure);
});

// Each file has a fresh process, in which only the hash can give the NaN away.
test("verify finds a NaN inside a json value, in a grid, and after a save", async () => {
  const pond = project(FILES);
  const game = (await import(pond.path("game.ts"))).default;
  for (const spoil of ["depths", "notes"]) {
    const sim = createSim(game, { seed: 1, config: { spoil } });
    const recorder = record(sim);
    if (spoil === "notes") pond.write("fixtures/replays/soon.save.json", encodeSave(sim));
    sim.step(20);
    pond.write(`fixtures/replays/${spoil}.replay.json`, encodeReplay(recorder.finish()));
  }
  expect(pond.json("verify").results).toMatchObject(
    ["Pond.depths[3,30]", "Pond.notes.fish[1]", "Pond.notes.fish[1]"].map((path) => ({
      status: "broken",
      faults: [{ kind: "nan", tick: 12, system: "rain", path }],
    })),
  );
});
