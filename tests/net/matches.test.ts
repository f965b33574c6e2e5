import { expect, test } from "bun:test";
import { encodeReplay } from "ticktape/replay";
import { expectSoundMatch, play } from "./seeded-match.ts";

/** `bun run test:matches` plays ten times as many. */
const MATCHES = Number(process.env.TICKTAPE_MATCHES ?? 24);
/** Time is simulated here, and the network gives up on a match that is stuck. How long the machine takes proves nothing. */
const NO_TIME_LIMIT = 0;

test(
  `${MATCHES} matches on a bad network outlive their worst client, end alike, verify, and take each action once`,
  () => {
    const seen = Array.from({ length: MATCHES }, (_, seed) => expectSoundMatch(seed));
    expect(seen.reduce((sum, { returns }) => sum + returns, 0)).toBeGreaterThan(2 * MATCHES);
    expect(seen.reduce((sum, { states }) => sum + states, 0)).toBeGreaterThanOrEqual(MATCHES / 5);
  },
  NO_TIME_LIMIT,
);

test("the same seed gives the same match", () => {
  const [a, b, other] = [7, 7, 8].map((seed) => play(seed).matches[0]);
  expect(encodeReplay(a.replay())).toBe(encodeReplay(b.replay()));
  expect(a.rollbacks).toBe(b.rollbacks);
  expect(other.confirmed.hash()).not.toBe(a.confirmed.hash());
});
