import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { external } from "ticktape";
import { encodeReplay, verifyReplay } from "ticktape/replay";
import { ownWritesBehind } from "../../src/net/internal.ts";
import { unpackKeyframe } from "../../src/replay/internal.ts";
import { located } from "../../tools/host/terminal/stack.ts";
import { Runner, Score, tagWith } from "../support/tag.ts";
import { room } from "./room.ts";

const SOURCE = readFileSync(import.meta.path, "utf8").split("\n");

/** From tick 100 on, it pushes seat 1 by `push`. */
const windy = (push, more = {}) =>
  tagWith(function wind({ world, time }) {
    world.each([Runner], (runner) => {
      if (time.tick >= 100 && runner.seat === 1) runner.x += push();
    });
  }, more);

function desyncOf(sides, conditions = undefined) {
  const played = room(sides, conditions);
  let frame = 0;
  played.network.run(3000, () => {
    if (++frame % 5 === 0) played.matches[0].act({ type: "pointer", name: "aim", x: frame, y: 0 });
  });
  expect(played.matches[1].rollbacks).toBeGreaterThan(0);
  return played;
}

test("a planted desync is named by tick, system and field, alike on every client", () => {
  const [game, other] = [windy(() => 0.5), windy(() => 0.25)];
  const { matches } = desyncOf([{ game }, { game: other }, { game }], { delayMs: 60, jitterMs: 30 });
  const [{ desync }] = matches;
  expect(desync).toMatchObject({ tick: 100, system: "wind", differencesTick: 100, strayed: [1] });
  expect(desync.differences).toMatchObject([{ kind: "entity", entity: 2, path: "Runner.x" }]);
  for (const match of matches) expect([match.desync, match.status]).toEqual([desync, "playing"]);
});

test("each of the two sides knows its own writes to the field, and no stack is in the report or the replay", () => {
  const { matches } = desyncOf([{ game: windy(() => 0.5) }, { game: windy(() => 0.25) }]);
  for (const match of matches) {
    const { place, stacks } = ownWritesBehind(match.desync);
    const lines = stacks.map((stack) => SOURCE[located({ stack }).at.split(":").at(-2) - 1]);
    expect([place.path, lines]).toEqual(["Runner.x", [expect.stringContaining("runner.x += push()")]]);
    expect(JSON.stringify(match.desync) + encodeReplay(match.replay())).not.toContain("desync.test");
  }
});

test("each side's replay is true to that side, and both hold the state of the tick", () => {
  const games = [windy(() => 0.5), windy(() => 0.25)];
  const { matches } = desyncOf(games.map((game) => ({ game })));
  expect(matches[1].desync.message).toBe(
    'the games of players 0 and 1 parted at tick 100, in the system "wind": entity 2 Runner.x is 8.5 for player 0 and 8.25 for player 1',
  );
  const replays = matches.map((match) => match.replay());
  expect(replays.map((replay, side) => verifyReplay(games[side], replay).status)).toEqual(["passed", "passed"]);
  expect(verifyReplay(games[0], replays[1])).toMatchObject({
    status: "diverged",
    tick: 100,
    divergence: { keyframe: { tick: 100 } },
  });
  const states = replays.map(({ expected }) => unpackKeyframe(expected.keyframes.find(({ tick }) => tick === 100)));
  expect(states.map(({ entities }) => entities[1].components.Runner.x)).toEqual([8.5, 8.25]);
  expect(encodeReplay(matches[0].replay({ seconds: 1 }))).toBeString();
});

test("state that is kept in a module, which rollbacks disturb, is named too", () => {
  let calls = 0;
  const game = windy(() => ++calls);
  const { matches } = desyncOf([{ game }, { game }]);
  expect(matches[0].desync).toMatchObject({ tick: 100, system: "wind", differences: [{ path: "Runner.x" }] });
});

test.each([3, 50, 400])(
  "so is a counter in a module that tips a rule once in %d calls, with the match's own values",
  (period) => {
    const games = [0, 1].map((start) => {
      let calls = start;
      return windy(() => (++calls % period === 0 ? 1 : 0));
    });
    const { network, matches } = desyncOf(games.map((game) => ({ game })));
    network.runUntil(() => matches[0].desync !== null);
    const { desync } = matches[0];
    expect(desync).toMatchObject({ system: "wind", differencesTick: desync.tick, differences: [{ path: "Runner.x" }] });
    const states = matches.map((match) =>
      unpackKeyframe(match.replay().expected.keyframes.find(({ tick }) => tick === desync.tick)),
    );
    const [{ expected, actual }] = desync.differences;
    expect([expected, actual]).toEqual(states.map(({ entities }) => entities[1].components.Runner.x));
  },
);

test("a slip that does not happen again has no system, and still has its tick and fields", () => {
  let slips = 1;
  const games = [windy(() => Math.max(slips--, 0)), windy(() => 0)];
  const { matches } = desyncOf([{ game: games[0], prediction: 0 }, { game: games[1] }]);
  expect(matches[1].desync).toMatchObject({
    tick: 100,
    system: null,
    differencesTick: 100,
    differences: [{ path: "Runner.x", expected: 9, actual: 8 }],
  });
  expect(matches[1].desync.message).toEndWith(
    "8 for player 1; to look for the cause, run ticktape audit on the match's replay",
  );
});

test("a desync in setup is at tick 0", () => {
  const games = [1, 2].map((tags) =>
    tagWith(undefined, {
      setup({ world }) {
        world.resource(Score).tags = tags;
      },
    }),
  );
  const { matches } = room(games.map((game) => ({ game })));
  expect(matches[0].desync).toMatchObject({
    tick: 0,
    system: "setup",
    differences: [{ path: "Score.tags", expected: 1, actual: 2 }],
  });
});

test("a run that ends or crashes on one side alone is a desync in that system", () => {
  const stopping = (stop) =>
    tagWith(function stopper(context) {
      if (context.time.tick === 100) stop(context);
    });
  const ended = room([{ game: stopping(({ end }) => end({ result: "win" })) }, { game: stopping(() => {}) }]);
  ended.network.run(2000);
  for (const match of ended.matches)
    expect(match.desync).toMatchObject({ tick: 100, system: "stopper", differences: [{ path: "outcome" }] });
  expect(ended.matches.map(({ status }) => status)).toEqual(["ended", "playing"]);

  const crashed = room([{ game: stopping(() => JSON.parse("{")) }, { game: stopping(() => {}) }]);
  expect(() => crashed.network.run(2000)).toThrow('"stopper" failed at tick 100');
  crashed.clients[0].isHidden = true;
  crashed.network.run(2000);
  expect(crashed.matches[1].desync).toMatchObject({ tick: 100, system: "stopper" });
});

test("a desync in the very last tick is found before the match ends", () => {
  const config = { ticks: 100 };
  const { network, matches } = room([1, 2].map((push) => ({ game: windy(() => push), config })));
  network.run(3000);
  for (const match of matches)
    expect([match.status, match.desync?.tick, match.desync?.system]).toEqual(["ended", 100, "wind"]);
});

test("a desync while a player was away is found on its return", () => {
  const { network, clients, matches } = room([1, 2].map((push) => ({ game: windy(() => push) })));
  clients[1].drop(9000);
  network.settle();
  for (const match of matches)
    expect(match.desync).toMatchObject({ tick: 100, system: "wind", differences: [{ path: "Runner.x" }] });
});

test("if the other side goes before it has given evidence, the tick is still told", () => {
  const { network, clients, matches } = room([1, 2].map((push) => ({ game: windy(() => push) })));
  network.runUntil(() => matches[1].confirmedTick >= 104);
  network.run(60);
  clients[1].drop(1e9);
  network.run(11_000);
  expect(matches[0].desync).toMatchObject({ tick: 100, system: null, differences: [] });
});

test("a game that cannot be saved gets the tick and the fields", () => {
  const externals = [external("Box", { create: () => ({}), observe: () => 0 })];
  const { network, matches } = room([1, 2].map((push) => ({ game: windy(() => push, { externals }) })));
  network.run(2000);
  expect(matches[0].desync).toMatchObject({
    tick: 100,
    system: null,
    differences: [{ path: "Runner.x", expected: 9, actual: 10 }],
  });
});

test("a spectator that strays is told, and the players are not troubled", () => {
  const { network, matches } = room();
  const watcher = network.join(
    windy(() => 1),
    { spectator: true },
  );
  network.settle();
  expect(watcher.match.desync).toMatchObject({ tick: 100, players: [] });
  expect(matches.map(({ desync }) => desync)).toEqual([null, null]);
});

test("a latecomer refuses a state whose hash is not the agreed one", () => {
  const lossy = (load) =>
    tagWith(undefined, {
      externals: [external("Box", { create: () => ({ n: 1 }), observe: (box) => box, save: ({ n }) => n, load })],
    });
  const game = lossy((n) => ({ n }));
  const { network } = room([{ game }, { game }]);
  network.run(25_000);
  const late = network.join(
    lossy(() => ({ n: 2 })),
    { spectator: true },
  );
  network.run(12_000);
  expect(() => late.match).toThrow("cannot catch up: the state is not the one that the players agreed on");
});

test("clients whose events differ have a desync, though their states agree", () => {
  const games = [1, Number.NaN].map((gust) =>
    tagWith(function herald({ time, emit }) {
      if (time.tick === 100) emit("gust", { gust });
    }),
  );
  const { matches } = desyncOf(games.map((game) => ({ game })));
  expect(matches[0].desync).toMatchObject({ tick: 100, system: "herald", events: { expected: { type: "gust" } } });
  expect(matches[1].desync.message).toEndWith('"gust" {"gust":1} for player 0 and "gust" {"gust":NaN} for player 1');
});

test("values that only running the tick again gave are not told as the players'", () => {
  // Each side has had its own push, and gives yet another whenever the tick is run again.
  const games = [1, 2].map((push) => {
    let isPast = false;
    return tagWith(function wind({ world, time }) {
      isPast ||= time.tick > 100;
      if (time.tick === 100) world.resource(Score).tags = isPast ? 10 * push : push;
    });
  });
  const { network, clients, matches } = room(games.map((game) => ({ game, prediction: 0 })));
  clients[1].drop(2500);
  network.settle();
  const [{ expected, actual }] = matches[0].desync.differences;
  expect([matches[0].desync.system, expected, actual]).toEqual(["wind", 1, 2]);
});
