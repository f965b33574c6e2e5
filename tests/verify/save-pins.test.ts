import { expect, test } from "bun:test";
import { component, createSim, defineGame, field, resource } from "ticktape";
import { encodeSave } from "ticktape/replay";
import { testFixtures } from "ticktape/testing";
import { changesInLoad } from "../../tools/host/verify/save-changes.ts";
import { pinText } from "../../tools/host/verify/save-pin.ts";
import { judgeSave, verifySave } from "../../tools/host/verify/verify-save.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const FILE = "fixtures/replays/v1.save.json";
const words = field.list(field.string);

/** A game with one chest. Its migrations each change that chest's fields, and upgrade to version 2, 3 and so on. */
function hoard(fields, changes = [], parts = {}) {
  const Chest = component("Chest", fields);
  const migrations = changes.map((change, index) => [
    index + 2,
    (save) => {
      for (const { components } of save.entities) components.Chest = change(components.Chest, save);
      return save;
    },
  ]);
  return defineGame({
    id: "hoard",
    version: changes.length + 1,
    migrations: Object.fromEntries(migrations),
    components: [Chest],
    setup: ({ world }) => void world.spawn(Chest()),
    stages: {},
    ...parts,
  });
}
const OLD = { items: words.default(["gem", "crown"]), gold: field.i32.default(5) };
const NEW = { stock: words, gold: field.i32 };
const TEXT = encodeSave(createSim(hoard(OLD), { seed: 1 }));
const drop = ({ gold }) => ({ gold });
const move = ({ gold, items }) => ({ gold, stock: items });

function fixture(text = TEXT) {
  const folder = project({ [FILE]: text });
  const [file, save] = [folder.path(FILE), JSON.parse(text)];
  return {
    folder,
    verify: (game) => verifySave(file, game, save),
    accept: (game) => folder.write(`${FILE}.pin`, pinText(save, judgeSave(file, game, save, []).pin)),
  };
}
const pathsIn = ({ changes }) => changes.map(({ path }) => path);

test.each([
  ["drops a list", NEW, drop, ["Chest.items"]],
  ["drops an item", OLD, (chest) => ({ ...chest, items: ["gem"] }), ["Chest.items[1]"]],
  ["leaves a field to its default", NEW, ({ items }) => ({ stock: items }), ["Chest.gold"]],
  ["converts a value", OLD, (chest) => ({ ...chest, gold: 500 }), ["Chest.gold"]],
  [
    "drops what a new field's default equals",
    { items: words, keys: OLD.gold },
    ({ items }) => ({ items }),
    ["Chest.gold"],
  ],
  ["moves a list", NEW, move, []],
  ["adds a field", { ...OLD, keys: field.i32 }, (chest) => ({ ...chest, keys: 2 }), []],
])("a migration that %s", (_, fields, change, paths) => {
  const result = fixture().verify(hoard(fields, [change]));
  expect([result.ok, pathsIn(result)]).toEqual([paths.length === 0, paths]);
});

test("two equal values cannot both have moved to one field", () => {
  const text = encodeSave(createSim(hoard({ a: OLD.gold, b: OLD.gold }), { seed: 1 }));
  expect(pathsIn(fixture(text).verify(hoard({ c: field.i32 }, [({ a }) => ({ c: a })])))).toEqual(["Chest.b"]);
});

test("a pin bears new fields and later renames, and no other change", () => {
  const { verify, accept } = fixture();
  accept(hoard(NEW, [drop]));
  const rename = ({ gold }) => ({ coins: gold });
  const growths = [
    hoard(NEW, [drop]),
    hoard({ ...NEW, keys: field.i32 }, [drop], { resources: [resource("Weather", { rain: field.bool })] }),
    hoard({ stock: words, coins: field.i32 }, [drop, rename]),
  ];
  expect(growths.map((game) => verify(game).ok)).toEqual([true, true, true]);
  const changes = [
    hoard(NEW, [() => ({})]),
    hoard(NEW, [move]),
    hoard({ ...NEW, keys: field.i32 }, [({ gold }) => ({ gold, keys: 1 })]),
    hoard({ stock: words }, [drop, () => ({})]),
  ];
  expect(changes.map((game) => pathsIn(verify(game)))).toEqual([
    ["Chest.gold"],
    ["Chest.stock[0]", "Chest.stock[1]"],
    ["Chest.keys"],
    ["Chest.gold"],
  ]);
});

test("a pin may be reformatted, accepts nothing for another save, and is refused if damaged", () => {
  const { folder, verify, accept } = fixture();
  const game = hoard(NEW, [drop]);
  accept(game);
  const pin = folder.read(`${FILE}.pin`);
  folder.write(`${FILE}.pin`, `\uFEFF${JSON.stringify(JSON.parse(pin), null, 1).replaceAll("\n", "\r\n")}`);
  expect(verify(game).ok).toBe(true);
  expect(verifySave(folder.path(FILE), game, JSON.parse(TEXT.replace("crown", "ring"))).status).toBe("changed");
  folder.write(`${FILE}.pin`, pin.slice(0, -20));
  expect(verify(game).error).toMatch(/its pin, .* cannot be read/);
});

const [Hero, Boss] = ["Hero", "Boss"].map((name) => component(name));
const arena = (setup, update = []) => defineGame({ id: "arena", components: [Hero, Boss], setup, stages: { update } });
const hero = ({ world }) => void world.spawn(Hero());
const both = ({ world }) => void [world.spawn(Hero()), world.spawn(Boss())];

test.each([
  ["a kind of entity", both, "an entity with Boss"],
  ["a named entity", ({ world }) => world.setName(world.spawn(Hero()), "guide"), 'an entity named "guide"'],
  ["one more of a kind", (context) => void [hero(context), hero(context)], "2 entities, where"],
])("a save fails, until that is accepted, when setup has begun to spawn %s", (_, setup, line) => {
  const text = JSON.stringify(createSim(arena(hero), { seed: 1 }).snapshot());
  const { verify, accept } = fixture(text);
  expect(verify(arena(hero)).ok).toBe(true);
  expect(verify(arena(setup))).toMatchObject({
    ok: false,
    missing: expect.arrayContaining([expect.stringContaining(line)]),
  });
  accept(arena(setup));
  expect(verify(arena(setup)).ok).toBe(true);
});

test.each([
  ["despawned", (world) => world.despawn(2)],
  ["stripped of a tag", (world) => world.remove(2, Boss)],
])("a save passes whose entity was %s in play", (_, defeat) => {
  const setup = ({ world }) => void [world.spawn(Hero()), world.spawn(Hero(), Boss())];
  const game = arena(setup, [({ world }) => void (world.count(Boss) > 0 && defeat(world))]);
  const sim = createSim(game, { seed: 1 });
  sim.step();
  expect(fixture(encodeSave(sim)).verify(game).ok).toBe(true);
});

test("update pins what a save has lost in play, so that a new entity cannot pass for that", () => {
  const game = arena(({ world }) => void [world.spawn(Hero()), world.spawn(Hero())]);
  const save = JSON.parse(encodeSave(createSim(game, { seed: 1 })));
  const { folder, verify } = fixture(JSON.stringify({ ...save, entities: [] }));
  folder.write(
    "game.ts",
    `import { component, defineGame } from "ticktape";
    const components = [component("Hero"), component("Boss")];
    const setup = ({ world }) => void world.spawn(components[0]());
    export default defineGame({ id: "arena", components, setup, stages: {} });`,
  );
  expect(folder.run("update", FILE, "--game", "game.ts").out).toContain("PINNED");
  expect([verify(game).missing, verify(arena(both)).missing]).toEqual([[], ["an entity with Boss"]]);
});

test("what an external saved, and input that waits, are values too", () => {
  const save = JSON.parse(TEXT);
  const before = { ...save, saved: { physics: '{"bodies":[1,2]}' }, pending: [{ type: "press", name: "open" }] };
  const after = { ...save, saved: { physics: '{"bodies":[1]}' } };
  expect(pathsIn({ changes: changesInLoad(before, after, after) })).toEqual(["pending[0]", "saved.physics.bodies[1]"]);
});

const GAME = `
import { component, defineGame, field } from "ticktape";
const Chest = component("Chest", { stock: field.list(field.string), gold: field.i32 });
function empty(save) {
  delete save.entities[0].components.Chest.items;
  return save;
}
export default defineGame({ id: "hoard", version: 2, components: [Chest], stages: {}, migrations: { 2: empty } });
`;
const hoardProject = () =>
  project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
    [FILE]: TEXT,
  });

test("verify and testFixtures fail on a dropped value until update has shown and pinned it", async () => {
  const folder = hoardProject();
  const { default: game } = await import(folder.path("game.ts"));
  async function runCases() {
    const cases = [];
    testFixtures((_, body) => cases.push(body), game, folder.path("fixtures/replays"));
    for (const body of cases) await body();
    return cases.length;
  }
  const out = expect.stringMatching(/Chest.items +saved \["gem","crown"\] +loaded none/);
  expect(folder.run("verify")).toMatchObject({ code: 1, out });
  await expect(runCases()).rejects.toThrow("Chest.items");
  expect(folder.run("update", "--refactor")).toMatchObject({ code: 1, out });
  expect(folder.run("update")).toMatchObject({ code: 0, out });
  expect(folder.read(FILE)).toBe(TEXT);
  expect(folder.run("verify")).toMatchObject({ code: 0, out: expect.stringContaining("as pinned") });
  expect(await runCases()).toBe(1);
});

test("update pins nothing of a migration with a hidden input", () => {
  const folder = hoardProject();
  folder.edit("game.ts", "  return save;", "  save.entities[0].components.Chest.gold = process.pid;\n  return save;");
  expect(folder.run("update")).toMatchObject({ code: 2, out: expect.stringContaining("hidden input") });
  expect(folder.has(`${FILE}.pin`)).toBe(false);
});

test("inspect shows a save as it was written, and with --game as it loads", () => {
  const folder = hoardProject();
  expect(folder.run("inspect", FILE).out).toContain('items: ["gem","crown"]');
  expect(folder.run("inspect", FILE, "--game", "game.ts").out).toMatch(/to version 2\n.*Chest\(gold: 5, stock: \[\]\)/);
});
