import { expect, test } from "bun:test";
import { join } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";

const project = useProjects();
const FILE = "fixtures/replays/run.replay.json";

/** A game whose only state is a part that no tool has heard of. */
const GAME = `
  import { defineGame, field } from "ticktape";
  import { Shape } from ${JSON.stringify(join(ROOT, "src/core/fields/shape.ts"))};
  import { partOf } from ${JSON.stringify(join(ROOT, "src/core/sim/context.ts"))};

  const Tank = {
    name: "Tank",
    create() {
      const litres = new Float64Array(1);
      const group = { shape: new Shape("Tank", { litres: field.f64 }), columns: [litres], members: () => Int32Array.of(0) };
      return {
        litres,
        groups: [group],
        hash: (cells) => cells.fields(group),
        capture: () => litres[0],
        restore: (image) => void (litres[0] = image),
        save: () => ({ litres: litres[0] }),
        load: (saved) => void (litres[0] = saved.litres),
        leaveLevel: () => () => {},
      };
    },
  };
  function pour(context) {
    partOf(context, Tank).litres[0] += context.time.tick < 20 ? 1 : 2;
  }
  const game = defineGame({ id: "tank", stages: { update: [pour] } });
  export default { ...game, parts: [...game.parts, Tank] };`;

function recorded() {
  const tank = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
    "idle.ts": "export default () => [];",
  });
  expect(tank.run("record", "--policy", "idle.ts", "--seed", "1", "--ticks", "40", "--out", FILE).code).toBe(0);
  return tank;
}

test("verify, audit and inspect take a new part as it is", () => {
  const tank = recorded();
  expect([tank.run("verify").code, tank.run("audit").code]).toEqual([0, 0]);
  expect(tank.run("inspect", FILE, "--at", "21").out).toMatch(/external Tank +litres: 23/);
});

test("verify and diff name its field", () => {
  const tank = recorded();
  const git = (...args) =>
    Bun.spawnSync(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: tank.dir });
  tank.write(".gitignore", "node_modules");
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "Start"]]) git(...args);
  tank.edit("game.ts", "1 : 2", "1 : 3");
  expect(tank.run("verify").out).toMatch(/tick 20[\s\S]*external Tank\.litres/);
  const differences = [{ kind: "part", path: "Tank.litres", expected: 21, actual: 22 }];
  expect(tank.json("diff", FILE)).toMatchObject({ tick: 20, system: "pour", differences });
});

test.each([
  ["litres[0] = saved.litres", "litres[0] = 0", { kind: "mismatch", cause: "unsaved-state" }],
  ["1 : 2", "1 : 0 / 0", { kind: "nan", tick: 20, system: "pour", path: "Tank.litres" }],
])("audit finds the fault when %s becomes %s", (from, to, finding) => {
  const tank = recorded();
  tank.edit("game.ts", from, to);
  expect(tank.json("audit").results[0].findings).toContainEqual(expect.objectContaining(finding));
});
