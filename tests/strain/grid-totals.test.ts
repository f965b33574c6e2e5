import { expect, test } from "bun:test";
import { action, component, createSim, defineGame, field, gridRows } from "ticktape";
import { decodeReplay, decodeSave, encodeReplay, encodeSave, record } from "ticktape/replay";
import { internalsOf } from "../../src/core/internal.ts";
import { ConfirmedRun } from "../../src/net/client/confirmed-run.ts";
import { giveFrame } from "../../src/net/client/give-frame.ts";
import { gridsIn, packJson, unpackKeyframe } from "../../src/replay/internal.ts";

const tiles = field.grid(field.f64, 2, 2);
const Chunk = component("Chunk", { tiles });
const game = defineGame({
  id: "atlas",
  components: [Chunk],
  actions: [action.intent("paint", { tiles })],
  stages: {},
});
const blank = () => createSim(game, { seed: 1 });
const many = (count, value) => Array.from({ length: count }, () => value);
const LINE = { legend: { ".": 0 }, rows: ["16777216."] };
const OVER = /the grids in .* is over the limit of \d+ cells for their text/;

function stateOf(grids) {
  const entities = grids.map((grid, index) => ({ id: index + 1, components: { Chunk: { tiles: grid } } }));
  return { ...blank().snapshot(), entities, nextEntity: grids.length + 1 };
}
const load = (grids) => decodeSave(game, JSON.stringify(stateOf(grids)));

test.each([
  ["with no size", LINE],
  ["with their size", { ...LINE, width: 16777216, height: 1 }],
  ["whose symbol is escaped", { legend: { $$: 0 }, rows: ["16777216$"] }],
])("a small save of huge grids %s is refused", (_, grid) => {
  expect(load(many(40, grid)).error.message).toMatch(OVER);
});

test("so is one whose short runs would each take a block of memory", () => {
  const striped = { legend: { ".": 0, "#": 1 }, rows: ["1023.#".repeat(16384)] };
  expect(load(many(9, striped)).error.message).toContain("stored cells");
});

test("so is a grid that could be written back only cell by cell", () => {
  const symbols = Array.from({ length: 82 }, (_, index) => String.fromCodePoint(0x100 + index));
  const legend = Object.fromEntries(symbols.map((symbol, index) => [symbol, index]));
  expect(load([{ legend, rows: [`99999${symbols.join("")}`] }]).error.message).toContain("over 81 entries");
  expect(load([{ legend, rows: [symbols.join("")] }]).ok).toBe(true);
});

test("a world of more of the largest maps than a small file may hold is saved, and opens whole", () => {
  const Layer = component("Layer", { tiles: field.grid(field.f64, 4096, 4096) });
  function setup({ world }) {
    for (let index = 0; index < 17; index++) world.get(world.spawn(Layer()), Layer).tiles.set(index, 4095, 7);
  }
  const wide = defineGame({ id: "wide", components: [Layer], setup, stages: {} });
  const sim = createSim(wide, { seed: 1 });
  const loaded = decodeSave(wide, encodeSave(sim)).value;
  expect(loaded.hash()).toBe(sim.hash());
  expect(gridsIn(loaded.snapshot())[16].grid.counts).toEqual([
    [0, 4096 * 4096 - 1],
    [7, 1],
  ]);
});

test("runs that end on and beside the edges of blocks keep every cell", () => {
  for (const length of [511, 512, 513, 1023, 1024, 1025, 1536]) {
    const grid = { legend: { ".": 0, "#": { $: "-0" } }, rows: [`${length}.${2600 - length}#`, "0.2599#."] };
    const rows = [
      [...many(length, 0), ...many(2600 - length, { $: "-0" })],
      [...many(2599, { $: "-0" }), 0],
    ];
    const { value } = load([grid]);
    expect(gridRows(value.snapshot().entities[0].components.Chunk.tiles)).toEqual(rows);
    expect(value.hash()).toBe(load([rows]).value.hash());
  }
});

test.each([
  ["start state", { start: stateOf(many(40, LINE)) }],
  ["config", { config: { maps: many(40, LINE) } }],
  ["intents", { actions: many(40, [0, "intent", "paint", { tiles: LINE }]) }],
  ["poses", { actions: many(40, [0, "pose", "paint", [LINE]]) }],
])("a replay with huge grids in its %s is refused", (_, change) => {
  const sim = blank();
  const recorder = record(sim);
  sim.step();
  const file = JSON.parse(encodeReplay(recorder.finish()));
  expect(decodeReplay(JSON.stringify({ ...file, ...change })).error.message).toMatch(OVER);
});

test("so is a keyframe, and a state from another player", () => {
  const packed = packJson(JSON.stringify(stateOf(many(40, LINE))));
  expect(() => unpackKeyframe({ tick: 0, ...packed })).toThrow(OVER);
  expect(() => new ConfirmedRun(internalsOf(blank()), {}).jumpTo({ packed, check: "" })).toThrow(OVER);
});

test("a player's actions with huge grids are dropped, and another's are not", () => {
  const sim = internalsOf(blank());
  const paint = { type: "intent", name: "paint", payload: { tiles: LINE } };
  giveFrame(sim, [
    { player: 0, actions: [paint, paint] },
    { player: 1, actions: [paint] },
  ]);
  expect(sim.controls.pending.map(({ player }) => player)).toEqual([1]);
});
