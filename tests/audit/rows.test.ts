import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT } from "./broken-game.ts";

const project = useProjects();

function findingsOf(visit, despawnAt) {
  const source = `import { component, defineGame, field } from "ticktape";
const Leaf = component("Leaf", { y: field.f64 });
function fall({ world, time }) { if (time.tick === ${despawnAt}) world.despawn(2); }
function sway({ world }) { world.columns([Leaf], ({ y }, rows, entities) => { ${visit} }); }
export default defineGame({
  id: "game", components: [Leaf], stages: { update: [fall, sway] },
  setup({ world }) { for (const y of [9, 3, 1, 2]) world.spawn(Leaf({ y })); },
});`;
  return project({ "game.ts": source }).json(...AUDIT).results[0].findings;
}

test.each([
  ["that a load moves", "for (const row of rows) y[row] += row;", 5, 1],
  ["that nothing in the run moves", "for (const row of rows) y[row] += row % 2;", -1, 1],
  ["whose distance from another changes after the last save", "y[rows[0]] += rows[1] - rows[0];", 90, 91],
])("a row %s is named as a row, and as nothing else", (_, visit, despawnAt, tick) => {
  expect(findingsOf(visit, despawnAt)).toMatchObject([{ kind: "mismatch", cause: "rows", system: "sway", tick }]);
});

test("rows that are sorted, compared and looked up give no finding", () => {
  const visit = "rows.sort((a, b) => y[a] - y[b] || a - b).forEach((row, rank) => (y[row] += rank * entities[row]));";
  expect(findingsOf(visit, 5)).toEqual([]);
});
