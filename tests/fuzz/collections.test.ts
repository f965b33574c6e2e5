import { expect, test } from "bun:test";
import { createSim, gridRows } from "ticktape";
import { randomSource } from "../../src/bots/fuzz/random-input.ts";
import { simplerThan, withEarlierEntities } from "../../src/bots/fuzz/simpler.ts";
import { internalsOf } from "../../src/core/sim/simulation.ts";
import quarry from "../support/quarry.ts";

const sim = internalsOf(createSim(quarry, { seed: 1 }));
const next = randomSource(quarry, 1);
const actions = Array.from({ length: 4000 }, () => next(sim)).flat();
const isBad = ({ crew, pay, plan }) =>
  crew.some(({ who, job }) => who === 1 && job === "dig") &&
  Object.values(pay).some((sum) => sum >= 5) &&
  gridRows(plan).flat().includes(true);

test("payloads hold records and keys from the state's collections", () => {
  const wanted = actions.map(({ payload }) => payload.want);
  expect(wanted).toContainEqual({ id: "pick", count: 77 });
  expect(wanted.map(({ id }) => id)).toContain("iron ore");
});

test("every payload shrinks to the items, entries and cells that matter", () => {
  const bad = actions.filter(({ payload }) => isBad(payload));
  expect(bad.length).toBeGreaterThan(3);
  for (let best of bad) {
    for (let simpler = best; simpler; simpler = simplerThan(quarry, best).find(({ payload }) => isBad(payload)))
      best = simpler;
    expect({ ...best.payload, plan: gridRows(best.payload.plan) }).toEqual({
      crew: [{ who: 1, job: "dig" }],
      pay: { 0: 5 },
      plan: [[true]],
      want: { id: "", count: 0 },
    });
  }
});

test("entities are renumbered inside collections", () => {
  const action = { ...actions[0], payload: { crew: [{ who: 3 }, { who: 0 }], pay: { 5: 5 } } };
  expect(withEarlierEntities(quarry, action).payload).toEqual({ crew: [{ who: 2 }, { who: 0 }], pay: { 4: 5 } });
});
