import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { encodeReplay } from "ticktape/replay";
import { room } from "../net/room.ts";
import { commit, git } from "../support/git.ts";
import { CLI, coinsFiles, COINS_FIXTURE as FILE, projectIn, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";
import tag from "../support/tag.ts";

const newProject = useProjects();
const FASTER = ["game.ts", "SPEED = 80", "SPEED = 81"];
const inSteer = (code) => ["game.ts", "  world.each([Position, Player], (position) => {", `${code}\n$&`];

function repository(files = coinsFiles()) {
  const project = newProject({ ".gitignore": "node_modules\nscratch\n", ...files });
  mkdirSync(project.path("scratch"));
  project.env.TMPDIR = project.path("scratch");
  git(project, "init");
  commit(project);
  return project;
}

test("names the tick, system and field, the events and both outcomes, and leaves no mark", () => {
  const project = repository({ ...coinsFiles(), ".gitattributes": "game.ts export-ignore" });
  expect(project.json("diff", FILE)).toMatchObject({ code: 0, same: true, b: { endTick: 711 } });
  project.edit(...FASTER);
  commit(project);
  project.write("staged.txt", "");
  git(project, "add", "staged.txt");
  const marks = () => [
    readFileSync(project.path(".git/index")),
    readdirSync(project.path(".git"), { recursive: true }),
  ];
  const before = marks();
  const diff = project.json("diff", FILE);
  expect(diff).toMatchObject({ code: 1, tick: 121, system: "steer", a: { outcome: { result: "win" } } });
  expect(diff.differences).toMatchObject([{ entity: 1, path: "Position.x", actual: 40 + 81 * (1 / 60) }]);
  expect(diff.journal.onlyA[0].type).toBe("coin");
  expect(project.run("diff", FILE).out).toContain('the runs part at tick 121, in the system "steer"');
  expect(marks()).toEqual(before);
  expect(readdirSync(project.path("scratch"))).toEqual([]);
  expect(project.has("node_modules/ticktape/package.json")).toBe(true);
});

test("finds a change to one early event among more than the journal holds", () => {
  const project = repository();
  project.edit("game.ts", "{ world, input, time }", "{ world, input, time, emit }");
  project.edit(...inSteer('for (let i = 0; i < 40; i++) emit("step", i);'));
  commit(project);
  project.edit("game.ts", '"step", i', '"step", time.tick === 3 && i === 7 ? -1 : i');
  const diff = project.json("diff", FILE, "--against", "HEAD");
  expect(diff.tick).toBeUndefined();
  expect(diff).toMatchObject({
    code: 1,
    journal: { ticks: 1, onlyA: [{ tick: 3, payload: 7 }], onlyB: [{ payload: -1 }] },
  });
});

test("a subfolder's project gets the revision's workspace packages and config, and the installed packages", () => {
  const files = Object.entries(coinsFiles()).map(([name, text]) => [`app/${name}`, text]);
  const root = repository({
    ...Object.fromEntries(files),
    "app/node_modules/one/index.js": "export default 1;",
    "rules/package.json": '{ "name": "@my/rules" }',
    "rules/index.js": "export default 80;",
    "app/game.ts": `import one from "one"; import speed from "@my/rules";
      ${coinsFiles()["game.ts"].replace("SPEED = 80", "SPEED = speed * one")}`,
  });
  mkdirSync(root.path("node_modules/@my"));
  symlinkSync(root.path("rules"), root.path("node_modules/@my/rules"), "junction");
  root.edit("rules/index.js", "80", "81");
  git(root, "mv", "app/game.ts", "app/moved.ts");
  root.edit("app/ticktape.config.ts", "game.ts", "moved.ts");
  const app = projectIn(root.path("app"));
  expect(app.json("diff", FILE)).toMatchObject({ code: 1, tick: 121, system: "steer" });
  expect(app.json("diff", FILE, "--game", "moved.ts")).toMatchObject({ code: 1, tick: 121 });
});

test("a revision's own copy of ticktape is not the one that runs", () => {
  const project = repository({
    ...coinsFiles(),
    "package.json": '{ "name": "ticktape", "exports": "./old.ts" }',
    "old.ts": 'throw new Error("the old engine");',
  });
  expect(project.json("diff", FILE)).toMatchObject({ code: 0, same: true });
});

test.each([
  ['throw new Error("boom");', "boom"],
  ["for (;;) Bun.sleepSync(100);", "made no progress for 2 s"],
  ["process.exit(3);", "ended its process with exit code 3"],
])("a side that does `%s` is reported with its tick and system", (code, message) => {
  const project = repository();
  project.edit(...inSteer(`if (time.tick === 50) ${code}`));
  const diff = project.json("diff", FILE, "--timeout", "2");
  expect(diff).toMatchObject({ code: 1, tick: 50, system: "steer", a: { crash: null }, b: { crash: { message } } });
});

testWith("signals", "TMPDIR")("Ctrl-C removes the copy", async () => {
  const project = repository();
  project.edit(...inSteer('if (time.tick === 5) { console.error("running"); for (;;); }'));
  const child = Bun.spawn([process.execPath, CLI, "diff", FILE], {
    cwd: project.dir,
    env: project.env,
    stderr: "pipe",
  });
  await child.stderr.getReader().read();
  expect(readdirSync(project.path("scratch"))).toHaveLength(1);
  child.kill("SIGINT");
  await child.exited;
  expect(readdirSync(project.path("scratch"))).toEqual([]);
});

test("a file with no commit is compared with HEAD, and what git cannot answer is refused", () => {
  const project = repository();
  project.write("new.json", project.read(FILE));
  expect(project.json("diff", "new.json")).toMatchObject({ code: 0, revision: { chosen: "head" } });
  const refusal = (text) => ({ code: 2, error: expect.stringContaining(text) });
  for (const name of ["nowhere", "--all"]) {
    expect(project.json("diff", FILE, `--against=${name}`)).toMatchObject(refusal(`no commit "${name}"`));
  }
  commit(project);
  git(project, "clone", "--depth=1", "--no-local", ".", "scratch/clone");
  expect(projectIn(project.path("scratch/clone")).json("diff", FILE)).toMatchObject(refusal("too shallow"));
  rmSync(project.path(".git"), { recursive: true });
  expect(project.json("diff", FILE)).toMatchObject(refusal("needs a git repository"));
  project.env.PATH = project.path("scratch");
  expect(project.json("diff", FILE)).toMatchObject(refusal("needs git"));
});

const headOf = (project) => git(project, "rev-parse", "HEAD").trim();

test("a failing fixture keeps its baseline through a rename: unstaged, staged or committed", () => {
  const project = repository();
  const found = { code: 1, tick: 121, revision: { commit: headOf(project), chosen: "last-change" } };
  project.edit(...FASTER);
  commit(project);
  const moved = "fixtures/replays/moved [é].replay.json";
  renameSync(project.path(FILE), project.path(moved));
  expect(project.json("diff", moved)).toMatchObject(found);
  git(project, "add", "-A");
  expect(project.json("diff", moved)).toMatchObject(found);
  commit(project);
  expect(project.json("diff", moved)).toMatchObject(found);
});

test("it passes over revisions that do not reproduce the file or do not load, and says so of one that is named", () => {
  const project = repository();
  const recorded = headOf(project);
  const game = project.read("game.ts");
  project.write("game.ts", "const = 1;");
  commit(project);
  project.write("game.ts", game);
  project.edit(...FASTER);
  project.write(FILE, `${project.read(FILE)}\n`);
  commit(project);
  expect(project.json("diff", FILE)).toMatchObject({
    code: 1,
    tick: 121,
    revision: { commit: recorded, chosen: "searched" },
  });
  expect(project.run("diff", FILE, "--against", "HEAD")).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^CANNOT TELL.*neither side reproduces the file: both leave the recording at tick 121/s),
  });
  expect(readdirSync(project.path("scratch"))).toEqual([]);
});

test("if no revision reproduces the file, that is an error", () => {
  const project = repository({ ...coinsFiles(), "game.ts": coinsFiles()["game.ts"].replace(...FASTER.slice(1)) });
  expect(project.json("diff", FILE)).toMatchObject({
    code: 2,
    error: expect.stringMatching(/no revision that reproduces[\s\S]*at tick 121[\s\S]*--against/),
  });
});

test("it works in a worktree's commit hook, for a project in a subfolder", () => {
  const root = repository(
    Object.fromEntries(Object.entries(coinsFiles()).map(([name, text]) => [`app/${name}`, text])),
  );
  git(root, "worktree", "add", "scratch/other");
  const hook = `#!/bin/sh\ncd app && "${process.execPath}" "${CLI}" diff ${FILE} --json > ../../report.json\nexit 0\n`;
  root.write("scratch/hooks/pre-commit", hook);
  chmodSync(root.path("scratch/hooks/pre-commit"), 0o755);
  const other = projectIn(root.path("scratch/other"));
  other.edit("app/game.ts", ...FASTER.slice(1));
  git(other, "-c", `core.hooksPath=${root.path("scratch/hooks")}`, "commit", "-am", "faster");
  expect(JSON.parse(root.read("scratch/report.json"))).toMatchObject({ same: false, tick: 121 });
  expect(git(other, "show", "--name-only", "--format=")).toBe("app/game.ts\n");
});

/** Stands in for Git LFS: the commit holds pointers, and a filter swaps each for the file of its name in a store. */
function lfsRepository(assets, game) {
  const pointers = Object.keys(assets).map((name) => [name, "version https://git-lfs.github.com/spec/v1\n"]);
  const project = repository({ ...coinsFiles(), ...Object.fromEntries(pointers), "game.ts": game });
  project.write(".gitattributes", "assets/** filter=lfs");
  git(project, "add", ".gitattributes");
  git(project, "-c", "filter.lfs.process=", "-c", "filter.lfs.required=false", "commit", "--amend", "--no-edit");
  for (const [name, text] of Object.entries(assets)) {
    for (const path of [name, `scratch/store/${name}`]) project.write(path, text);
  }
  const scratch = project.path("scratch");
  git(project, "config", "filter.lfs.smudge", `echo %f >> "${scratch}/asked"; cat "${scratch}/store/"%f`);
  git(project, "config", "filter.lfs.required", "true");
  Object.assign(project.env, { GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" });
  return project;
}

test("of the Git LFS files it takes only those that the game needs, and never a pointer", () => {
  const project = lfsRepository(
    { "assets/speed.txt": "40", "assets/more.json": "30", "assets/read.bin": "10", "assets/music.ogg": "la" },
    `import speed from "./assets/speed.txt"; import more from "./assets/more"; import { readFileSync } from "node:fs";
    const read = () => Number(readFileSync(import.meta.dir + "/assets/read.bin", "utf8"));
    ${coinsFiles()["game.ts"].replace("SPEED = 80", "SPEED = Number(speed) + more + read()")}`,
  );
  rmSync(project.path("scratch/store/assets/music.ogg"));
  project.write("assets/speed.txt", "41");
  expect(project.json("diff", FILE)).toMatchObject({ code: 1, tick: 121, a: { outcome: { result: "win" } } });
  expect(project.read("scratch/asked")).not.toContain("music");

  const refusal = { code: 2, error: expect.stringMatching(/needs \w+:assets\/speed.txt, which is in Git LFS/) };
  rmSync(project.path("scratch/store/assets/speed.txt"));
  expect(project.json("diff", FILE, "--against", "HEAD")).toMatchObject(refusal);
  git(project, "config", "--remove-section", "filter.lfs");
  project.write("scratch/store/assets/speed.txt", "40");
  expect(project.json("diff", FILE, "--against", "HEAD")).toMatchObject({
    code: 2,
    error: expect.stringContaining("only its pointer"),
  });
});

test("two replays give the exact fields with their game, and those at a keyframe without it", () => {
  const project = newProject(coinsFiles());
  project.write("b.json", project.read(FILE).replace('[120,"axis"', '[125,"axis"'));
  project.run("update", "b.json", "--force");
  expect(project.json("diff", FILE, FILE)).toMatchObject({ code: 0, same: true });
  const exact = project.json("diff", FILE, "b.json");
  expect(exact).toMatchObject({
    code: 1,
    tick: 121,
    inputs: { ticks: 2 },
    differences: [{ kind: "input" }],
    notes: [],
  });
  project.edit(...FASTER);
  expect(project.json("diff", FILE, "b.json").notes).toEqual([
    `the system is not known: on the current code, ${FILE} diverges at tick 121`,
    expect.stringContaining(`find it with: ticktape audit ${FILE}`),
  ]);
  rmSync(project.path("ticktape.config.ts"));
  const diff = project.json("diff", FILE, "b.json");
  expect(diff).toMatchObject({ code: 1, tick: 121, keyframeTick: 150, differences: [{ path: "Position.x" }] });
});

test("two sides of one match are compared where both have ticks, and by their whole configs", () => {
  const { network, matches } = room();
  const jump = (type) => matches[0].act({ type, name: "jump" });
  jump("press");
  network.run(25_000);
  const late = network.join(tag, { spectator: true });
  network.run(2000);
  jump("release");
  network.settle();
  const early = matches[0].replay();
  jump("press");
  network.settle();
  const later = late.match.replay();
  const other = room([{ config: { players: 1 } }]).matches[0].replay();
  const edited = { ...later, actions: later.actions.slice(1) };
  const project = newProject({});
  for (const [name, replay] of Object.entries({ early, later, other, edited }))
    project.write(`${name}.json`, encodeReplay(replay));

  const sides = project.json("diff", "early.json", "later.json");
  expect([sides.header.map(({ field }) => field), sides.inputs, sides.tick, sides.notes]).toEqual([
    ["firstTick", "lastTick"],
    undefined,
    undefined,
    [],
  ]);
  expect(project.json("diff", "early.json", "edited.json").inputs).toMatchObject({ onlyA: [{ type: "release" }] });
  const apart = project.json("diff", "other.json", "later.json");
  expect(apart.header[0]).toEqual({ field: "config", a: { players: 1, ticks: 0 }, b: { players: 2, ticks: 0 } });
  expect(apart.notes).toEqual([expect.stringContaining("no tick in common")]);
});

test("two saves are compared field by field, and a save is not compared with a replay", () => {
  const project = newProject(coinsFiles());
  const { state } = project.json("inspect", FILE, "--at", "10");
  project.write("a.json", JSON.stringify(state));
  project.write("b.json", JSON.stringify({ ...state, resources: { Score: { points: 5 } } }));
  expect(project.run("diff", "a.json", "a.json").code).toBe(0);
  expect(project.run("diff", "a.json", "b.json")).toMatchObject({
    code: 1,
    out: expect.stringMatching(/points +a 0 +b 5/),
  });
  expect(project.run("diff", "a.json", FILE).err).toContain("two of one kind");
  expect(project.run("diff", "a.json").code).toBe(2);
});

test("two files that differ only in the order of a tick's events are not the same", () => {
  const project = newProject(coinsFiles());
  project.edit("game.ts", "{ world, input, time }", "{ world, input, time, emit }");
  project.edit(...inSteer('if (time.tick === 3) for (const who of ["ann", "bob"]) emit("in", who);'));
  const flags = ["--policy", "policies/win.ts", "--seed", "1", "--ticks", "10", "--out"];
  project.run("record", ...flags, "a.replay.json");
  project.edit("game.ts", '"ann", "bob"', '"bob", "ann"');
  project.run("record", ...flags, "b.replay.json");
  expect(project.json("diff", "a.replay.json", "b.replay.json")).toMatchObject({
    code: 1,
    same: false,
    journal: { firstTick: 3, ticks: 1 },
    notes: [expect.stringContaining("a.replay.json diverges at tick 3"), expect.anything()],
  });
});
