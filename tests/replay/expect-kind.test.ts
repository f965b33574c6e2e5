import { expect, test } from "bun:test";
import { createSim, defineGame } from "ticktape";
import { decodeReplay, decodeSave, encodeReplay, encodeSave, startFlightRecorder } from "ticktape/replay";

const game = defineGame({ id: "still", components: [], stages: { update: [function rest() {}] } });
const sim = createSim(game, { seed: 1 });

test("a replay opened as a save, and a save opened as a replay, are named with their use", () => {
  const asSave = decodeSave(game, encodeReplay(startFlightRecorder(sim).replay())).error;
  expect([asSave.code, asSave.message]).toEqual(["bad-snapshot", expect.stringMatching(/a replay, not a save.*view/)]);
  const asReplay = decodeReplay(encodeSave(sim)).error;
  expect([asReplay.code, asReplay.message]).toEqual([
    "bad-replay",
    expect.stringMatching(/a save, not a replay.*load/),
  ]);
});

test("other JSON is neither", () => {
  const text = '{"name":"x"}';
  expect(decodeSave(game, text).error.message).toContain("not a save, but some other JSON");
  expect(decodeReplay(text).error.message).toContain("not a replay, but some other JSON");
});
