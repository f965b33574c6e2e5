import { expect, test } from "bun:test";
import { component, createSim, defineGame, field, restoreSim } from "ticktape";
import { decodeSave, encodeSave, record, verifyReplay } from "ticktape/replay";
import { rerunReplay } from "../../src/replay/rerun.ts";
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
  expect(JSON.parse(text)).toEqual(sim.snapshot());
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
  const updated = throughFile(rerunReplay(fourth, replay).value);
  expect(verifyReplay(fourth, updated).status).toBe("passed");
  expect(verifyReplay(versioned(4, "health", { 2: steps[2] }), updated).status).toBe("diverged");
  const moved = versioned(2, "hp", { 2: (save) => ({ ...save, tick: 0 }) });
  expect(verifyReplay(moved, replay).error.message).toContain("from tick 3 to 0");
});
