import { expect, test } from "bun:test";
import { external } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { createTestNetwork } from "ticktape/testing";
import arena from "../../examples/arena/game.ts";
import topple from "../../examples/topple/game.ts";
import tag, { Jump, Move, Runner, tagWith } from "../support/tag.ts";
import { room, runnerOf } from "./room.ts";

const move = (value) => ({ type: "axis", name: "move", value });
const wiggle =
  (matches, frames = { count: 0 }) =>
  () => {
    if (++frames.count % 7 === 0) for (const match of matches) match.act(move(frames.count % 2 ? 1 : -1));
  };

test.each([0, 20])(
  "with a round trip of 150 ms and %d of jitter, a player's input shows in the next frame",
  (jitterMs) => {
    const { network, matches } = room(undefined, { delayMs: 75 - jitterMs / 2, jitterMs });
    const [a] = matches;
    network.run(5000);
    let missed = 0;
    for (let aim = 1; aim <= 300; aim++) {
      a.act({ type: "pointer", name: "aim", x: aim, y: 0 });
      network.run(17);
      if (runnerOf(a.sim, 0).aim !== aim) missed++;
    }
    // A client that slows down to follow the round trip has a frame with no tick now and then.
    expect(missed).toBeLessThanOrEqual(jitterMs === 0 ? 0 : 3);
    expect(a.roundTripMs).toBeWithin(140, 160);
    expect(a.rollbacks).toBeLessThanOrEqual(jitterMs === 0 ? 0 : 6);
    expect(matches[1].rollbacks).toBeGreaterThan(200);
  },
);

test("both sides roll back about equally, also if one is much nearer to the relay", () => {
  const { network, clients, matches } = room();
  clients[0].conditions.delayMs = 10;
  clients[1].conditions.delayMs = 100;
  network.run(15_000);
  network.run(10_000, wiggle(matches));
  const [near, far] = matches.map(({ rollbacks }) => rollbacks);
  expect(near).toBeGreaterThan(70);
  expect(far / near).toBeWithin(0.9, 1.1);
});

test("an input delay holds the player's own input back, and shortens rollbacks by as much", () => {
  const depths = [0, 4].map((inputDelay) => {
    const { network, matches } = room([{ inputDelay }, { inputDelay }]);
    const [a] = matches;
    a.act(move(1));
    network.run((inputDelay * 1000) / 60);
    expect(runnerOf(a.sim, 0).x).toBe(0);
    network.run(17);
    expect(runnerOf(a.sim, 0).x).toBe(1);
    network.run(3000, wiggle(matches));
    return a.rolledBackTicks / a.rollbacks;
  });
  expect(depths[0] - depths[1]).toBeCloseTo(4, 0);
});

test("a client never runs further ahead than its window, and a stalled player holds up nobody", () => {
  const { network, clients, matches } = room([{ prediction: 12 }, {}]);
  const [a, b] = matches;
  const before = b.confirmedTick;
  clients[0].stall(3000);
  let furthest = 0;
  network.run(3000, () => {
    furthest = Math.max(furthest, a.sim.tick - a.confirmedTick);
  });
  expect(furthest).toBe(12);
  expect(b.confirmedTick - before).toBeWithin(179, 182);
  network.run(500);
  expect(a.confirmedTick).toBeWithin(b.confirmedTick - 2, b.confirmedTick + 3);
});

test("a round trip longer than the window delays a player's input, and is no cause of wrong guesses", () => {
  const { network, matches } = room([{ prediction: 4 }, {}], { delayMs: 150 });
  network.run(3000);
  const [a] = matches;
  const before = a.sim.tick;
  network.run(2000, wiggle([a]));
  expect(a.sim.tick - before).toBeWithin(119, 122);
  expect(a.rollbacks).toBe(0);
  expect(matches[1].rollbacks).toBeGreaterThan(10);
});

test("with no prediction the sim is always the confirmed one, and goes at an even pace through jitter", () => {
  const { network, matches } = room([{ prediction: 0 }, { prediction: 0 }], { delayMs: 40, jitterMs: 40 });
  const [a, b] = matches;
  network.run(8000);
  const act = wiggle(matches);
  const ticks = [];
  network.run(5000, () => {
    act();
    expect(a.sim.hash()).toBe(a.confirmed.hash());
    ticks.push(a.sim.tick);
  });
  expect(ticks.filter((tick, index) => index > 0 && tick !== ticks[index - 1] + 1).length).toBeLessThan(15);
  network.settle();
  expect([a.rollbacks, a.sim.hash()]).toEqual([0, b.sim.hash()]);
  expect(runnerOf(a.sim, 1).x).not.toBe(8);
});

test.each([1, 10, 144, 1000])("a game of %d ticks a second plays to its end", (tickRate) => {
  const game = tagWith(undefined, { tickRate });
  const side = { game, config: { ticks: 8 * tickRate } };
  const { network, matches } = room([side, side]);
  network.run(10_000, wiggle(matches));
  const [a, b] = matches;
  expect([a.status, a.error, a.desync, a.confirmed.outcome?.result]).toEqual(["ended", null, null, "win"]);
  expect(a.sim.hash()).toBe(b.confirmed.hash());
  expect(a.rollbacks).toBeGreaterThan(0);
});

test("a hidden tab keeps its seat, has its checks compared, and is up to date in its first frame back", () => {
  const { network, clients, matches } = room();
  const [a, b] = matches;
  clients[0].isHidden = true;
  network.run(90_000, wiggle([b]));
  expect([a.status, b.confirmed.events("left")]).toEqual(["playing", []]);
  clients[0].isHidden = false;
  network.run(17);
  expect(a.sim.tick).toBeWithin(b.sim.tick - 2, b.sim.tick + 3);
  expect(a.confirmedTick).toBeWithin(b.confirmedTick - 2, b.confirmedTick + 3);
});

test("a crash or an ending that only a wrong guess leads to is taken back", () => {
  const game = tagWith(function cliff({ world, end }) {
    world.each([Runner], ({ seat, x }) => {
      if (seat === 1 && x > 21) throw new Error("over the edge");
      if (seat === 0 && x < -13) end({ result: "loss" });
    });
  });
  const { network, matches } = room([{ game }, { game }], { delayMs: 100 });
  const [a, b] = matches;
  const seen = new Set();
  const watch = () => seen.add(b.sim.outcome?.result).add(a.sim.tick - a.confirmedTick < 6 && "held back");
  for (const [match, value] of [
    [b, 1],
    [a, -1],
  ]) {
    match.act(move(value));
    network.run(200, watch);
    match.act(move(0));
    network.run(1000, watch);
  }
  expect([...seen]).toContainValues(["loss", "held back"]);
  expect([a.status, b.sim.outcome, runnerOf(a.sim, 1).x, runnerOf(b.sim, 0).x]).toEqual(["playing", null, 20, -12]);
});

test("a crash in a confirmed tick is thrown by update, and its replay repeats it", () => {
  const game = tagWith(function trap({ input }) {
    if (input.pressed(Jump, 1)) throw new Error("snap");
  });
  const { network, matches } = room([{ game }, { game }]);
  matches[1].act({ type: "press", name: "jump" });
  expect(() => network.run(1000)).toThrow(/the system "trap" failed at tick \d+: snap/);
  expect(verifyReplay(game, matches[0].replay())).toMatchObject({ status: "crashed", faults: [{ system: "trap" }] });
});

test("nothing but the match moves its sim, and input to the sim goes to the match as the client's own", () => {
  const { network, matches } = room();
  const [a, b] = matches;
  expect(() => b.sim.step()).toThrow("this sim belongs to a match");
  expect(() => b.sim.rewind(b.sim.checkpoint())).toThrow("this sim belongs to a match");
  expect(() => b.sim.pose("$despawn", [1])).toThrow("this sim belongs to a match");
  expect(() => b.act({ type: "press", name: "fly" })).toThrow('unknown action "fly"');
  expect(() => b.act({ type: "press", name: "away" })).toThrow("only the match itself");
  expect(() => b.act({ type: "intent", name: "say", payload: { text: "x".repeat(20_000) } })).toThrow("over the limit");
  b.sim.press("jump", 0);
  network.settle();
  expect(a.confirmed.events("jump")).toMatchObject([{ payload: { seat: 1 } }]);
});

test("more actions than a message or the relay's rate allows all arrive, in order", () => {
  const { network, clients, matches } = room();
  const words = Array.from({ length: 8000 }, (_, word) => word);
  for (const word of words) matches[0].act({ type: "intent", name: "say", payload: { word } });
  clients[0].stall(6000);
  network.settle();
  expect(matches[1].confirmed.events("said").map(({ payload }) => payload.word)).toEqual(words);
});

function counting(state, more = {}) {
  const Counter = external("Counter", { create: state, observe: (counter) => ({ ...counter }), ...more });
  function count({ world, input }) {
    world.external(Counter).sum += 2 + input.axis(Move, 0);
  }
  return tagWith(count, { externals: [Counter] });
}

test("a game that cannot be saved plays with no prediction, and a latecomer gets all its frames", () => {
  const game = counting(() => ({ sum: 0 }));
  expect(() => createTestNetwork().join(game, { prediction: 5 })).toThrow(
    "cannot predict: the external Counter has no save",
  );
  const { network, matches } = room([{ game }, { game }]);
  network.run(120_000, wiggle(matches));
  const late = network.join(game, { spectator: true });
  network.settle();
  expect(late.match.confirmed.hash()).toBe(matches[0].confirmed.hash());
  expect(verifyReplay(game, late.match.replay())).toMatchObject({ status: "passed", ticks: late.match.confirmedTick });
});

test("an external whose state is in a module is refused prediction, and plays without", () => {
  const shared = { sum: 0 };
  const game = counting(() => Object.assign(shared, { sum: 0 }), {
    save: ({ sum }) => sum,
    load: (sum) => Object.assign(shared, { sum }),
  });
  expect(() => room([{ game }])).toThrow("two sims share the state of the external Counter");
  const [match] = room([{ game, prediction: 0 }]).matches;
  expect(shared.sum).toBe(2 * match.confirmedTick);
});

test.each([
  ["arena", arena, { players: 2 }, (frame) => ({ type: "axis", name: "moveX", value: frame % 2 ? 1 : -1 })],
  ["topple, with Rapier,", topple, {}, (frame) => ({ type: "pointer", name: "aim", x: 300 + frame, y: 200 })],
])("%s plays online as it is", (_, game, config, actionAt) => {
  const { network, matches } = room([
    { game, config },
    { game, config },
  ]);
  let frame = 0;
  network.run(4000, () => {
    if (++frame % 9 === 0) for (const match of matches) match.act(actionAt(frame));
  });
  network.settle();
  const [a, b] = matches;
  expect([a.confirmed.hash(), a.desync]).toEqual([b.confirmed.hash(), null]);
  expect(b.rollbacks).toBeGreaterThan(10);
  a.leave();
  expect(verifyReplay(game, a.replay()).status).toBe("passed");
});

test("a spectator follows the match, and cannot act", () => {
  const { network, matches } = room();
  const watcher = network.join(tag, { spectator: true });
  network.run(2000, wiggle(matches));
  network.settle();
  expect([watcher.match.player, watcher.match.sim.hash()]).toEqual([null, matches[0].confirmed.hash()]);
  expect(() => watcher.match.act(move(1))).toThrow("a spectator cannot act");
});
