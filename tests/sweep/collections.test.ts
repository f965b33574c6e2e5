import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();

const GAME = `import { action, defineGame, field } from "ticktape";
const Go = action.intent("go", {});
export default defineGame({
  id: "toll",
  actions: [Go],
  config: { tolls: field.list(field.i32).default([1]), purse: field.record({ coins: field.i32 }) },
  stages: { update: [function pay({ config, end }) {
    end({ result: config.tolls.reduce((a, b) => a + b, 0) <= config.purse.coins ? "win" : "loss" });
  }] },
  bot: {
    legalActions: () => [{ type: "intent", name: "go", payload: {} }],
    evaluate: () => ({ margins: { ease: 1 } }),
    weights: { ease: 1 },
    cohorts: { steep: { tolls: [4, 4] } },
  },
});`;

test("a cohort takes a list, and --config a record", () => {
  const project = makeProject({ "game.ts": GAME });
  const flags = ["--game", "game.ts", "--seeds", "2", "--config"];
  const report = project.json("sweep", ...flags, '{"purse":{"coins":5}}');
  expect(report.results).toMatchObject([
    { cohort: "baseline", wins: 2 },
    { cohort: "steep", wins: 0 },
  ]);
  expect(project.run("sweep", ...flags, '{"tolls":[1,"x"]}').err).toContain("tolls[1]");
});
