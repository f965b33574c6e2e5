import { expect, test } from "bun:test";
import * as fc from "fast-check";
import {
  accountOf,
  agreeTerms,
  checkInputs,
  firstMismatch,
  partingAt,
  TracedPlayback,
  Translation,
} from "../../src/replay/internal.ts";
import { CHANGES, REFACTORS } from "./disguised-changes.ts";
import { build, change, changed, design, refactor, TICKS } from "./generated-games.ts";
import { fixtureOf, skirmish } from "./skirmish.ts";

function traceOf(game, replay, terms, watch) {
  const translation = new Translation(game, terms);
  const onTick = (sim) => translation.ticked(sim, sim.drainEvents());
  return translation.trace(new TracedPlayback(checkInputs(game, replay).value, { watch, onTick }).finish().trace);
}

function recorded(game, ticks = 40) {
  const replay = fixtureOf(game, (sim) => sim.step(ticks));
  return { replay, account: accountOf(game, replay) };
}

function causeOf(games, { replay, account } = recorded(games[0])) {
  const { terms, guessed, verdict } = agreeTerms(games[1], replay, account, []);
  const traces = (watch) => games.map((game, side) => traceOf(game, replay, terms[side], watch));
  const tick = firstMismatch(...traces());
  if (tick === undefined) return verdict.cannotTell && "cannot tell";
  return { ...partingAt(tick, ...traces(tick)), guessed };
}

test.each(Object.entries(CHANGES).filter(([, { cause }]) => cause))(
  "the cause is found if %s",
  (_, { make, cause }) => {
    const { tick, system, differences } = causeOf([make(false), make(true)]);
    expect({ tick, system, ...differences[0] }).toMatchObject(cause);
  },
);

test.each(Object.entries(REFACTORS))("there is none after an edit to %s", (_, [make]) => {
  expect(causeOf([make(false), make(true)])).toBeUndefined();
});

test("a change is given in today's names and numbers", () => {
  const today = skirmish({ health: "Vitals", hp: "life", foesFirst: true, particleFirst: true, damage: 3 });
  expect(causeOf([skirmish(), today])).toEqual({
    tick: 20,
    system: "fight",
    differences: [{ kind: "entity", entity: 4, path: "Vitals.life", expected: 46, actual: 44 }],
    guessed: [{ from: "Health.hp", to: "Vitals.life" }],
  });
});

test("a refactor does not move the tick at which a change is found", async () => {
  let changes = 0;
  for (const [game, edit, how] of await fc.sample(fc.tuple(design, refactor, change), {
    seed: 3,
    numRuns: 120,
  })) {
    const next = changed(game, how);
    const old = build(game);
    const past = recorded(old, TICKS);
    const [alone, together] = [{}, edit].map((edits) => causeOf([old, build(next, edits)], past));
    if (together === "cannot tell") continue;
    changes += Number(alone !== undefined);
    expect(together?.tick, JSON.stringify({ game, edit, how })).toBe(alone?.tick);
  }
  expect(changes).toBeGreaterThan(50);
});
