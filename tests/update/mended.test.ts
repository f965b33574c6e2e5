import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { encodeReplay, record } from "ticktape/replay";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();

/** There is a chest at every tenth step, and one of them is empty. */
const GAME = `import { action, defineGame, field, resource } from "ticktape";
import { open } from "./chest.ts";
const EMPTY = 30;
const Hero = resource("Hero", { x: field.i32, gold: field.i32 });
const Walk = action.axis("walk");
function walk({ world, input }) {
  const hero = world.resource(Hero);
  const step = Math.round(input.axis(Walk));
  hero.x += step;
  if (step && hero.x % 10 === 0) open(hero, hero.x === EMPTY ? undefined : { gold: 2 });
}
export default defineGame({ id: "walk", resources: [Hero], actions: [Walk], stages: { update: [walk] } });`;
const chest = (body) => `export function open(hero, loot) {\n  ${body}\n}\n`;
const BUG = "hero.gold += loot.gold;";
const GUARD = `if (!loot) return;\n  ${BUG}`;
const CLAIM = "code chest.ts:2 if (!loot) return; -- in open, when !loot is true";
const FILE = "fixtures/replays/crash.replay.json";
const FAR = ["EMPTY = 30", "EMPTY = 90"];
/** Where no old input leads. It takes git to tell that a place below zero is nothing new. */
const BEHIND = ["EMPTY = 30", "EMPTY = -50"];
const fileOf = (project) => JSON.parse(project.read(FILE));

async function crashed(bug = BUG, source = GAME) {
  const config = 'export default { games: [{ module: "game.ts" }] };';
  const project = makeProject({ "ticktape.config.ts": config, "game.ts": source, "chest.ts": chest(bug) });
  const sim = createSim((await import(project.path("game.ts"))).default, { seed: 1 });
  const recorder = record(sim);
  expect(() => playPolicy(sim, () => [{ type: "axis", name: "walk", value: 1 }], 100)).toThrow("failed at tick");
  project.write(FILE, encodeReplay(recorder.finish()));
  return project;
}

let mendedText: string | undefined;

async function mended() {
  const project = await crashed();
  project.write("chest.ts", chest(GUARD));
  if (mendedText) project.write(FILE, mendedText);
  else expect(project.run("update").code).toBe(0);
  mendedText = project.read(FILE);
  return project;
}

function commit(project) {
  const git = (...args) => expect(Bun.spawnSync(["git", ...args], { cwd: project.dir }).exitCode).toBe(0);
  project.write(".gitignore", "node_modules");
  git("init");
  git("add", ".");
  git("-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "A change");
}

function expectCaught(project, bug = BUG) {
  const mend = project.read("chest.ts");
  expect(project.run("verify").code).toBe(0);
  project.write("chest.ts", chest(bug));
  expect(project.json("verify")).toMatchObject({ code: 1, results: [{ status: "crashed" }] });
  project.write("chest.ts", mend);
}

/** So that the hashes move, and the run no longer gets to the empty chest. */
function tune(project, move = FAR) {
  project.edit("game.ts", ...move);
  project.edit("game.ts", "gold: 2", "gold: 3");
}

test("a mended crash gains its guard as a claim, and the bug put back fails after each way of keeping it", async () => {
  const project = await crashed();
  project.write("chest.ts", chest(GUARD));
  expect(project.run("verify").out).toContain(`keep it reaching that code: ticktape update ${FILE}`);
  expect(project.run("update").out).toContain(
    `by its old inputs\n  its crash is mended, and without this, the tick would crash again:\n    ${CLAIM}`,
  );
  expect(fileOf(project)).toMatchObject({ proves: [CLAIM], length: 30 });
  expect(fileOf(project).crash).toBeUndefined();
  expectCaught(project);

  project.edit("game.ts", "gold: 2", "gold: 4");
  expect(project.json("update").results[0].kept).toEqual({ by: "inputs" });
  expectCaught(project);

  project.edit("game.ts", ...FAR);
  expect(project.json("update").results[0].kept.by).toBe("exploring");
  expect(fileOf(project)).toMatchObject({ proves: [CLAIM] });
  expect(fileOf(project).summary.events).toEqual({});
  expectCaught(project);
});

test.each([
  ["hero.gold += loot?.gold || 0;", "loot is missing"],
  ["hero.gold += (loot ?? { gold: 0 }).gold;", "loot is missing"],
  ["loot && (hero.gold += loot.gold);", "loot is false"],
  [`if (loot) ${BUG}`, "loot is false"],
  [`if (hero.x > 900 || !loot) return; ${BUG}`, "!loot is true"],
  [`try { ${BUG} } catch {}`, "it catches"],
])("the mend %s is proved when %s", async (mend, when) => {
  const project = await crashed();
  project.write("chest.ts", chest(mend));
  project.run("update");
  expect(fileOf(project).proves).toEqual([`code chest.ts:2 ${mend} -- in open, when ${when}`]);
  tune(project);
  expect(project.json("update").results[0].kept.by).toBe("exploring");
  expectCaught(project);
});

test("a clamp is proved when it bites, and not when the value only touches it", async () => {
  const bug = "hero.gold += [{ n: 1 }, { n: 2 }, { n: 3 }][Math.abs(hero.x) / 10].n;";
  const project = await crashed(bug);
  project.write("chest.ts", chest(bug.replace("Math.abs(hero.x) / 10", "Math.min(Math.abs(hero.x) / 10, 2)")));
  project.run("update");
  expect(fileOf(project).proves).toEqual([expect.stringContaining("when 2 is the result")]);
  project.edit("game.ts", "% 10 === 0", "% 20 === 0");
  expect(project.json("update").results[0].kept.by).toBe("exploring");
  expectCaught(project, bug);
});

test("a mend with no guard is proved by the path that only that tick took", async () => {
  const project = await crashed();
  project.edit("game.ts", "? undefined :", "? { gold: 0 } :");
  const { code } = project.json("update").results[0];
  expect(code).toMatchObject({ crash: { kind: "path", timesBefore: 0 } });
  expect(fileOf(project).proves).toEqual([expect.stringContaining("when hero.x === EMPTY is true")]);
});

test("if no code sets the tick apart, nothing is claimed, and a later change stops update", async () => {
  const source = GAME.replace(/if \(step &&.*/, "open(hero);");
  const project = await crashed("hero.gold += Array(29).fill([1])[hero.x - 1][0];", source);
  project.edit("chest.ts", "29", "999");
  expect(project.run("update")).toMatchObject({ code: 0, out: expect.stringContaining("no code sets the tick") });
  expect(fileOf(project)).toMatchObject({ proves: [], crash: { tick: 30 } });
  project.edit("chest.ts", "[1]", "[2]");
  expect(project.json("update")).toMatchObject({ code: 1, results: [{ status: "crash-unproven" }] });
  project.edit(FILE, '"proves": [', '"proves": ["code chest.ts:2"');
  expect(project.run("update").code).toBe(0);
  expect(fileOf(project).proves).toEqual([expect.stringContaining("code chest.ts:2 hero.gold += Array(999)")]);
});

test("if nobody ran update after the mend, git gives the guard", async () => {
  const project = await crashed();
  commit(project);
  project.write("chest.ts", chest(GUARD));
  commit(project);
  tune(project, BEHIND);
  commit(project);
  const [{ kept, code }] = project.json("update").results;
  expect([kept.by, code.crash.kind, fileOf(project).proves]).toEqual(["exploring", "guard", [CLAIM]]);
  expectCaught(project);
});

test("if git has only the code that crashes, it gives the line that threw and the rare path to it", async () => {
  const project = await crashed();
  commit(project);
  project.write("chest.ts", chest(GUARD));
  tune(project, BEHIND);
  expect(project.json("update").results[0].kept.by).toBe("exploring");
  expect(fileOf(project).proves).toEqual([
    expect.stringContaining("=== EMPTY is true"),
    `code chest.ts:3 ${BUG} -- in open`,
  ]);
  expectCaught(project);
});

test("if no rare path led to the line that threw, the report says how little that line proves", async () => {
  const project = await crashed(
    BUG,
    GAME.replace("hero.x === EMPTY ? undefined : { gold: 2 }", "[0, { gold: 2 }, { gold: 2 }][hero.x / 10]"),
  );
  commit(project);
  project.write("chest.ts", chest(GUARD));
  project.edit("game.ts", "gold: 2", "gold: 3");
  expect(project.run("update")).toMatchObject({ code: 0, out: expect.stringContaining("2 times with no crash") });
  expect(fileOf(project).proves).toEqual([`code chest.ts:3 ${BUG} -- in open`]);
});

test("a line that only moves rewrites nothing, and one that is edited or changes its file is followed", async () => {
  const project = await mended();
  const text = project.read(FILE);
  const twin = "export function sell(hero, loot) {\n  if (!loot) return;\n}\n";
  project.write("chest.ts", twin + chest(GUARD));
  expect([project.json("update").results[0].status, project.read(FILE)]).toEqual(["unchanged", text]);

  project.write("chest.ts", twin + chest(GUARD.replace("return;", "return 0;")));
  expect(project.run("update").out).toContain("its code has changed");
  expect(fileOf(project).proves).toEqual([CLAIM.replace(":2", ":5").replace("return;", "return 0;")]);

  project.write("loot.ts", project.read("chest.ts"));
  project.write("chest.ts", 'export { open } from "./loot.ts";');
  project.run("update");
  expect(fileOf(project).proves).toEqual([expect.stringContaining("code loot.ts:5 ")]);
});

test("code that is gone, or could be in two places, stops update until it is accepted", async () => {
  const project = await mended();
  const text = project.read(FILE);
  const twins = ["a", "b"].map((name) => chest(GUARD).replace("open", name));
  project.write("chest.ts", `${twins.join("")}export { a as open };`);
  expect(project.run("update")).toMatchObject({ code: 1, out: expect.stringContaining("chest.ts:2, chest.ts:6") });
  project.write("chest.ts", chest("hero.gold += Object(loot).gold | 0;"));
  expect(project.run("update")).toMatchObject({ code: 1, out: expect.stringContaining("no longer has that code") });
  expect(project.read(FILE)).toBe(text);
  expect(project.run("update", "--accept", CLAIM).code).toBe(0);
  expect(fileOf(project).proves).toEqual(["lasts 30 ticks"]);
});

test("a guard that no run can reach is news, under the name that it has today", async () => {
  const project = await mended();
  project.write("chest.ts", `\n${chest(GUARD)}`);
  project.edit("game.ts", "EMPTY = 30", "EMPTY = 31");
  const moved = CLAIM.replace(":2", ":3");
  expect(project.json("update", "--seconds", "1")).toMatchObject({ code: 1, results: [{ loss: { claims: [moved] } }] });
  expect(project.run("update", "--accept", moved).code).toBe(0);
});

test("a condition that is gone is not taken for another on its line", async () => {
  const project = await crashed();
  project.write("chest.ts", chest(`if (hero.gold < 900) if (loot) ${BUG}`));
  project.run("update");
  project.write("chest.ts", chest("if (hero.gold < 900) hero.gold += Object(loot).gold | 0;"));
  expect(project.json("update")).toMatchObject({ code: 1, results: [{ status: "code-not-found" }] });
});
