/** Files as users have them on disk. If one of these fails, change the reader: the files are never written again. */
import { expect, test } from "bun:test";
import { decodeReplay, decodeSave, verifyReplay } from "ticktape/replay";
import { unpackKeyframe } from "../../src/replay/file/keyframe.ts";
import { FROM_A_SAVE, FROM_TICK_0, SAVE } from "./files.ts";
import game from "./game.ts";

test("the files are the ones that version 1 wrote", () => {
  expect([FROM_A_SAVE, FROM_TICK_0, SAVE].map((text) => Bun.SHA256.hash(text, "hex"))).toEqual([
    "e4f2b76f7c9069a0b1b6066282e5c1bc161bd9fc4e76fcfe8240de5feb25d7c9",
    "93f0f6106d2367928383f77c41d5059cdc54d0cbcd2c93d073c1da14bf1d547c",
    "defd3bf4f2bb351b2d15ebc8c7828a054b167aceb3777f95e8f2ec180550c073",
  ]);
});

test("the replay from tick 0 verifies, and its last keyframe is the saved world", () => {
  const replay = decodeReplay(FROM_TICK_0).value;
  expect(verifyReplay(game, replay)).toMatchObject({ status: "passed", ticks: 30, outcome: null });
  expect(unpackKeyframe(replay.expected.keyframes.at(-1))).toEqual({ ...JSON.parse(SAVE), pending: [] });
});

test("the replay with a start state and every kind of line verifies, and wins", () => {
  const kinds = new Set(JSON.parse(FROM_A_SAVE).actions.map(([, kind]) => kind));
  expect([...kinds].sort().join(" ")).toBe("axis axis-run intent pointer pointer-run pose press release");
  expect(verifyReplay(game, decodeReplay(FROM_A_SAVE).value)).toMatchObject({
    status: "passed",
    ticks: 90,
    outcome: { result: "win", cause: "dawn", phase: "yard" },
  });
});

test("the save gives back its odd values exactly", () => {
  const { world } = decodeSave(game, SAVE).value;
  const [Body, Pack] = ["Body", "Pack"].map((name) => game.components.find((known) => known.name === name));
  const numbers = [3, 4, 5].flatMap((entity) => [world.get(entity, Body).x, world.get(entity, Body).y]);
  expect(numbers).toEqual([-0, Number.NaN, Infinity, -Infinity, Number.MIN_VALUE, Number.MAX_VALUE]);
  expect(world.get(world.named("chest"), Pack).label).toBe("é😀\ud800\n");
  expect(Object.entries(world.get(world.named("hero"), Pack).notes)).toEqual([
    ["9", null],
    ["10", true],
    ["$x", [-0, Infinity]],
    ["__proto__", 1],
  ]);
});

test("the save has the future of the run that it was taken from", () => {
  const sim = decodeSave(game, SAVE).value;
  expect([sim.tick, sim.hash()]).toEqual([30, "957d5c2a5b67d262"]);
  sim.step();
  expect(sim.hash()).toBe("fd3545bf4951b18f");
  sim.step(200);
  expect([sim.tick, sim.hash(), sim.outcome.result]).toEqual([120, "d1011b1609bd8189", "win"]);
  expect(sim.snapshot().resources.Tally).toMatchObject({ jumps: 4, held: 203 });
});
