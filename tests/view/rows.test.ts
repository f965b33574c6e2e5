import { expect, test } from "bun:test";
import { createSim, defineGame, external } from "ticktape";
import { record } from "ticktape/replay";
import { Cursor, explainTick, openTimeline } from "../../src/replay/internal.ts";
import { changeRows, differenceRow, matching } from "../../tools/view/page/model/rows.ts";
import { stateRows } from "../../tools/view/page/model/state-rows.ts";
import quarry from "../support/quarry.ts";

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
      moves: new Map(),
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

function firstTickOf(game) {
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step();
  const timeline = openTimeline(game, recorder.finish()).value;
  timeline.index();
  return explainTick(new Cursor(timeline), 1);
}

const fieldsFound = (explained, search) =>
  stateRows(explained, search, new Set())
    .filter(({ kind }) => kind === "field")
    .map(({ label, before, value }) => [label, before, value]);

test.each([
  ["Terrain.tiles[39,15]", [["Terrain.tiles[39,15]", undefined, '"rock"']]],
  ["tiles[12,40]=floor", [expect.arrayContaining(["Terrain.tiles"]), ["Terrain.tiles[12,40]", '"rock"', '"floor"']]],
  ["tiles[13,40]=floor", []],
  ["tiles[64,0]", []],
  ["Bag.items[1].count", expect.arrayContaining([["Bag.items[1].count", undefined, "77"]])],
])("on State, the path in %s leads to a cell or an item", (search, found) => {
  expect(fieldsFound(firstTickOf(quarry), search)).toEqual(found);
});

test("on State, an item keeps its own old value when a later system removes one before it", () => {
  const Pile = external("Pile", {
    create: () => [1, 2, 3].map((id) => ({ id, y: 10 * id })),
    observe: (bodies) => ({ bodies }),
  });
  function fall({ world }) {
    for (const body of world.external(Pile).slice(0, 2)) body.y++;
  }
  function clear({ world }) {
    world.external(Pile).shift();
  }
  const game = defineGame({ id: "pile", externals: [Pile], stages: { update: [fall, clear] } });
  expect(fieldsFound(firstTickOf(game), "].y")).toEqual([
    ["Pile.bodies[0].y", "20", "21"],
    ["Pile.bodies[1].y", undefined, "30"],
  ]);
});
