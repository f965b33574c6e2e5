import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();

/** Walk to the door, over spikes, a heart and coins. There is a shop behind the start. */
const GAME = `import { action, component, defineGame, field, resource } from "ticktape";
const [DOOR, SHOP, HEALS, WORTH] = [40, -3, 3, 5];
const Health = component("Health", { hp: field.i32, max: field.i32 });
const Purse = resource("Purse", { gold: field.i32 });
const Way = resource("Way", { x: field.i32.default(1000) });
const Walk = action.axis("walk");
function walk({ world, input, end }) {
  const step = Math.round(input.axis(Walk));
  const x = (world.resource(Way).x += step) - 1000;
  world.each([Health], (health) => {
    if (step && x === 5) health.hp = Math.max(health.hp - 1, 1);
    if (step && x === 10) health.hp = Math.min(health.hp + HEALS, health.max);
  });
  if (step && x > 0 && x % 8 === 0) world.resource(Purse).gold += WORTH;
  if (step && x === SHOP) world.resource(Purse).gold >>= 1;
  if (x >= DOOR) end({ result: "win" });
}
export default defineGame({
  id: "walk", components: [Health], resources: [Purse, Way], actions: [Walk], stages: { update: [walk] },
  setup: ({ world }) => void world.spawn(Health({ hp: 8, max: 8 })),
});`;
const [WIN, SHORT] = ["win", "short"].map((name) => `fixtures/replays/${name}.replay.json`);
const OVERHEAL = ["game.ts", "Math.min(health.hp + HEALS, health.max)", "health.hp + HEALS"];
const HP = "Health.hp <= max";
const namesOf = ({ rules }) => rules.map(({ name, status }) => `${status}: ${name}`);

let recorded: Record<string, string>;

function played() {
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
    "right.ts": 'export default () => [{ type: "axis", name: "walk", value: 1 }];',
    ".gitignore": "node_modules",
    ...recorded,
  });
  if (recorded) return project;
  project.run("record", "--seed", "1", "--policy", "right.ts", "--out", WIN);
  project.run("record", "--seed", "1", "--policy", "right.ts", "--out", SHORT, "--ticks", "9");
  recorded = { [WIN]: project.read(WIN), [SHORT]: project.read(SHORT) };
  return project;
}

function committed(project) {
  for (const args of [["init"], ["add", "-A"], ["-c", "user.name=a", "-c", "user.email=a@b", "commit", "-m", "a"]])
    Bun.spawnSync(["git", ...args], { cwd: project.dir });
  return project;
}

function editFindings(project, file, edit) {
  const data = JSON.parse(project.read(file));
  project.write(
    file,
    JSON.stringify({ ...data, expected: { ...data.expected, observed: edit(data.expected.observed) } }),
  );
}

test("healing past the maximum stops the whole game's update, comes first, and its commands work", () => {
  const project = committed(played());
  project.edit(...OVERHEAL);
  project.edit("game.ts", "3, 5]", "3, 6]");
  const { code, out } = project.run("update", "--seconds", "1");
  expect([code, out.replace(/revision \S+/, "revision R")]).toEqual([
    1,
    `NEW IN KIND Health.hp had never been above Health.max; at tick 10 it is 10 against 8, written at game.ts:12:27
  that line is not committed yet
  for entity 1, in ${WIN}
  a short search did not get revision R to do that
  see its history:    ticktape inspect ${WIN} --history Health.hp --entity 1 --to 10
  if that is meant:   ticktape update --accept "${HP}"
NOT UPDATED ${SHORT}  its game does something new in kind
NOT UPDATED ${WIN}  its game does something new in kind\n`,
  ]);
  expect([project.read(WIN), project.read(SHORT)]).toEqual([recorded[WIN], recorded[SHORT]]);
  expect(project.run("inspect", WIN, "--history", "Health.hp", "--entity", "1", "--to", "10").out).toContain(
    "game.ts:12",
  );
  expect(project.run("update", "--accept", "Health.hp <= mx")).toMatchObject({
    code: 2,
    err: expect.stringContaining(HP),
  });
  expect(project.run("update", "--accept", HP).code).toBe(0);
});

test("an accepted rule never alarms again, even after runs that keep to it, and the others are still kept", () => {
  const project = played();
  project.edit(...OVERHEAL);
  expect(namesOf(project.json("update", "--accept", HP))).toEqual([`accepted: ${HP}`]);
  project.edit("game.ts", "-3, 3,", "-3, 1,");
  expect(project.run("update").code).toBe(0);
  project.edit("game.ts", "-3, 1, 5", "-3, 4, -5");
  expect(namesOf(project.json("update"))).toEqual(["new: Purse.gold >= 0", "new: Purse.gold never falls"]);
});

test("a rule stays tested when today's runs no longer test it", () => {
  const project = played();
  project.edit("game.ts", "x === 5)", "x === 5000)");
  expect(project.run("update").code).toBe(0);
  project.edit(...OVERHEAL);
  expect(namesOf(project.json("update"))).toEqual([`new: ${HP}`]);
});

test("a dry run, --force and markdown all show it, and without git it says what it cannot tell", () => {
  const project = played();
  project.edit("game.ts", "x += step", "x += step * (world.resource(Way).x > 1020 ? -1 : 1)");
  const { code, out } = project.run("update", "--force", "--dry-run", "--format", "markdown");
  expect(code).toBe(1);
  expect(out).toStartWith("| Observed invariant | Result | Details |");
  expect(out).toContain("Way.x had never fallen; at tick 22 it goes from 1021 to 1020, written at <code>game.ts:9:");
  expect(out).toContain("cannot tell whether the old code could do that too");
});

test("a fixture that is not named counts, and one that lacks its findings gains them", () => {
  const project = played();
  editFindings(project, WIN, () => undefined);
  project.edit(...OVERHEAL);
  expect(namesOf(project.json("update", WIN))).toEqual([`new: ${HP}`]);
  project.write("game.ts", GAME);
  expect(project.json("update", WIN).results[0].status).toBe("upgraded");
  expect(project.read(WIN)).toBe(recorded[WIN]);
});

test("a renamed field keeps its rules", () => {
  const project = played();
  // Only the file can know this, as no run of today tests it.
  editFindings(project, WIN, (rows) => rows.map(([path, marks]) => [path, path === "Health.max" ? ".t.b." : marks]));
  project.write("game.ts", GAME.replace(/\bmax\b(?!\()/g, "cap"));
  expect(project.run("update").code).toBe(0);
  project.edit("game.ts", "if (step && x === 10)", "if (x === 20) health.cap--;\nif (step && x === 10)");
  expect(namesOf(project.json("update"))).toEqual(["new: Health.hp <= cap", "new: Health.cap never falls"]);
});

test("what the old code could do too is only noted, and stays let go", () => {
  const project = committed(played());
  project.edit("game.ts", "[40, -3,", "[40, 20,");
  const { code, out } = project.run("update");
  expect(code).toBe(0);
  expect(out).toMatch(/^NOT NEW "Purse.gold never falls" is no longer kept, as revision \S+ can break it too\n/);
  project.edit("game.ts", "[40, 20,", "[40, 30,");
  expect(project.json("update")).toMatchObject({ code: 0, rules: [] });
});

test("the old inputs are checked although others were found, and a new run that breaks a rule is saved", () => {
  const project = played();
  project.edit("game.ts", "[40,", "[60,");
  project.edit("game.ts", "gold += WORTH", "gold += x > 50 ? -99 : WORTH");
  project.edit("right.ts", "() =>", "({ tick }) => tick < 9 ? [] :");
  project.edit(
    "game.ts",
    "if (x >= DOOR)",
    "if (x === 12 && time.tick === 12) world.each([Health], (own) => void own.hp++);\nif (x >= DOOR)",
  );
  project.edit(
    "game.ts",
    "if (x >= DOOR)",
    'if (x === 45 && time.tick === 45) end({ result: "loss" });\nif (x >= DOOR)',
  );
  project.edit("game.ts", "input, end", "input, time, end");
  const { code, rules } = project.json("update", WIN);
  expect([code, ...rules.map(({ name, shownBy }) => [name, shownBy])]).toEqual([
    1,
    [HP, WIN],
    ["Purse.gold >= 0", "failures/walk-Purse-gold.replay.json"],
    ["Purse.gold never falls", undefined],
  ]);
  expect(rules.map(({ status }) => status)).toEqual(["new", "new", "cannot-tell"]);
  expect(project.run("inspect", rules[1].shownBy, "--history", "Purse.gold").code).toBe(0);
});
