import { expect, test } from "bun:test";
import { defineGame, field, resource } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { CHANGES, REFACTORS } from "./disguised-changes.ts";
import { fixtureOf } from "./skirmish.ts";

const verified = (make) =>
  verifyReplay(
    make(true),
    fixtureOf(make(false), (sim) => sim.step(40)),
  );

test.each(Object.entries(CHANGES))("it is not the same if %s", (_, { make, differs, doubts, kind }) => {
  const { playsTheSame, cannotTell, changes } = verified(make);
  expect(playsTheSame).toBe(false);
  if (doubts) expect(cannotTell).toContain(doubts);
  else expect(changes).toContainEqual(expect.objectContaining({ name: differs, ...(kind && { kind }) }));
});

test.each(Object.entries(REFACTORS))("it is the same after an edit to %s", (_, [make, renamed]) => {
  const { playsTheSame, fields } = verified(make);
  expect(playsTheSame).toBe(true);
  expect(Object.fromEntries(fields.renamed.map(({ from, to }) => [from, to]))).toEqual(renamed);
});

test("it is not the same if the entity that a field names is despawned in place of its twin", () => {
  const Aim = resource("Aim", { target: field.entity });
  function make(isNew) {
    function setup({ world }) {
      world.resource(Aim).target = world.spawn();
      world.spawn();
    }
    const cull = ({ world, time }) => void (time.tick === 20 && world.despawn(isNew ? 2 : 1));
    return defineGame({ id: "twins", resources: [Aim], setup, stages: { update: [cull] } });
  }
  expect(verified(make)).toMatchObject({ status: "diverged", playsTheSame: false });
});
