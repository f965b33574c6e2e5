import { expect, test } from "bun:test";
import { clairvoyant } from "ticktape/bots";
import { decodeReplay, encodeReplay, verifyReplay } from "ticktape/replay";
import { climb, run, smallGame } from "./small-games.ts";

/** Six moves spell a number. The evaluation leads towards 63. */
const lock = (code) =>
  smallGame({
    apply(state, n, { time, end }) {
      state.x = state.x * 2 + n;
      if (time.tick === 6) end(state.x === code ? { result: "win" } : { result: "loss", cause: "locked out" });
    },
    evaluate: ({ x }) => ({ progress: x / 63 }),
  });

test("its win verifies as a replay", () => {
  const { value } = decodeReplay(encodeReplay(run(climb, clairvoyant()).replay));
  expect(verifyReplay(climb, value)).toMatchObject({ status: "passed", outcome: { result: "win" } });
});

test("it widens until it finds a win that the evaluation leads away from", () => {
  expect(run(lock(1), clairvoyant())).toMatchObject({ result: "win", moves: [0, 0, 0, 0, 0, 1] });
});

test("no budget makes a winnable game a loss", () => {
  const results = Array.from({ length: 60 }, (_, index) => run(lock(1), clairvoyant({ budget: 1 + index * 7 })).result);
  expect([...new Set(results)]).toEqual(["capped", "win"]);
});

test("only an exhausted search is a loss", () => {
  expect(run(lock(64), clairvoyant())).toMatchObject({ result: "loss", cause: "locked out" });
  expect(run(lock(64), clairvoyant({ budget: 50 })).result).toBe("capped");
  expect(run(lock(64), clairvoyant(), { maxDecisions: 5 }).result).toBe("capped");
});
