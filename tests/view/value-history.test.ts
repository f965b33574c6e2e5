import { expect, test } from "bun:test";
import { component, createSim, defineGame, external, field, resource } from "ticktape";
import { record } from "ticktape/replay";
import { Cursor, explainTick, openTimeline } from "../../src/replay/internal.ts";
import { Playhead } from "../../tools/view/page/model/playhead.ts";
import { changeRows } from "../../tools/view/page/model/rows.ts";
import { stateRows } from "../../tools/view/page/model/state-rows.ts";
import { ValueHistory } from "../../tools/view/page/model/value-history.ts";
import quarry from "../support/quarry.ts";

const Score = resource("Score", { points: field.i32 });
const POINTS = { kind: "resource", path: "Score.points" };

function playheadOf(game, ticks, recordedFrom = 0) {
  const sim = createSim(game, { seed: 1 });
  if (recordedFrom > 0) sim.step(recordedFrom);
  const recorder = record(sim);
  sim.step(ticks);
  const timeline = openTimeline(game, recorder.finish()).value;
  timeline.index();
  return new Playhead(timeline, timeline.checkedInputs.begin(), { jump() {} });
}

/** `writesIn` says how often a tick adds one to the points. */
function counting(writesIn, rest = {}) {
  function count({ world, time }) {
    for (let left = writesIn(time.tick); left > 0; left--) world.resource(Score).points++;
  }
  return defineGame({ id: "count", resources: [Score], stages: { update: [count] }, ...rest });
}

async function historyOf(place, playhead) {
  const history = new ValueHistory(place, playhead, () => {});
  await history.search.over;
  return history;
}

async function shownWrite(history) {
  history.refresh();
  while (!history.write && !history.failure) await Bun.sleep(1);
  return `${history.write.tick}: ${history.write.now}`;
}

test("steps go through each write of a tick, and stop at both ends", async () => {
  const playhead = playheadOf(
    counting((tick) => ({ 3: 2, 6: 1 })[tick] ?? 0),
    8,
  );
  const history = new ValueHistory(POINTS, playhead, () => {});
  const seen = [];
  async function go(...directions) {
    for (const direction of directions) {
      await history.go(direction);
      seen.push([playhead.target, history.write.now]);
    }
    return seen.splice(0).join(" ");
  }
  expect(await go(1, 1, 1, 1, -1, -1, -1)).toBe("3,1 3,2 6,3 6,3 3,2 3,1 3,1");
  playhead.seek(5);
  expect(await go(-1)).toBe("3,2");
  expect([...history.values]).toEqual([0, 0, 0, 2, 2, 2, 3, 3, 3]);
});

test("writes beyond those held are found again, in a replay that starts from a state", async () => {
  const playhead = playheadOf(
    counting((tick) => (tick === 40 ? 5000 : 70)),
    90,
    10,
  );
  const history = await historyOf(POINTS, playhead);
  expect([history.lane.count, history.search.result.writes.length, history.values[0]]).toEqual([11_230, 2000, 700]);
  playhead.seek(100);
  expect(await shownWrite(history)).toBe("100: 11930");
  playhead.seek(40);
  expect(await shownWrite(history)).toBe("40: 7730");
  await history.go(1);
  expect(await shownWrite(history)).toBe("41: 7731");
  playhead.seek(11);
  expect(await shownWrite(history)).toBe("11: 770");
});

test("a search that is cancelled stops, and disposes of its sim", async () => {
  let living = 0;
  const Box = external("Box", { create: () => ({ id: living++ }), observe: () => ({}), dispose: () => void living-- });
  let history = null;
  function writesIn(tick) {
    if (tick === 5) history?.cancel();
    return 1;
  }
  const playhead = playheadOf(counting(writesIn, { externals: [Box] }), 50);
  const before = living;
  history = new ValueHistory(POINTS, playhead, () => {});
  await history.search.over;
  expect([history.lane.count, history.search.result, living]).toEqual([5, undefined, before]);
});

const Mote = component("Mote", { x: field.f64, note: field.json({ "a b": [1] }) });
const Pile = external("Pile", { create: () => [{ id: 1 }, { id: 2 }], observe: (bodies) => ({ bodies }) });
const medley = defineGame({
  id: "medley",
  components: [Mote],
  externals: [Pile],
  stages: {
    update: [
      function stir({ world, rng, end, time }) {
        world.spawn(Mote({ x: rng.next() + rng.fork("loot").fork("old chest").next() }));
        world.external(Pile).reverse();
        if (time.tick === 1) return;
        world.despawn(1);
        end({ result: "win" });
      },
    ],
  },
});

test.each([
  ["collections", quarry, ["seed", "config.veins[0]", "config.start.count", "config.start.id", "nextEntity"]],
  ["streams, externals and endings", medley, ["seed", "config", "nextEntity"]],
])("of %s, each row that offers a history has one, with the tick's own changes", async (_, game, without) => {
  const playhead = playheadOf(game, 2);
  const explanation = explainTick(new Cursor(playhead.cursor.timeline), 2);
  const rows = stateRows(explanation, "", new Set()).filter(({ kind }) => kind !== "heading");
  expect(new Set(rows.filter(({ place }) => !place).map(({ label }) => label))).toEqual(new Set(without));
  for (const { place } of rows) if (place) expect((await historyOf(place, playhead)).failure).toBeUndefined();
  const changed = changeRows(explanation, "").filter(({ place }) => place);
  expect(changed.length).toBeGreaterThan(0);
  for (const { place } of changed)
    expect([place, (await historyOf(place, playhead)).lane.has(2)]).toEqual([place, true]);
});

test("the root stream's history has no draw of another", async () => {
  expect((await historyOf({ kind: "rng", path: "" }, playheadOf(medley, 2))).lane.count).toBe(2);
});
