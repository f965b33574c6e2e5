import { expect, test } from "bun:test";
import { changeRows, differenceRow, matching } from "../../tools/view/page/model/rows.ts";
import { stateRows } from "../../tools/view/page/model/state-rows.ts";

const enemy = (id, radius) => ({ id, components: { Enemy: { radius, kind: "Boss", drops: [3, 14] } } });
const outcome = { result: "loss", cause: "shooter", phase: "act 2" };
const explanation = {
  snapshot: {
    ...{ seed: 1, level: null, config: {}, outcome, nextEntity: 4, rng: {}, held: [] },
    resources: { Score: { points: 20, endpoints: 200 } },
    entities: [enemy(1, 12), enemy(2, 1)],
  },
  inputs: [{ type: "intent", name: "buy", player: 0, payload: { upgrade: "rapid" } }],
  events: [{ type: "hurt", payload: { cause: "shooter" } }],
  systems: [
    {
      system: "fight",
      differences: [
        { kind: "entity", entity: 3, path: "", expected: enemy(3, 7).components },
        { kind: "resource", path: "Score.points", expected: 10, actual: 20 },
        { kind: "sim", path: "outcome", expected: null, actual: outcome },
      ],
    },
  ],
};
const names = (rows) =>
  rows.filter(({ kind }) => kind !== "heading").map(({ entity, label }) => (entity ? `#${entity}` : label));

test.each([
  ["Score.points=20", ["Score.points"]],
  ["Score.points=2", []],
  ["Score.points=10", []],
  ["points=200", []],
  ["points=", ["Score.points"]],
  ["Enemy.radius=1", ["#2"]],
  ["kind=boss radius=12", ["#1"]],
  ["drops=14 #2", ["#2"]],
  ["drops=1", []],
  ['phase="act 2"', ["outcome.phase"]],
  ["ENDPO", ["Score.endpoints"]],
])("on State, %s finds %j", (search, found) => {
  expect(names(stateRows(explanation, search, new Set([1, 2, 3])))).toEqual(found);
});

test.each([
  ["cause=shooter", ["hurt", "outcome"]],
  ["cause=shoot", []],
  ["hurt.cause=shooter", ["hurt"]],
  ["upgrade=rapid", ["buy"]],
  ["fight Score.points=10", ["Score.points"]],
  ["Enemy.radius=7", ["#3"]],
])("on This tick, %s finds %j", (search, found) => {
  expect(names(changeRows(explanation, search))).toEqual(found);
});

test("on Divergence, either side's value is found", () => {
  const rows = explanation.systems[0].differences.map(differenceRow);
  expect(["points=10", "points=20", "points=1"].map((search) => matching(rows, search).length)).toEqual([1, 1, 0]);
});

test("an entity that the tick despawned has its last values", () => {
  expect(stateRows(explanation, "#3", new Set()).slice(0, 3)).toMatchObject([
    { label: "Despawned in this tick" },
    { entity: 3, systems: "fight" },
    { label: "Enemy.radius", value: "7" },
  ]);
});
