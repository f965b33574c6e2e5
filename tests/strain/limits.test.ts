import { expect, test } from "bun:test";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { component, createSim, defineGame, field, scene } from "ticktape";
import { decodeReplay, decodeSave, encodeReplay, encodeSave, record, verifyReplay } from "ticktape/replay";
import { unpackKeyframe } from "../../src/replay/file/keyframe.ts";
import { FROM_A_SAVE, FROM_TICK_0, SAVE } from "../formats/files.ts";
import game from "../formats/game.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const CAP_MB = 120;
const LAST_TICK = 2 ** 31 - 1;

function edited(text, change) {
  const data = JSON.parse(text);
  change(data);
  return JSON.stringify(data);
}
const many = (count, item) => new Array(count).fill(item);
const nested = (depth) => (depth === 0 ? -0 : [nested(depth - 1)]);
const save = (change) => () => ["save", edited(SAVE, change)];
const replay = (change) => () => ["replay", edited(FROM_TICK_0, change)];

test.each([
  ["deep nesting", () => ["save", "[".repeat(2e7)], "line 1, column 129: the file is nested more than 128 deep"],
  ["too many values", () => ["replay", `[${"{},".repeat(1.1e7)}0]`], "over the limit of 20000000 values"],
  ["too many entities", save((s) => (s.entities = many(1e6 + 1, 0))), "entities: 1000001 is over the limit"],
  ["a flood of pending input", save((s) => (s.pending = many(20_001, s.pending[2]))), "pending: 20001 is over"],
  ["a stream that cannot move", save((s) => (s.rng.sparks = 2 ** 53 - 1)), 'rng "sparks": 9007199254740991 is over'],
  ["a length without its checks", replay((r) => (r.length = 1e7)), "a replay of 10000000 ticks needs 10000001"],
  ["a million bad checks", replay((r) => (r.expected.checks = many(1e6, 0))), "expected.checks[0] must be a string"],
  ["a million bad keyframes", replay((r) => (r.expected.keyframes = many(1e6, 0))), "expected.keyframes[0]: "],
  ["a keyframe's claim", replay((r) => (r.expected.keyframes[0].bytes = 2e8)), "keyframes[0].bytes: 200000000 is over"],
  [
    "too many samples",
    replay((r) => (r.actions = many(340_000, [0, "axis-run", "steer", "1 ".repeat(30)]))),
    "actions: 10200000 is over the limit of 10000000",
  ],
  [
    "a flood in one tick",
    replay((r) => (r.actions = many(20_002, [7, "release", "jump"]))),
    "actions, at tick 7: 20002 is over the limit of 20000",
  ],
])("%s is refused in little memory", (_, make, message) => {
  const [kind, text] = make();
  const file = project({ file: text }).path("file");
  const { stdout } = Bun.spawnSync([process.execPath, join(import.meta.dir, "refuse-one.ts"), kind, file]);
  const result = JSON.parse(stdout.toString());
  expect(result.message).toContain(message);
  expect(result.grownMb).toBeLessThan(CAP_MB);
});

test("the size of a file is counted in bytes, as on a disk", () => {
  expect(decodeSave(game, `"${"世".repeat(9e7)}"`).error.message).toBe("the file is over the limit of 256 MB");
});

test("a scene with too many entities is refused", () => {
  const levels = { crowd: scene("crowd.json", { entities: many(1e6 + 1, {}) }) };
  expect(() => defineGame({ id: "crowd", levels, stages: {} })).toThrow("crowd.json: entities: 1000001 is over");
});

test("a replay cannot start where counting ticks would never reach its end", () => {
  const startingAt = (tick) =>
    edited(FROM_A_SAVE, (file) => {
      file.start.tick = tick;
      file.actions = [];
      file.expected.keyframes = [{ ...file.expected.keyframes[0], tick }];
    });
  expect(decodeReplay(startingAt(2 ** 53 - 1)).error.message).toContain("start.tick must be an integer from 0 to");
  expect(decodeReplay(startingAt(LAST_TICK - 89)).error.message).toContain("start.tick + length");
  expect(verifyReplay(game, decodeReplay(startingAt(LAST_TICK - 90)).value).endTick).toBe(LAST_TICK);
});

test("a world that has used its last entity number stops with a message", () => {
  const sim = decodeSave(game, SAVE.replace('"nextEntity": 12', `"nextEntity": ${2 ** 31}`)).value;
  expect(() => sim.step(10)).toThrow("a run can spawn at most 2147483647 entities");
});

test("a keyframe that holds more than it declares is dropped", () => {
  const data = deflateRawSync(`{}${" ".repeat(5e7)}`).toString("base64");
  expect(() => unpackKeyframe({ tick: 3, bytes: 2, data })).toThrow("does not unpack to 2 bytes");
});

test("a keyframe that deflate could not shrink unpacks", () => {
  const text = JSON.stringify({ ...JSON.parse(SAVE), level: "x".repeat(300_000) });
  const data = deflateRawSync(text, { level: 0 }).toString("base64");
  expect(unpackKeyframe({ tick: 0, bytes: Buffer.byteLength(text), data }).level).toHaveLength(300_000);
});

test.each([
  ["packs a thousandfold", "a".repeat(6e6)],
  ["is nested to the limit", nested(100)],
  ["has text that looks nested", `\\"${"[".repeat(200)}\\`],
])("a world that %s is written, and read back", (_, value) => {
  const Note = component("Note", { value: field.json(null) });
  const setup = ({ world }) => void world.spawn(Note({ value }));
  const notes = defineGame({ id: "notes", components: [Note], setup, stages: {} });
  const sim = createSim(notes, { seed: 1 });
  sim.step();
  expect(decodeSave(notes, encodeSave(sim)).value.hash()).toBe(sim.hash());
  const { keyframes } = decodeReplay(encodeReplay(record(sim).finish())).value.expected;
  expect(unpackKeyframe(keyframes[0])).toEqual(sim.snapshot());
});

test("the writers accept input up to the readers' limit, and refuse it past that", () => {
  const sim = createSim(game, { seed: 1 });
  for (let count = 0; count < 20_000; count++) sim.dispatch("write", {});
  expect(decodeSave(game, encodeSave(sim)).ok).toBe(true);
  // It plays as recorded. Its only fault is the NaN in this game's scene.
  expect(verifyReplay(game, decodeReplay(encodeReplay(record(sim).finish())).value)).toMatchObject({
    status: "broken",
    faults: [{ kind: "nan", tick: 0, path: "Body.y" }],
  });
  sim.dispatch("write", {});
  expect(() => encodeSave(sim)).toThrow("pending: 20001 is over the limit");
  expect(() => encodeReplay(record(sim).finish())).toThrow("at tick 0: 20001 is over the limit");
});

test("a run that passes the last tick is not written", () => {
  const sim = decodeSave(game, SAVE.replace('"tick": 30', `"tick": ${LAST_TICK}`)).value;
  const recorder = record(sim);
  sim.step();
  expect(() => encodeSave(sim)).toThrow("tick must be an integer from 0 to 2147483647");
  expect(() => encodeReplay(recorder.finish())).toThrow("start.tick + length");
});
