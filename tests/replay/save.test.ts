import { expect, test } from "bun:test";
import { action, component, createSim, defineGame, field, resource, restoreSim } from "ticktape";
import { decodeSave, encodeSave, record, verifyReplay } from "ticktape/replay";
import { rerunReplay } from "../../src/replay/recording/rerun.ts";
import { probe, throughFile } from "./probe.ts";

function versioned(version, name, migrations) {
  const Hero = component("Hero", { [name]: field.f64 });
  const heal = ({ world }) => world.each([Hero], (hero) => void hero[name]++);
  const setup = ({ world }) => void world.spawn(Hero());
  return defineGame({ id: "quest", version, migrations, components: [Hero], setup, stages: { update: [heal] } });
}

const changing = (change) => (save) => {
  for (const { components } of save.entities) components.Hero = change(components.Hero);
  return save;
};
const steps = { 4: changing(({ health }) => ({ health: health * 10 })), 2: changing(({ hp }) => ({ health: hp })) };
const [first, fourth] = [versioned(1, "hp"), versioned(4, "health", steps)];

function atTick3(game) {
  const sim = createSim(game, { seed: 1 });
  sim.step(3);
  return sim;
}

function replayOf(game) {
  const sim = atTick3(game);
  const recorder = record(sim);
  sim.step(5);
  return throughFile(recorder.finish());
}

test("a save has the same future, however the file was reformatted", () => {
  const game = probe();
  const sim = createSim(game, { seed: 1 });
  sim.step(120);
  sim.dispatch("use", { note: JSON.parse('{"__proto__":[-0,1e999,"\\ud800"]}') });
  sim.step();
  sim.press("fire");
  const text = encodeSave(sim);
  expect(JSON.parse(text)).toEqual({ ...sim.snapshot(), declared: game.components.map(({ name }) => name) });
  sim.step(100);
  for (const copy of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, JSON.stringify(JSON.parse(text))]) {
    const loaded = decodeSave(game, copy).value;
    loaded.step(100);
    expect(loaded.hash()).toBe(sim.hash());
  }
  expect(decodeSave(game, text.slice(0, -9)).error.message).toContain("cut short");
});

test("migrations run in order from the save's version, on a copy", () => {
  const hero = (game) => decodeSave(fourth, encodeSave(atTick3(game))).value.snapshot().entities[0].components.Hero;
  expect([first, versioned(2, "health"), fourth].map(hero)).toEqual([{ health: 30 }, { health: 30 }, { health: 3 }]);
  const snapshot = atTick3(first).snapshot();
  expect(restoreSim(fourth, snapshot).ok).toBe(true);
  expect(snapshot).toEqual(atTick3(first).snapshot());
});

test("an infinity from one migration survives the next", () => {
  const game = versioned(3, "hp", { 2: changing(() => ({ hp: 1 / 0 })), 3: (save) => save });
  const { entities } = restoreSim(game, atTick3(first).snapshot()).value.snapshot();
  expect(entities[0].components.Hero.hp).toEqual({ $: "Infinity" });
});

test.each([
  ["throws", { 2: () => JSON.parse("{") }, "the migration to version 2 threw"],
  ["returns nothing", { 2() {} }, "what the migration to version 2 returns"],
  ["is missing", {}, "from version 1 of the game, and this is version 2"],
])("a migration that %s is a refusal", (_, migrations, message) => {
  const { error } = restoreSim(versioned(2, "health", migrations), atTick3(first).snapshot());
  expect(error).toMatchObject({ code: "bad-snapshot", message: expect.stringContaining(message) });
});

test("a migration that could never run is a bad definition", () => {
  expect(() => versioned(3, "hp", steps)).toThrow("to version 4, and the game's version is 3");
  expect(() => versioned(3, "hp", { v2: steps[2] })).toThrow("a key of migrations");
  expect(() => versioned(2, "hp", { 1: steps[2] })).toThrow("the migration to version 1 can never run");
  expect(() => quest({ version: 5, firstVersion: 4, migrations: { 4: unchanged } })).toThrow("such as 5");
});

test("a game that began at version 0 says so, and has a migration to version 1", () => {
  const save = saveOf({ version: 0, setup: ({ world }) => void world.spawn(Hero({ hp: 7 })) });
  const game = quest({ firstVersion: 0, migrations: { 1: changing(({ hp }) => ({ hp: hp + 1 })) } });
  expect(decodeSave(game, save).value.world.get(1, Hero).hp).toBe(8);
});

test("a newer version refuses a save, and a replay only if its start does not fit", () => {
  const newer = versioned(2, "hp");
  expect(decodeSave(first, encodeSave(atTick3(newer))).error.message).toMatch(/version 2 .* version 1/);
  expect(verifyReplay(first, replayOf(newer))).toMatchObject({ ok: true, startVersion: { recorded: 2, current: 1 } });
  expect(verifyReplay(first, replayOf(fourth)).error.message).toMatch(/health.*version 4 .* version 1/);
});

test("a migrated start diverges at once, and after an update goes on testing the migration", () => {
  const replay = replayOf(first);
  const startVersion = { recorded: 1, current: 4 };
  expect(verifyReplay(fourth, replay)).toMatchObject({ status: "diverged", tick: 3, endTick: 8, startVersion });
  const updated = throughFile(rerunReplay(fourth, replay).replay);
  expect(verifyReplay(fourth, updated).status).toBe("passed");
  expect(verifyReplay(versioned(4, "health", { 2: steps[2] }), updated).status).toBe("diverged");
  const moved = versioned(2, "hp", { 2: (save) => ({ ...save, tick: 0 }) });
  expect(verifyReplay(moved, replay).error.message).toContain("from tick 3 to 0");
});

const Bag = resource("Bag", { items: field.json([]) });
const Hero = component("Hero", { hp: field.f64, notes: field.json(null) });
const quest = (parts) => defineGame({ id: "quest", components: [Hero], stages: {}, ...parts });
const saveOf = (parts, options = {}) => encodeSave(createSim(quest(parts), { seed: 1, ...options }));
const unchanged = (save) => save;
const cycle = {};
cycle.self = cycle;

test.each([
  ["reads a wrong field", (hero) => ({ hp: hero.health }), "hp is undefined"],
  ["leaves a Set", () => ({ notes: new Set(["sword"]) }), "notes is a Set instance"],
  ["leaves a Date", () => ({ notes: { at: new Date(0) } }), "notes.at is a Date instance"],
  ["leaves a hole", () => ({ notes: new Array(1) }), "notes[0] is undefined"],
  ["leaves a cycle", () => ({ notes: cycle }), "notes.self refers back"],
])("a migration that %s is refused by name, whatever follows it", (_, change, problem) => {
  const save = saveOf({ setup: ({ world }) => void world.spawn(Hero({ hp: 7 })) });
  for (const later of [{}, { 3: unchanged }, { 3: changing(() => ({ hp: 1 })) }]) {
    const { error } = decodeSave(quest({ version: 3, migrations: { 2: changing(change), ...later } }), save);
    expect(error.message).toContain(`after the migration to version 2, save.entities[0].components.Hero.${problem}`);
  }
});

test("migrations read and write real values, wherever a save holds them", () => {
  const odd = () => [-0, Number.NaN, 1 / 0, -1 / 0, { $: "NaN" }, { $$: 1, $x: -0, ["__proto__"]: 2 }];
  const parts = {
    config: { odd: field.json(null) },
    resources: [Bag],
    actions: [action.intent("say", { odd: field.json(null) })],
    setup({ world, rng }) {
      world.setName(world.spawn(Hero({ notes: odd() })), "hero");
      world.resource(Bag).items = odd();
      rng.fork("$").next();
    },
  };
  const sim = createSim(quest(parts), { seed: 1, config: { odd: odd() } });
  sim.dispatch("say", { odd: odd() });
  const seen = [];
  function rewrite(save) {
    const { config, resources, entities, pending } = save;
    const { Hero: hero, $name } = entities[0].components;
    expect([$name, save.rng]).toEqual([{ value: "hero" }, { $: 1 }]);
    seen.push(config.odd, resources.Bag.items, hero.notes, pending[0].payload.odd);
    config.odd = resources.Bag.items = hero.notes = pending[0].payload.odd = odd();
    return save;
  }
  const loaded = decodeSave(quest({ ...parts, version: 3, migrations: { 2: rewrite, 3: rewrite } }), encodeSave(sim));
  expect(seen).toEqual(Array.from({ length: 8 }, odd));
  expect(loaded.value.snapshot()).toEqual({ ...sim.snapshot(), game: { id: "quest", version: 3 } });
});

test("ten times a saved -0 is -0", () => {
  const save = saveOf({ setup: ({ world }) => void world.spawn(Hero({ hp: -0 })) });
  const game = quest({ version: 2, migrations: { 2: changing(({ hp }) => ({ hp: hp * 10 })) } });
  expect(decodeSave(game, save).value.world.get(1, Hero).hp).toBe(-0);
});

test("a value that one migration puts in two places is changed once in each by the next", () => {
  const save = saveOf({ setup: ({ world }) => void [world.spawn(Hero()), world.spawn(Hero())] });
  const shared = { hp: 1 };
  const migrations = { 2: changing(() => shared), 3: changing((hero) => Object.assign(hero, { hp: hero.hp + 1 })) };
  const { world } = decodeSave(quest({ version: 3, migrations }), save).value;
  expect([world.get(1, Hero).hp, world.get(2, Hero).hp, shared.hp]).toEqual([2, 2, 1]);
});

test("the deepest value that a field can hold passes through a migration", () => {
  const notes = JSON.parse("[".repeat(100) + "]".repeat(100));
  const save = saveOf({ setup: ({ world }) => void world.spawn(Hero({ notes })) });
  const { world } = decodeSave(quest({ version: 2, migrations: { 2: unchanged } }), save).value;
  expect(world.get(1, Hero).notes).toEqual(notes);
});

function pack({ world }) {
  world.resource(Bag).items = ["sword"];
}

test.each([
  ["a resource that setup fills", {}, { setup: pack }],
  ["a field that setup fills", { resources: [resource("Bag", {})] }, { setup: pack }],
  ["a resource that its level fills", { levels: { cave() {} } }, { levels: { town() {}, cave: pack } }],
  ["a resource, when setup throws", {}, { setup: () => JSON.parse("{") }],
])("a save that lacks %s is refused until a migration sets it", (_, old, parts) => {
  const load = (more) => decodeSave(quest({ resources: [Bag], ...parts, ...more }), saveOf(old));
  for (const more of [{}, { version: 2 }, { version: 2, migrations: { 2: unchanged } }]) {
    expect(load(more).error.message).toMatch(/lacks Bag.items, .* in a migration/);
  }
  for (const items of [[], ["stick"]]) {
    const migrations = { 2: (save) => ({ ...save, resources: { Bag: { items } } }) };
    expect(load({ version: 2, migrations }).value.world.resource(Bag).items).toEqual(items);
  }
});

test("a start state that lacks a resource which setup fills is refused too", () => {
  const { error } = verifyReplay(quest({ resources: [Bag], setup: pack }), replayOf(quest({})));
  expect(error.message).toContain("in the start state: the snapshot lacks Bag.items");
});

test("what setup fills is judged with the save's own config", () => {
  const config = { armed: field.bool };
  const game = quest({ config, resources: [Bag], setup: (context) => void (context.config.armed && pack(context)) });
  const loads = (armed) => decodeSave(game, saveOf({ config }, { config: { armed } })).ok;
  expect([loads(false), loads(true)]).toEqual([true, false]);
});

test("new resources and fields that setup leaves at their defaults need no migration", () => {
  const Wider = resource("Bag", { items: field.json([]), weight: field.f64.default(Number.NaN) });
  const Quests = resource("Quests", { open: field.json(["first"]) });
  function setup({ world, rng }) {
    world.resource(Wider).items = ["shield"];
    world.resource(Quests).open = ["first"];
    world.spawn(Hero({ hp: rng.next() }));
  }
  const loaded = decodeSave(quest({ resources: [Wider, Quests], setup }), saveOf({ resources: [Bag], setup: pack }));
  const { resources, entities, rng } = loaded.value.snapshot();
  expect(resources).toEqual({ Bag: { items: ["sword"], weight: { $: "NaN" } }, Quests: { open: ["first"] } });
  expect([entities, rng]).toEqual([[], {}]);
});

const [Boss, Coin, Gem] = ["Boss", "Coin", "Gem"].map((name) => component(name));
const spawning = (...kinds) => ({
  components: [...new Set(kinds.flat())],
  setup({ world }) {
    for (const kind of kinds) world.spawn(...kind.map((made) => made()));
  },
});
const withBoss = spawning([Hero], [Hero, Boss]);
/** As release 0.2.0 wrote it. */
const unlisted = (text) => JSON.stringify({ ...JSON.parse(text), declared: undefined });

function afterTakingCoins(parts) {
  const take = ({ world }) => world.each([Coin], (_, entity) => world.despawn(entity));
  return encodeSave(atTick3(quest({ ...parts, stages: { update: [take] } })));
}

test("a save that is older than an entity of setup is refused until a migration adds it, or waives it", () => {
  const save = afterTakingCoins(spawning([Hero], [Coin]));
  const load = (more) => decodeSave(quest({ ...spawning([Hero], [Coin], [Hero, Boss]), ...more }), save);
  for (const more of [{}, { version: 2 }, { version: 2, migrations: { 2: unchanged } }])
    expect(load(more).error.message).toMatch(/lacks an entity with Boss, .* in a migration/);
  const add = (old) => ({ ...old, nextEntity: 4, entities: [...old.entities, { id: 3, components: { Boss: {} } }] });
  const waive = (old) => ({ ...old, declared: [...old.declared, "Boss"] });
  expect([add, waive].map((step) => load({ version: 2, migrations: { 2: step } }).value.world.count(Boss))).toEqual([
    1, 0,
  ]);
});

test("a save with no list of components is refused if its run never had so many entities", () => {
  const { error } = decodeSave(quest({ ...withBoss, version: 2 }), unlisted(saveOf(spawning([Hero]))));
  expect(error.message).toContain("lacks an entity with Boss");
});

test.each([
  ["are all taken", spawning([Hero], [Coin])],
  ["are all taken, and a new run has more", spawning([Hero], [Coin], [Coin])],
  ["are all taken, and have been renamed", spawning([Hero], [Gem])],
  ["are all taken, and have gained a tag", spawning([Hero], [Coin, Gem])],
  [
    "are all taken, in a game whose new component setup does not spawn",
    { ...spawning([Hero], [Coin]), components: [Hero, Coin, Boss] },
  ],
])("a save loads whose coins %s", (_, parts) => {
  const save = afterTakingCoins(spawning([Hero], [Coin]));
  for (const text of [save, unlisted(save)])
    expect(decodeSave(quest({ ...parts, version: 2 }), text).error).toBeUndefined();
});
