/** One match on a bad network, with clients that come late, reload, leave, stray or send no checks. A seed decides it all. */
import { expect } from "bun:test";
import { createRng } from "ticktape";
import { decodeReplay, encodeReplay, verifyReplay } from "ticktape/replay";
import { createTestNetwork } from "ticktape/testing";
import { Score, tagWith } from "../support/tag.ts";

const TROUBLES = ["none", "strays", "leaves", "keeps straying", "reloads", "is silent"];
const SLIP_TICK = 90;

const slipping = (isSlip) =>
  tagWith(function slip({ world, time }) {
    if (isSlip(time.tick)) world.resource(Score).tags++;
  });
const good = slipping(() => false);
const GAMES = {
  strays: slipping((tick) => tick === SLIP_TICK),
  "keeps straying": slipping((tick) => tick >= SLIP_TICK),
};

/** The last of those who start the match has the trouble. One more player and a spectator come late. */
export function play(seed) {
  const rng = createRng(seed);
  const trouble = TROUBLES[seed % TROUBLES.length];
  const startWith = rng.pick(trouble in GAMES ? [3, 3, 4, 7] : [2, 2, 3, 7]);
  const players = startWith + 1;
  const network = createTestNetwork({
    seed,
    delayMs: rng.int(10, 160),
    jitterMs: rng.int(0, 80),
    stallsPerMinute: 8,
    dropsPerMinute: 8,
  });
  const options = { players, startWith, seed, config: { players } };
  const join = (more, game = good) => network.join(game, { ...options, inputDelay: rng.pick([0, 0, 2]), ...more });
  const honest = Array.from({ length: startWith - 1 }, () => join());
  let odd = join({}, GAMES[trouble]);
  const said = new Map();
  let word = 0;
  function everyoneActs() {
    for (const client of [...honest, odd]) {
      if (!client.hasJoined || client.match.player === null || client.match.status === "ended") continue;
      const { match } = client;
      if (rng.chance(0.004)) client.isHidden = !client.isHidden;
      if (rng.chance(0.2)) match.act({ type: "axis", name: "move", value: rng.int(-1, 1) });
      if (rng.chance(0.1)) match.act({ type: "pointer", name: "aim", x: rng.int(0, 99), y: 0 });
      if (rng.chance(0.1)) match.act({ type: rng.pick(["press", "release"]), name: "jump" });
      if (!rng.chance(0.15)) continue;
      match.act({ type: "intent", name: "say", payload: { word: ++word } });
      said.set(match, [...(said.get(match) ?? []), word]);
    }
  }
  network.runUntil(() => [...honest, odd].every(({ hasJoined }) => hasJoined));
  const troubled = odd.match;
  if (trouble === "is silent") troubled.play.run.reports.take = () => [];
  // Sometimes past what the relay keeps of frames, so that the latecomers need a state.
  network.run(seed % 5 === 0 ? 24_000 : 2000, everyoneActs);
  // A page that reloads says no goodbye.
  if (trouble === "reloads") odd.drop(1e9);
  if (trouble === "leaves" || trouble === "reloads") troubled.leave();
  if (trouble === "reloads") odd = join({ secret: troubled.secret });
  honest.push(join(), join({ spectator: true }));
  network.run(3000, everyoneActs);
  const isLetGo = trouble === "keeps straying" || trouble === "is silent";
  if (isLetGo) network.runUntil(() => troubled.status === "ended");
  if (trouble === "strays")
    network.runUntil(() => troubled.desync?.strayed.length > 0 && troubled.agreedTick > SLIP_TICK);
  network.settle();
  // Evidence may be missing, and a latecomer then takes a while to make do without.
  if (trouble in GAMES) network.runUntil(() => honest.every(({ match }) => match.desync !== null));
  network.settle();
  const stays = !isLetGo && trouble !== "leaves";
  return { trouble, troubled, said, matches: [...honest, ...(stays ? [odd] : [])].map(({ match }) => match) };
}

/** Returns what kinds of thing the match had. */
export function expectSoundMatch(seed) {
  const { trouble, troubled, said, matches } = play(seed);
  const [first] = matches;
  const hasStray = trouble in GAMES;
  for (const { confirmed, desync, error, status } of matches) {
    const end = { seed, tick: confirmed.tick, hash: confirmed.hash(), error, status, strayed: desync?.strayed };
    const strayed = hasStray ? [troubled.player] : undefined;
    expect(end).toEqual({
      seed,
      tick: first.confirmedTick,
      hash: first.confirmed.hash(),
      error: null,
      status: "playing",
      strayed,
    });
  }
  if (trouble === "strays") expect([seed, first.desync.tick]).toEqual([seed, SLIP_TICK]);
  if (trouble === "keeps straying") expect(troubled.error.message, `seed ${seed}`).toContain("stray");
  if (trouble === "is silent") expect(troubled.error.message, `seed ${seed}`).toContain("no checks");
  // A seat is kept, and waited for, if the word that its player left was lost.
  if (trouble !== "leaves") expect([seed, first.confirmedTick - first.agreedTick < 120]).toEqual([seed, true]);
  expect([seed, matches.some(({ rollbacks }) => rollbacks > 0)]).toEqual([seed, true]);

  const replays = [first, matches.find(({ player }) => player === null)].map(
    (match) => decodeReplay(encodeReplay(match.replay())).value,
  );
  for (const replay of replays) {
    expect([seed, verifyReplay(good, replay).status]).toEqual([seed, "passed"]);
    expect(replay.expected.finalHash).toBe(first.confirmed.hash());
  }
  const words = replays[0].actions.filter(({ name }) => name === "say").map(({ payload }) => payload.word);
  for (const match of matches) {
    const own = new Set(said.get(match));
    expect([seed, words.filter((word) => own.has(word))]).toEqual([seed, [...own]]);
  }
  return {
    returns: first.confirmed.events("came").length,
    states: Number(replays[1].start !== null),
  };
}
