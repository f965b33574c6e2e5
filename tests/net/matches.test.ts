import { expect, test } from "bun:test";
import { createRng } from "ticktape";
import { decodeReplay, encodeReplay, verifyReplay } from "ticktape/replay";
import { createTestNetwork } from "ticktape/testing";
import tag from "../support/tag.ts";

const [GROUPS, MATCHES_EACH] = [6, 40];
/** Time is simulated here, and the network gives up on a match that is stuck. How long the machine takes proves nothing. */
const NO_TIME_LIMIT = 0;

/** Plays one match on a bad network. The last player and a spectator come late. */
function play(seed) {
  const rng = createRng(seed);
  const players = rng.pick([2, 2, 3, 4, 8]);
  const network = createTestNetwork({
    seed,
    delayMs: rng.int(10, 160),
    jitterMs: rng.int(0, 80),
    stallsPerMinute: 8,
    dropsPerMinute: 8,
  });
  const options = { players, startWith: Math.max(players - 1, 2), seed, config: { players } };
  const join = (more) => network.join(tag, { ...options, inputDelay: rng.pick([0, 0, 2]), ...more });
  const clients = Array.from({ length: options.startWith }, () => join());
  const said = Array.from({ length: players }, () => []);
  let word = 0;
  function everyoneActs() {
    for (const client of clients) {
      if (!client.hasJoined || client.match.player === null) continue;
      const { match } = client;
      if (rng.chance(0.004)) client.isHidden = !client.isHidden;
      if (rng.chance(0.2)) match.act({ type: "axis", name: "move", value: rng.int(-1, 1) });
      if (rng.chance(0.1)) match.act({ type: "pointer", name: "aim", x: rng.int(0, 99), y: 0 });
      if (rng.chance(0.1)) match.act({ type: rng.pick(["press", "release"]), name: "jump" });
      if (!rng.chance(0.15)) continue;
      match.act({ type: "intent", name: "say", payload: { word: ++word } });
      said[match.player].push(word);
    }
  }
  network.runUntil(() => clients.every(({ hasJoined }) => hasJoined));
  const [first] = clients;
  // Past what the relay keeps of frames, so that the latecomers need a state.
  network.run(seed % 10 === 0 ? 24_000 : 2000, everyoneActs);
  if (players > 2) clients.push(join());
  clients.push(join({ spectator: true }));
  network.run(3000, everyoneActs);
  network.settle();
  return { first: first.match, matches: clients.map(({ match }) => match), said };
}

test.each(Array.from({ length: GROUPS }, (_, group) => group * MATCHES_EACH))(
  "matches from seed %d on a bad network end alike, verify, and take each action once",
  (firstSeed) => {
    const seen = { returns: 0, states: 0 };
    for (let seed = firstSeed; seed < firstSeed + MATCHES_EACH; seed++) {
      const { first, matches, said } = play(seed);
      const ends = matches.map(({ confirmed, desync, error, status }) => ({
        seed,
        tick: confirmed.tick,
        hash: confirmed.hash(),
        desync,
        error,
        status,
      }));
      for (const end of ends) expect(end).toEqual({ ...ends[0], desync: null, error: null, status: "playing" });
      expect({ seed, rolledBack: matches.some(({ rollbacks }) => rollbacks > 0) }).toEqual({ seed, rolledBack: true });

      const replays = [first, matches.at(-1)].map((match) => decodeReplay(encodeReplay(match.replay())).value);
      for (const replay of replays) {
        expect({ seed, status: verifyReplay(tag, replay).status }).toEqual({ seed, status: "passed" });
        expect(replay.expected.finalHash).toBe(ends[0].hash);
      }
      const taken = said.map((_, seat) =>
        replays[0].actions
          .filter(({ name, player }) => name === "say" && player === seat)
          .map(({ payload }) => payload.word),
      );
      expect({ seed, taken }).toEqual({ seed, taken: said });
      seen.returns += first.confirmed.events("left").filter(({ tick }) => tick > 1).length;
      seen.states += replays[1].start ? 1 : 0;
    }
    expect(seen.returns).toBeGreaterThan(MATCHES_EACH);
    expect(seen.states).toBeGreaterThanOrEqual(MATCHES_EACH / 10);
  },
  NO_TIME_LIMIT,
);

test("the same seed gives the same match", () => {
  const [a, b, other] = [7, 7, 8].map((seed) => play(seed).first);
  expect(encodeReplay(a.replay())).toBe(encodeReplay(b.replay()));
  expect(a.rollbacks).toBe(b.rollbacks);
  expect(other.confirmed.hash()).not.toBe(a.confirmed.hash());
});
