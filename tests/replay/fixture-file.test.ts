/** The parts of a file that only a fixture has, and the values that keyframes share. */
import { expect, test } from "bun:test";
import { decodeReplay, encodeReplay, makeFixture, verifyReplay } from "ticktape/replay";
import { unpackKeyframe } from "../../src/replay/file/keyframe.ts";
import { probe, recorded } from "./probe.ts";

const LARGE = Array.from({ length: 600 }, (_, index) => (index * 7919) % 1009);
const game = probe();
const { replay: plain } = recorded(game, (sim) => {
  sim.step();
  sim.dispatch("use", { slot: 1, note: LARGE });
  sim.step(2000);
});
const fixture = makeFixture(game, plain);
const text = encodeReplay(fixture);

function edited(edit) {
  const file = JSON.parse(text);
  edit(file);
  return decodeReplay(JSON.stringify(file));
}

test("a fixture comes back from its file whole", () => {
  expect(decodeReplay(text).value).toEqual(fixture);
  expect(encodeReplay(decodeReplay(text).value)).toBe(text);
});

test("what it proves and its summary come first, and the opaque part last", () => {
  const keys = Object.keys(JSON.parse(text));
  expect(keys.slice(0, 5)).toEqual(["format", "formatVersion", "game", "proves", "summary"]);
  expect(keys.at(-1)).toBe("expected");
  expect(text).toContain('\n    "ending": "no outcome, at tick 2001",\n');
});

test("the opaque part has one line for each key", () => {
  const lines = text.slice(text.indexOf('\n  "expected": {')).trim().split("\n");
  expect(lines).toHaveLength(Object.keys(JSON.parse(text).expected).length + 3);
});

test("a large value that does not change is stored once, and every keyframe has it", () => {
  const { keyframes, values } = JSON.parse(text).expected;
  const later = keyframes.filter(({ tick }) => tick > 1);
  expect(later.length).toBeGreaterThan(1);
  expect(Object.keys(values)).toHaveLength(1);
  for (const keyframe of later) {
    expect(keyframe.values).toBe(Object.keys(values)[0]);
    expect(keyframe.bytes).toBeLessThan(JSON.stringify(LARGE).length);
  }
  for (const keyframe of decodeReplay(text).value.expected.keyframes.filter(({ tick }) => tick > 1))
    expect(unpackKeyframe(keyframe).resources.Seen.last.note).toEqual(LARGE);
});

const referring = (referent) => (file) => {
  const entity = { entity: 1, born: 0, kind: 0, order: [0, 1], twin: [0, 1], values: "abcdef", ...referent };
  file.references = { poses: [], components: ["Body"], kinds: [[["Body"], ["Body.x"]]], entities: [entity] };
};
const sharedValue = (file) => Object.values(file.expected.values)[0];

test.each([
  [
    "marks cut short",
    (file) => file.expected.fingerprints.fields[0].splice(2, 1, "abc"),
    "expected.fingerprints.fields[0][2]",
  ],
  [
    "an unknown role",
    (file) => file.expected.fingerprints.fields[0].splice(1, 1, "x"),
    "expected.fingerprints.fields[0][1]",
  ],
  [
    "a missing print",
    (file) => delete file.expected.fingerprints.numbered,
    "expected.fingerprints.numbered is missing",
  ],
  ["an entity of no kind", referring({ kind: 1 }), "references.entities[0] does not fit its kind"],
  ["an entity with too few values", referring({ values: "" }), "references.entities[0] does not fit its kind"],
  ["an entity with damaged values", referring({ values: "zzzzzz" }), "references.entities[0].values"],
  ["a missing shared value", (file) => delete file.expected.values, "unknown value"],
  [
    "a shared value too large for its data",
    (file) => Object.assign(sharedValue(file), { bytes: 1e8 }),
    "bytes for its data",
  ],
])("%s is refused, by place", (_, edit, message) => {
  const { error } = edited(edit);
  expect(error.code).toBe("bad-replay");
  expect(error.message).toContain(message);
});

test.each([
  [
    "is cut short",
    (file) => Object.assign(sharedValue(file), { data: [sharedValue(file).data[0].slice(0, 112)] }),
    "does not unpack to",
  ],
  ["is not listed", (file) => delete file.expected.keyframes.at(-1).values, "lacks the value"],
])("a keyframe whose shared value %s is called damaged", (_, edit, message) => {
  const { value: replay } = edited(edit);
  expect(() => unpackKeyframe(replay.expected.keyframes.at(-1))).toThrow(message);
  expect(verifyReplay(probe({ blip: [2001] }), replay).divergence.keyframe).toEqual({ tick: 2001, differences: null });
});
