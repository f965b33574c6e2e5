import { describe, expect, test } from "bun:test";
import { deflateSync } from "fflate";
import { createSim, defineGame, field, resource } from "ticktape";
import { decodeReplay, encodeReplay, makeFixture, record, startFlightRecorder, verifyReplay } from "ticktape/replay";
import {
  Cursor,
  checkInputs,
  cutReplay,
  firstMismatch,
  openTimeline,
  recordedTrace,
  rerunReplay,
  startBranch,
  TracedPlayback,
} from "../../src/replay/internal.ts";
import { JOURNAL_CAPACITY, unwrap } from "../../src/values/internal.ts";
import { throughFile } from "./probe.ts";

const Laps = resource("Laps", { count: field.i32 });

/** Each option is what is announced at one place. None of them touches the state. */
function race({ start = ["go"], finish = ["ann", "bob"], cheer = ["hip", "hooray"], at = 9 } = {}) {
  return defineGame({
    id: "race",
    resources: [Laps],
    setup({ emit }) {
      for (const word of start) emit("start", word);
    },
    stages: {
      update: [
        function lap({ world, time, emit }) {
          if (time.tick % 4 === 0) emit("lap", ++world.resource(Laps).count);
        },
        function judge({ time, emit }) {
          if (time.tick === at) for (const who of finish) emit("finished", who);
        },
      ],
    },
    debug: { poses: { cheer: ({ emit }, index) => emit("cheer", cheer[index]) } },
  });
}

function play(sim) {
  sim.step(5);
  sim.debug.cheer(0);
  sim.debug.cheer(1);
  sim.step(15);
}

function recorded(game, script = play) {
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  script(sim);
  return throughFile(recorder.finish());
}

function indexed(game, replay) {
  const timeline = unwrap(openTimeline(game, replay));
  timeline.index();
  return timeline;
}

const game = race();
const replay = recorded(game);

describe.each([
  ["two events swap places", { finish: ["bob", "ann"] }, 9],
  ["an event is gone", { finish: ["ann"] }, 9],
  ["the events come a tick sooner", { at: 8 }, 8],
  ["setup emits another", { start: ["run"] }, 0],
  ["two poses swap what they emit", { cheer: ["hooray", "hip"] }, 5],
])("when %s", (_, change, tick) => {
  test("a plain recording and a fixture both fail at that tick", () => {
    for (const file of [replay, makeFixture(game, replay)]) {
      const result = verifyReplay(race(change), file);
      expect(result).toMatchObject({ status: "diverged", tick, eventsDifferAt: tick });
      expect(result.divergence).toBeUndefined();
    }
  });

  test("a timeline gives the same tick", () => {
    expect(indexed(race(change), replay)).toMatchObject({ differs: true, eventsDifferAt: tick, divergence: undefined });
  });
});

test("payloads that only look alike have different checks", () => {
  const payloads = [0, -0, Number.NaN, null, false, true, "", "0", [], {}, [[]], [0], { 0: 0 }, ["a", "b"], ["ab", ""]];
  const checks = payloads.map((payload) => recorded(race({ start: [payload] })).expected.eventChecks[0]);
  expect(new Set([0, ...checks]).size).toBe(payloads.length + 1);
});

test("the order in which a payload's keys are written makes no difference", () => {
  const file = recorded(race({ start: [{ a: 1, b: 2 }] }));
  expect(verifyReplay(race({ start: [{ b: 2, a: 1 }] }), file).status).toBe("passed");
});

test("events count even if the journal has dropped them", () => {
  const crowd = Array.from({ length: 2 * JOURNAL_CAPACITY + 1 }, (_, index) => index);
  const file = recorded(race({ finish: crowd }));
  expect(verifyReplay(race({ finish: crowd.with(0, -1) }), file)).toMatchObject({ eventsDifferAt: 9 });
});

test("a recording is the same whoever drains the journal, and on a fork of a new sim", () => {
  const sim = createSim(game, { seed: 1 });
  sim.drainEvents();
  for (const run of [sim.fork(), sim]) {
    const recorder = record(run);
    play(run);
    expect(recorder.finish().expected).toEqual(replay.expected);
  }
  expect(rerunReplay(game, replay).replay.expected).toEqual(replay.expected);
});

test("a rewind takes back the events of later ticks and poses", () => {
  const rewound = recorded(game, (sim) => {
    const start = sim.checkpoint();
    sim.step(3);
    sim.rewind(start);
    sim.step(5);
    sim.debug.cheer(0);
    const between = sim.checkpoint();
    sim.debug.cheer(0);
    sim.step(6);
    sim.rewind(between);
    sim.debug.cheer(1);
    sim.step(15);
  });
  expect(rewound.expected.eventChecks).toEqual(replay.expected.eventChecks);
});

describe("a replay that starts in a tick with events passes, and still holds the later ones:", () => {
  const expectHolds = (part) => {
    expect(part.start.tick).toBe(4);
    const traces = [replay, part].map(recordedTrace);
    expect([firstMismatch(...traces), firstMismatch(...traces.toReversed())]).toEqual([undefined, undefined]);
    expect(verifyReplay(game, throughFile(part)).status).toBe("passed");
    expect(verifyReplay(race({ finish: ["bob", "ann"] }), throughFile(part))).toMatchObject({ eventsDifferAt: 9 });
  };

  test("from a flight recorder", () => {
    const sim = createSim(game, { seed: 1 });
    const recorder = startFlightRecorder(sim);
    play(sim);
    expectHolds(recorder.replay({ seconds: 16 / 60 }));
  });

  test("from a cut", () => {
    const steps = cutReplay(indexed(game, replay), 4, 20, "a test");
    let step = steps.next();
    while (!step.done) step = steps.next();
    expectHolds(step.value);
  });
});

test.each([0, 4, 5])("a branch from tick %d of a run that ends in a pose has the checks of its own inputs", (from) => {
  const short = recorded(game, (sim) => {
    sim.step(5);
    sim.debug.cheer(0);
  });
  const cursor = new Cursor(indexed(game, short), from);
  const branch = startBranch(cursor, "a test");
  cursor.sim.debug.cheer(1);
  cursor.sim.debug.cheer(0);
  cursor.sim.step(10);
  const branched = branch.finish();
  expect(branched.expected.eventChecks).toEqual(rerunReplay(game, branched).replay.expected.eventChecks);
});

test("a flight recorder that has dropped its oldest ticks keeps each event at its tick", () => {
  const sim = createSim(game, { seed: 1 });
  const recorder = startFlightRecorder(sim);
  sim.step(220_001);
  expect(verifyReplay(game, recorder.replay({ seconds: 1 })).status).toBe("passed");
});

test("a sim that is rewound to another's first tick has that one's opening events", () => {
  const seeded = defineGame({ id: "seeded", setup: ({ emit, rng }) => emit("dealt", rng.next()), stages: {} });
  const moved = recorded(seeded, (sim) => sim.rewind(createSim(seeded, { seed: 2 }).checkpoint()));
  expect(moved).toMatchObject({ seed: 2, start: null });
  expect(verifyReplay(seeded, moved).status).toBe("passed");
});

test("a run that ends before its inputs do has no events after that", () => {
  function bell({ emit, end }) {
    emit("bell");
    end({ result: "win" });
  }
  const brief = defineGame({ id: "race", stages: { update: [bell] } });
  const { eventChecks } = rerunReplay(brief, { ...replay, actions: [] }).replay.expected;
  expect(eventChecks.findLastIndex((check) => check !== 0)).toBe(2);
});

test("a fixture with no event checks is still held to its sums, which are blind to order", () => {
  const { expected, ...rest } = makeFixture(game, replay);
  const old = throughFile({ ...rest, expected: { ...expected, eventChecks: undefined } });
  expect(verifyReplay(race({ finish: ["bob", "ann"] }), old).status).toBe("passed");
  expect(verifyReplay(race({ finish: ["ann"] }), old).status).toBe("diverged");
  expect(indexed(race({ finish: ["ann"] }), old).differs).toBe(true);
});

test("a file holds only the ticks that had events, however far apart", () => {
  const eventChecks = new Uint32Array(2 * 20_001);
  for (const slot of [0, 128, 257, 40_001]) eventChecks[slot] = 0xfedc_0000 + slot;
  const expected = { ...replay.expected, checks: new Uint32Array(20_001), eventChecks };
  const text = encodeReplay({ ...replay, length: 20_000, expected });
  expect(JSON.parse(text).expected.eventChecks.join("").length).toBeLessThan(100);
  expect(decodeReplay(text).value.expected.eventChecks).toEqual(eventChecks);
});

test("events that repeat take little room, in a run that has some in every tick", () => {
  const eventChecks = Uint32Array.from({ length: 2 * 20_001 }, (_, slot) => 0xfedc_ba90 + (slot % 7));
  const expected = { ...replay.expected, checks: new Uint32Array(20_001), eventChecks };
  const text = encodeReplay({ ...replay, length: 20_000, expected });
  expect(JSON.parse(text).expected.eventChecks.join("").length).toBeLessThan(2000);
  expect(decodeReplay(text).value.expected.eventChecks).toEqual(eventChecks);
});

const deflated = (...bytes) => deflateSync(Uint8Array.from(bytes));

test.each([
  [[], "cut short"],
  [[255, 255], "does not unpack"],
  [deflated(1, 0, 0, 0, 0, 0, 1, 2, 3), "cut short"],
  [deflated(0, 0, 0, 0, 0, 4, 1, 2, 3, 4), "past the replay's 20 ticks"],
  [deflated(0, 0, 0, 0, 0, 0, 1, 2, 3, 4), "past the replay's 20 ticks"],
  [deflateSync(new Uint8Array(1_000_000)), "past the replay's 20 ticks"],
])("damaged event checks are refused: %#", (bytes, message) => {
  const file = JSON.parse(encodeReplay(replay));
  file.expected.eventChecks = [Buffer.from(bytes).toString("base64")];
  expect(decodeReplay(JSON.stringify(file)).error.message).toContain(message);
});

test("a check is what docs/formats.md says", () => {
  const payload = { b: [null, false, true, Number.NaN], 10: 1, 9: "é" };
  const words = [
    [6, 5, ...Buffer.from("start")],
    [8, 3],
    [6, 1, 0x39, 6, 1, 0xe9],
    [6, 2, 0x31, 0x30, 5, 0, 0x3ff00000],
    [6, 1, 0x62, 7, 4, 1, 2, 3, 4],
  ];
  const word = (value) => BigInt.asUintN(32, value);
  const rotated = (value, by) => word((value << by) | (value >> (32n - by)));
  let check = 0n;
  for (const next of words.flat()) {
    const block = word(rotated(word(BigInt(next) * 0xcc9e2d51n), 15n) * 0x1b873593n);
    check = word(rotated(check ^ block, 13n) * 5n + 0xe6546b64n);
  }
  expect(recorded(race({ start: [payload] })).expected.eventChecks[0]).toBe(Number(check));
});

test("the trace of a long run has every check, also after it has been JSON", () => {
  const game = race();
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step(3000);
  const replay = recorder.finish();
  const { trace } = new TracedPlayback(unwrap(checkInputs(game, replay))).finish();
  const { checks, eventChecks } = JSON.parse(JSON.stringify(trace));
  expect(checks).toEqual([...replay.expected.checks]);
  expect(eventChecks).toEqual([...replay.expected.eventChecks]);
});
