import { expect, test } from "bun:test";
import Ajv from "ajv/dist/2020.js";
import stringify from "fast-json-stable-stringify";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { decodeReplay, encodeReplay, record } from "ticktape/replay";
import published from "ticktape/replay.schema.json";
import { replayJsonSchema } from "../../src/replay/file/schema.ts";
import { probe, recorded } from "./probe.ts";

const { replay } = recorded(probe(), (sim) => {
  sim.step(5);
  sim.press("fire", 1);
  sim.setAxis("moveX", 0.5);
  sim.step(5);
  sim.dispatch("use", { slot: 2 });
  playPolicy(sim, ({ tick }) => [{ type: "axis", name: "moveY", value: (tick % 7) / 8 }], 10);
  sim.step(700);
});
const text = encodeReplay(replay);

function edited(edit) {
  const file = JSON.parse(text);
  edit(file);
  return JSON.stringify(file);
}

test("each action is a readable line, and a moving axis is a run", () => {
  expect(text).toContain(`  "actions": [
    [5,"axis","moveX",0.5],
    [5,"press","fire",1],
    [10,"axis-run","moveY","48 64 80 96 0 16 32 48 64 80"],
    [10,"intent","use",{"note":null,"slot":2}]
  ],`);
});

test.each([
  ["a byte-order mark", `\uFEFF${text}`],
  ["CRLF", text.replaceAll("\n", "\r\n")],
  ["tabs", JSON.stringify(JSON.parse(text), null, "\t")],
  ["sorted keys", stringify(JSON.parse(text))],
])("a file with %s is the same replay", (_, variant) => {
  expect(decodeReplay(variant).value).toEqual(replay);
  expect(encodeReplay(decodeReplay(variant).value)).toBe(text);
});

test.each([
  ["no checks", (file) => delete file.expected.checks, "expected.checks is missing"],
  ["empty checks", (file) => file.expected.checks.splice(0), "holds 0 checks"],
  [
    "checks cut short",
    ({ expected: { checks } }) => checks.push(checks.pop().slice(0, -40)),
    "holds 714 checks, and a replay of 720 ticks needs 721",
  ],
  ["damaged checks", (file) => file.expected.checks.push("*"), "expected.checks[1]"],
  ["no expected values", (file) => delete file.expected, "expected is missing"],
  [
    "a later format",
    (file) => Object.assign(file, { formatVersion: 4, more: 1 }),
    "format version 4, and this ticktape reads version 1, 2 or 3",
  ],
  ["a later hash", (file) => Object.assign(file.expected, { hashVersion: 3 }), "hash version 3"],
  ["an endless length", (file) => Object.assign(file, { length: 1e15 }), "length"],
  ["ticks out of order", (file) => file.actions.push([3, "press", "fire"]), "actions[4]: tick 3 is out of order"],
  ["a tick past the end", (file) => file.actions.push([721, "press", "fire"]), "actions[4]: tick 721 is past the end"],
  ["a run past the end", (file) => file.actions.push([720, "axis-run", "moveX", "1 2"]), "tick 721 is past the end"],
  ["tick 1e300", (file) => file.actions.push([1e300, "press", "fire"]), "actions[4][0]"],
  ["an axis of 999", (file) => file.actions.push([20, "axis", "moveX", 999]), "actions[4][3]"],
  [
    "a sample of 999",
    (file) => file.actions.push([20, "axis-run", "moveX", "1 999"]),
    "actions[4]: the sample for tick 21",
  ],
  [
    "an unknown type",
    (file) => file.actions.push([20, "toString", "fire"]),
    'actions[4]: unknown type of action "toString"',
  ],
  ["an unknown key", (file) => Object.assign(file, { module: "./evil.ts" }), "module"],
  ["keyframes out of order", (file) => file.expected.keyframes.reverse(), "expected.keyframes[1].tick"],
])("%s is refused, by place", (_, edit, message) => {
  const result = decodeReplay(edited(edit));
  expect(result.error.code).toBe("bad-replay");
  expect(result.error.message).toContain(message);
});

test.each([
  ["", "empty"],
  [text.slice(0, 300), "cut short"],
  [`<<<<<<< HEAD\n${text}`, "merge conflict"],
  ["[]", "must be an object"],
  ['{"name":"x"}', "not a replay"],
])("text that is no replay is refused (%#)", (other, message) => {
  expect(decodeReplay(other).error.message).toContain(message);
});

test("a header that disagrees with the start state is refused", () => {
  const sim = createSim(probe(), { seed: 1 });
  sim.step();
  const file = { ...JSON.parse(encodeReplay(record(sim).finish())), seed: 2 };
  expect(decodeReplay(JSON.stringify(file)).error.message).toContain("start.seed");
});

test("the published JSON Schema is current, accepts real files and rejects a bad one", async () => {
  expect(published).toEqual(replayJsonSchema());
  const valid = new Ajv({ strict: false }).compile(published);
  expect(valid(JSON.parse(text))).toBe(true);
  for (const file of new Bun.Glob("fixtures/replays/*").scanSync())
    expect(valid(await Bun.file(file).json())).toBe(true);
  expect(valid(JSON.parse(edited((file) => file.actions.push([20, "axis", "moveX", 999]))))).toBe(false);
});
