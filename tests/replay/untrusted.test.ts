import { expect, test } from "bun:test";
import { action, createSim, defineGame, field, resource } from "ticktape";
import { decodeReplay, encodeReplay, record, replayUntrusted, verifyReplay } from "ticktape/replay";
import { unpackKeyframe } from "../../src/replay/file/keyframe.ts";
import { packJson } from "../../src/replay/file/packed.ts";
import { Jump, Score, tagWith } from "../support/tag.ts";

const game = tagWith(
  function trap({ input }) {
    if (input.pressed(Jump, 1)) throw new Error("snap");
  },
  {
    debug: {
      poses: {
        cheat({ world }) {
          world.resource(Score).words = 999;
        },
      },
    },
  },
);
const server = { seed: 1, config: { ticks: 60 }, maxTicks: 600 };

function recorded(play, { seed, config } = server, before = (_sim) => {}) {
  const sim = createSim(game, { seed, config });
  before(sim);
  const recorder = record(sim);
  play(sim);
  sim.step(60);
  return recorder.finish();
}
const honest = (sim) => sim.dispatch("say", { word: 1 });

test("an honest run gives its final state, which cannot be moved", () => {
  const replay = recorded(honest);
  const { value: sim } = replayUntrusted(game, replay, server);
  expect([sim.tick, sim.outcome.result, sim.world.resource(Score).words]).toEqual([60, "win", 1]);
  expect([sim.hash(), sim.step]).toEqual([replay.expected.finalHash, undefined]);
  expect(sim.events("said")).toHaveLength(1);
});

test.each([
  ["a built-in pose", () => recorded((sim) => sim.pose("$despawn", [1])), "pose", 'the pose "$despawn" at tick 0'],
  ["the game's own pose", () => recorded((sim) => sim.debug.cheat()), "pose", 'the pose "cheat" at tick 0'],
  [
    "a start state",
    () => recorded(honest, server, (sim) => sim.debug.cheat()),
    "start",
    "starts from a state of its own",
  ],
])("%s verifies, and is refused here", (_, make, reason, message) => {
  const replay = make();
  expect(verifyReplay(game, replay).ok).toBe(true);
  expect(replayUntrusted(game, replay, server).error).toMatchObject({
    code: "bad-replay",
    reason,
    message: expect.stringContaining(message),
  });
});

test("too many ticks or actions are refused unplayed", () => {
  const replay = recorded(honest);
  expect(replayUntrusted(game, { ...replay, length: 601 }, server).error.message).toContain(
    "601 is over the limit of 600 ticks",
  );
  const busy = recorded((sim) => Array(9601).fill(sim).forEach(honest));
  expect(replayUntrusted(game, busy, server).error).toMatchObject({
    reason: "too-long",
    message: expect.stringContaining("limit of 9600 actions"),
  });
  expect(replayUntrusted(game, busy, { ...server, maxActions: 9601 }).ok).toBe(true);
});

test("whatever else is wrong with the replay is a result, and the server's own mistake is thrown", () => {
  const replay = recorded(honest);
  const jump = { tick: 3, type: "press", name: "jump", player: 1 };
  expect(replayUntrusted(game, { ...replay, actions: [...replay.actions, jump] }, server).error).toMatchObject({
    code: "system-failed",
    reason: "crashed",
    system: "trap",
    tick: 4,
  });
  for (const bad of [
    null,
    "text",
    { ...replay, game: { id: "other" } },
    { ...replay, length: -1 },
    { ...replay, expected: undefined },
    { ...replay, expected: { ...replay.expected, checks: [] } },
    { ...replay, actions: [{ ...jump, name: "fly" }] },
  ])
    expect(replayUntrusted(game, bad, server).error.code).toBe("bad-replay");
  expect(() => replayUntrusted(game, replay, { seed: 1 })).toThrow("maxTicks must be an integer");
});

const Purse = resource("Purse", { points: field.f64 });
const Lean = action.axis("lean");
const Buy = action.intent("buy", {
  n: field.f64,
  lots: field.list(field.record({ n: field.f64 })),
  byName: field.map(field.string, field.f64),
  plots: field.grid(field.f64, 1, 1),
  note: field.json(null),
});

function shop({ worth = 1, ...definition } = {}) {
  function earn({ world, input }) {
    world.resource(Purse).points += worth * input.axis(Lean);
    for (const { n } of input.intents(Buy)) world.resource(Purse).points += n;
  }
  const declared = { resources: [Purse], actions: [Lean, Buy], config: { lives: field.i32.default(3) } };
  return defineGame({
    id: "shop",
    ...declared,
    levels: { easy() {}, hard() {} },
    stages: { update: [earn] },
    ...definition,
  });
}

/** The file of a run that earns 20 points, from tick 11 on. */
function upload(game, { build, ...start } = {}) {
  const sim = createSim(game, { seed: 1, ...start });
  const recorder = record(sim, { build });
  sim.step(10);
  sim.dispatch("buy", { n: 0 });
  sim.setAxis("lean", 1);
  sim.step(20);
  return encodeReplay(recorder.finish());
}

function verdictOn(text, game = shop(), options = {}) {
  const run = replayUntrusted(game, decodeReplay(text).value, { seed: 1, maxTicks: 600, ...options });
  return run.ok ? run.value.world.resource(Purse).points : [run.error.reason, run.error.tick];
}

test.each([
  ["game", upload(shop({ id: "other" })), shop(), {}],
  ["version", upload(shop()), shop({ version: 2 }), {}],
  ["version", upload(shop({ version: 2 })), shop(), {}],
  ["build", upload(shop({ worth: 2 }), { build: "old" }), shop(), { build: "new" }],
  ["build", upload(shop()), shop(), { build: "new" }],
  ["tick-rate", upload(shop({ tickRate: 30 })), shop(), {}],
  ["seed", upload(shop(), { seed: 2 }), shop(), {}],
  ["level", upload(shop()), shop(), { level: "hard" }],
  ["level", upload(shop(), { level: "hard" }), shop(), {}],
  ["config", upload(shop(), { config: { lives: 9 } }), shop(), {}],
  ["config", upload(shop()), shop(), { config: { lives: 1 } }],
])("a replay of another %s than the server's is refused for that", (reason, text, game, options) => {
  expect(verdictOn(text, game, options)).toEqual([reason, 0]);
});

test("a default that is spelled out is the same header, and a build counts only if the server names one", () => {
  const spelledOut = { level: "easy", config: { lives: 3 }, build: "a" };
  expect(verdictOn(upload(shop(), spelledOut))).toBe(20);
  expect(verdictOn(upload(shop(), { build: "a" }), shop(), spelledOut)).toBe(20);
});

test("other rules, an edited action and a claimed outcome are each refused at their tick", () => {
  const text = upload(shop());
  expect(verdictOn(text, shop({ worth: 2 }))).toEqual(["diverged", 11]);
  expect(verdictOn(text.replace(/"n": ?0/, '"n":7'))).toEqual(["diverged", 11]);
  const replay = decodeReplay(text).value;
  expect(verdictOn(encodeReplay({ ...replay, expected: { ...replay.expected, outcome: { result: "win" } } }))).toEqual([
    "diverged",
    30,
  ]);
});

test("an older version's inputs are migrated, and count only if they lead to the state that the player saw", () => {
  const flip = (data) => ({
    ...data,
    actions: data.actions.map((it) => (it.type === "axis" ? { ...it, value: -it.value } : it)),
  });
  const flipped = (worth, inputs = flip) => shop({ worth, version: 2, migrations: { 2: { inputs } } });
  const text = upload(shop());
  expect(verdictOn(text, flipped(-1))).toBe(20);
  expect(verdictOn(text, flipped(-2))).toEqual(["version", 11]);
  const replay = decodeReplay(text).value;
  const last = replay.expected.keyframes.at(-1);
  const bloated = { ...last, ...packJson(JSON.stringify(unpackKeyframe(last)).padEnd(1e6)) };
  const heavy = encodeReplay({ ...replay, expected: { ...replay.expected, keyframes: [bloated] } });
  expect(verdictOn(heavy, flipped(-1))).toEqual(["version", 11]);
  expect(
    verdictOn(
      text,
      flipped(-1, () => null),
    ),
  ).toEqual(["version", 0]);
});

test.each(['{"$":"NaN"}', '{"$":"Infinity"}', '{"$":"-Infinity"}', "1e999"])(
  "%s is refused at any depth of an action",
  (number) => {
    const file = JSON.parse(upload(shop()));
    for (const payload of [
      { n: "?" },
      { lots: [{ n: 1 }, { n: "?" }] },
      { byName: { axe: "?" } },
      { plots: { legend: { x: "?" }, rows: ["x"] } },
      { note: { deep: [[0, "?"]] } },
    ]) {
      const text = JSON.stringify({ ...file, actions: [[4, "intent", "buy", payload]] }).replace('"?"', number);
      expect([payload, verdictOn(text)]).toEqual([payload, ["action", 4]]);
    }
  },
);
