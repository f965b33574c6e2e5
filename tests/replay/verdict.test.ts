import { describe, expect, test } from "bun:test";
import { createSim } from "ticktape";
import { record, verifyReplay } from "ticktape/replay";
import { throughFile } from "./probe.ts";
import { fixtureOf, skirmish } from "./skirmish.ts";

const fixture = fixtureOf(skirmish());
const verified = (edit, replay = fixture) => verifyReplay(skirmish(edit), replay);
const NOTHING = { renamed: [], added: [], removed: [], changed: [] };

const REFACTORS = [
  ["a renamed field", { hp: "life" }, { renamed: [{ from: "Health.hp", to: "Health.life" }] }],
  [
    "a renamed component",
    { health: "Vitals" },
    {
      renamed: [
        { from: "Health.armour", to: "Vitals.armour" },
        { from: "Health.hp", to: "Vitals.hp" },
        { from: "Health.scars", to: "Vitals.scars" },
      ],
    },
  ],
  ["a renamed resource", { team: "Side" }, { renamed: [{ from: "Team.score", to: "Side.score" }] }],
  ["a new resource", { withStats: true }, { added: ["Stats.ticks"] }],
  ["a new config field", { withVolume: true }, { added: ["config.volume"] }],
  ["a new field", { withAge: true }, { added: ["Health.age"] }],
  ["a new component on an old entity", { withGlow: true }, { added: ["Glow.size"] }],
  ["a new kind of entity that has an old component", { sparks: true }, { added: ["Spark.life"] }],
  ["a new kind of entity that is spawned first", { particleFirst: true }, { added: ["Spark.life"] }],
  ["spawns in another order", { foesFirst: true }, {}],
  ["a name for an entity", { named: true }, {}],
  ["a field that never changed, removed", { withoutArmour: true }, { removed: ["Health.armour"] }],
];

test("a fixture passes on the code that made it", () => {
  expect(verified({})).toMatchObject({ status: "passed", ticks: 90 });
});

describe.each(REFACTORS)("%s", (_, edit, fields) => {
  test("plays the same, and is named", () => {
    const result = verified(edit);
    expect(result).toMatchObject({ ok: false, status: "diverged", playsTheSame: true, changes: [] });
    expect(result.fields).toEqual({ ...NOTHING, ...fields });
  });

  test("does not hide a change of one number", () => {
    const result = verified({ ...edit, speed: 1.0001 });
    expect(result.playsTheSame).toBe(false);
    expect(result.fields.changed).toEqual(["Position.x"]);
  });
});

test("all of those that add or rename play the same together", () => {
  const edit = Object.assign({}, ...REFACTORS.slice(0, -1).map(([, edit]) => edit));
  expect(verified(edit)).toMatchObject({ playsTheSame: true, newKinds: [["Position", "Spark"]] });
});

test("a field that is renamed and changed does not pass for one removed and one added", () => {
  expect(verified({ hp: "life", damage: 3 })).toMatchObject({
    playsTheSame: false,
    cannotTell: expect.stringContaining("Health.hp is gone and Health.life is new"),
  });
});

test("changes are listed earliest first, each with ticks that hold its first difference", () => {
  const { fields, changes } = verified({ points: 2, damage: 3, speed: 2 });
  expect(fields.changed).toEqual(["Position.x", "Health.hp", "Team.score"]);
  for (const [index, tick] of [1, 20, 45].entries()) {
    expect(changes[index].from).toBeLessThanOrEqual(tick);
    expect(changes[index].to).toBeGreaterThanOrEqual(tick);
    expect(changes[index].to - changes[index].from).toBeLessThan(7);
  }
});

test("two entities that swap one field's history do not play the same", () => {
  expect(verified({ swapped: true })).toMatchObject({ playsTheSame: false, fields: NOTHING });
  expect(verified({ swapped: true }).changes).toMatchObject([{ kind: "swapped", name: "Position.x" }]);
  expect(verified({ swapped: true, withoutArmour: true }).playsTheSame).toBe(false);
});

test("an entity with old components alone is no new kind", () => {
  expect(verified({ particleFirst: "bare" })).toMatchObject({
    playsTheSame: false,
    fields: { changed: ["Position.x"] },
  });
});

test("removing a field that changed is a change", () => {
  const result = verified({ withoutScars: true });
  expect(result).toMatchObject({ playsTheSame: false, changes: [{ kind: "removed", name: "Health.scars" }] });
});

test("a field may be removed while the spawns are reordered", () => {
  expect(verified({ withoutArmour: true, foesFirst: true }).playsTheSame).toBe(true);
});

test.each([
  ["another definition", (prints) => ({ ...prints, definition: prints.definition - 1 })],
  ["another run", () => fixtureOf(skirmish({ speed: 2 })).expected.fingerprints],
  ["a merge of two files", (prints) => ({ ...prints, fields: prints.fields.slice(1) })],
])("fingerprints of %s give no verdict", (_, spoil) => {
  const expected = { ...fixture.expected, fingerprints: spoil(fixture.expected.fingerprints) };
  expect(verified({ speed: 2, hp: "life" }, throughFile({ ...fixture, expected }))).toMatchObject({
    playsTheSame: false,
    cannotTell: expect.stringContaining("out of date"),
  });
});

describe("events", () => {
  test.each([
    ["a deleted emit", { silent: true }, [8, 0]],
    ["another payload", { loud: 2 }, [8, 8]],
  ])("%s fails although every state is as recorded", (_, edit, counts) => {
    const result = verified(edit);
    expect(result).toMatchObject({ ok: false, playsTheSame: false, changes: [{ kind: "event", name: "hit", counts }] });
    expect(result.divergence).toBeUndefined();
  });

  test("a payload that names another entity fails, also when every number has moved", () => {
    expect(verified({ blameVictim: true }).playsTheSame).toBe(false);
    expect(verified({ blameVictim: true, foesFirst: true }).playsTheSame).toBe(false);
  });

  test("a type that the recording did not have is a change", () => {
    expect(verified({ cheer: true })).toMatchObject({
      playsTheSame: false,
      changes: [{ name: "cheer", counts: [0, 1] }],
    });
  });
});

test("a replay with no fingerprints says that it cannot tell", () => {
  const sim = createSim(skirmish(), { seed: 7 });
  const recorder = record(sim);
  sim.step(200);
  expect(verified({ hp: "life" }, recorder.finish())).toMatchObject({
    playsTheSame: false,
    cannotTell: expect.stringContaining("no fingerprints"),
  });
});

describe.each([
  ["an intent", (sim) => sim.act({ type: "intent", name: "heal", payload: { who: 2 } })],
  ["a pose of the game", (sim) => sim.debug.bless(3, 2)],
])("an entity that %s gives by number", (_, give) => {
  const healing = (edit) =>
    fixtureOf(skirmish(edit), (sim) => {
      sim.step(10);
      give(sim);
      sim.step(200);
    });

  test.each([{ particleFirst: true }, { foesFirst: true }, { foesFirst: true, health: "Vitals", hp: "life" }])(
    "is found again after %j",
    (edit) => expect(verified(edit, healing()).playsTheSame).toBe(true),
  );

  test("is found again when it is born with other values", () => {
    const result = verified({ particleFirst: true, foes: [31, 40] }, healing());
    expect(result).toMatchObject({ status: "diverged", fields: { changed: ["Health.hp"] } });
  });

  test("is never taken for another when it has gone", () => {
    const result = verified({ particleFirst: true, foes: [] }, healing());
    expect(result).toMatchObject({ status: "refused", error: { code: "no-entity", tick: 10 } });
    expect(result.error.message).toContain("meant entity 2 (Foe, Health, Position; born at tick 0)");
  });
});

test("a win that comes a tick later is reached by playing on", () => {
  expect(verified({ winAt: 91 })).toMatchObject({
    playsTheSame: false,
    endsAsRecorded: true,
    endTick: 91,
    playedOn: 1,
  });
  expect(verified({ winAt: 9000 })).toMatchObject({ endsAsRecorded: false, endTick: 90 });
});

test("a crash that has moved is found by playing on", () => {
  const crash = fixtureOf(skirmish({ crashPast: 25 }));
  expect(crash.crash.tick).toBe(11);
  expect(verified({ crashPast: 25, speed: 0.9 }, crash)).toMatchObject({ status: "crashed", error: { tick: 12 } });
  expect(verified({}, crash).status).toBe("passed");
});
