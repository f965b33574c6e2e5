import { expect, test } from "bun:test";
import { component, createSim, defineGame, external, field, resource } from "ticktape";
import { decodeReplay, encodeReplay, makeFixture, record } from "ticktape/replay";
import { BROKEN, ruleName, rulesMarked, TESTED } from "../../src/replay/internal.ts";

const Health = component("Health", { hp: field.i32, max: field.i32, foe: field.entity, mood: field.enum("a", "b") });
const Purse = resource("Purse", { gold: field.f64 });

/** Runs one of `steps` in each tick. */
function fixtureOf(steps, more = {}, between = (_sim) => {}) {
  const play = (context) => void steps[context.time.tick - 1](context);
  const game = defineGame({
    id: "numbers",
    components: [Health],
    resources: [Purse],
    stages: { update: [play] },
    ...more,
  });
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  for (const _ of steps) {
    sim.step();
    between(sim);
  }
  return makeFixture(game, recorder.finish());
}

function findings(...args: Parameters<typeof fixtureOf>) {
  const { observed } = fixtureOf(...args).expected;
  return { tested: rulesMarked(observed, TESTED).map(ruleName), broken: rulesMarked(observed, BROKEN).map(ruleName) };
}

const gold = (...values) =>
  values.map((value) => ({ world }) => {
    world.resource(Purse).gold = value;
  });

/** One entity, which is born with the first pair. */
const health = ([hp, max], ...pairs) => [
  ({ world }) => world.spawn(Health({ hp, max })),
  ...pairs.map(
    ([hp, max]) =>
      ({ world }) =>
        world.each([Health], (own) => void Object.assign(own, { hp, max })),
  ),
];

test("a number that moves one way tests that after three changes, and one step back breaks it", () => {
  expect(findings(gold(1, 2, 2))).toEqual({ tested: ["Purse.gold >= 0"], broken: ["Purse.gold never rises"] });
  expect(findings(gold(1, 2, 3)).tested).toEqual(["Purse.gold >= 0", "Purse.gold never falls"]);
  expect(findings(gold(1, 2, 3, -1))).toEqual({
    tested: [],
    broken: ["Purse.gold >= 0", "Purse.gold never falls", "Purse.gold never rises"],
  });
});

test("a floor is tested by leaving it, or by a last step that is cut short, and not by whole blows", () => {
  const floorOf = (...values) => findings(health(...values.map((hp) => [hp, 9]))).tested.includes("Health.hp >= 0");
  expect([floorOf(4, 2, 0), floorOf(3, 1, 0), floorOf(2, 0, 2), floorOf(3, 1, 2)]).toEqual([false, true, true, false]);
});

test.each([
  ["leaves its bound", "8/8 5/8", true],
  ["comes up to it", "5/8 8/8", true],
  ["never touches it", "5/8 7/8", false],
  ["rests on it", "8/8 8/8", false],
  ["meets it only at 0", "0/0 -1/0 0/0", false],
  ["meets a number as busy as itself", "0/1 1/1 1/2 2/2", false],
  ["passes it", "8/8 5/8 9/8", false],
])("a number that %s", (_, pairs, isTested) => {
  const { tested, broken } = findings(health(...pairs.split(" ").map((pair) => pair.split("/").map(Number))));
  expect(tested.includes("Health.hp <= max")).toBe(isTested);
  expect(broken.includes("Health.hp <= max")).toBe(pairs.endsWith("9/8"));
});

test("each holder has its own past, which ends when it loses the component", () => {
  const spawn =
    (hp) =>
    ({ world }) =>
      world.spawn(Health({ hp, max: 99 }));
  const hurt = ({ world }) => world.each([Health], (own) => void own.hp--);
  const steps = [
    spawn(5),
    hurt,
    spawn(50),
    hurt,
    ({ world }) => world.remove(1, Health),
    ({ world }) => world.add(1, Health({ hp: 70, max: 99 })),
  ];
  expect(findings(steps).tested).toEqual(["Health.hp never rises"]);
});

test("nothing is compared across a pose or a change of level, even to the same one", () => {
  const rob = ({ world }) => void Object.assign(world.resource(Purse), { gold: 0 });
  const posed = findings(
    gold(1, 2, 3, 1),
    { debug: { poses: { rob } } },
    (sim) => sim.tick === 3 && sim.pose("rob", []),
  );
  const again = findings([...gold(1, 2, 3), ({ changeLevel }) => changeLevel("hall")], { levels: { hall() {} } });
  for (const { tested } of [posed, again]) expect(tested).toContain("Purse.gold never falls");
});

test("an external's numbers count, also in inner objects, but not under ids, and neither do entities or enums", () => {
  const Old = external("Old", {
    create: () => ({ count: 0 }),
    observe: ({ count }) => ({ ship: count > 1 ? { fuel: 9 - count } : null, byId: { 7: count }, list: [count] }),
  });
  const steps = Array.from({ length: 5 }, () => (context) => context.world.external(Old).count++);
  const { observed } = fixtureOf(steps, { externals: [Old] }).expected;
  expect(observed.map(([path]) => path)).toEqual(["Health.hp", "Health.max", "Purse.gold", "Old.ship.fuel"]);
  expect(rulesMarked(observed, TESTED).map(ruleName)).toEqual(["Old.ship.fuel never rises"]);
});

test("the findings take one line of the file, and damaged ones are refused", () => {
  const fixture = fixtureOf(gold(1, 2, 3));
  const text = encodeReplay(fixture);
  expect(text).toContain('\n    "observed": [["Health.hp","....."],["Health.max","....."],["Purse.gold","ttb."]],\n');
  expect(decodeReplay(text).value.expected.observed).toEqual(fixture.expected.observed);
  expect(decodeReplay(text.replace("ttb.", "tx")).error.message).toContain("expected.observed[2]");
});
