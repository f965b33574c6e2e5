import { expect, test } from "bun:test";
import { makeFixture, verifyReplay } from "ticktape/replay";
import { openTimeline } from "../../src/replay/timeline/timeline.ts";
import { probe, recorded } from "./probe.ts";

const fixture = makeFixture(probe(), recorded(probe(), (sim) => sim.step(300)).replay);

function indexed(game) {
  const timeline = openTimeline(game, fixture).value;
  timeline.index();
  return timeline;
}

test("the verdict is found a tick at a time, and is that of verify", () => {
  const timeline = indexed(probe({ speed: 2 }));
  expect([...timeline.judge()]).toHaveLength(300);
  expect(timeline.verdict.fields.changed).toContain("Body.x");
  expect(verifyReplay(probe({ speed: 2 }), fixture)).toMatchObject(timeline.verdict);
});

test("a run that matches or crashes is not played again", () => {
  for (const game of [probe(), probe({ speed: 2, crashAt: 200 })]) {
    const timeline = indexed(game);
    expect([...timeline.judge()]).toEqual([]);
    expect(timeline.verdict).toBeUndefined();
  }
});
