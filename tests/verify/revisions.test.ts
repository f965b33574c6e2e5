import { expect, test } from "bun:test";
import { mkdirSync, readdirSync } from "node:fs";
import { commit, git } from "../support/git.ts";
import { CLI, coinsFiles, COINS_FIXTURE as FILE, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const newProject = useProjects();
const FASTER = ["game.ts", "SPEED = 80", "SPEED = 81"];
const REPORT = "report.replay.json";

function repository(files = {}) {
  const project = newProject({ ".gitignore": "node_modules\nscratch\n", ...coinsFiles(), ...files });
  mkdirSync(project.path("scratch"));
  project.env.TMPDIR = project.path("scratch");
  git(project, "init");
  commit(project);
  return project;
}

const headOf = (project) => git(project, "rev-parse", "HEAD").slice(0, 10);
const withBuild = (build) => JSON.stringify({ ...JSON.parse(coinsFiles()[FILE]), build });

test("each failure gets its tick, system and field from git, in place of the keyframe", () => {
  const project = repository({ "fixtures/replays/twin.replay.json": coinsFiles()[FILE] });
  project.edit(...FASTER);
  const cause = { revision: headOf(project), tick: 121, system: "steer", differences: [{ path: "Position.x" }] };
  expect(project.json("verify")).toMatchObject({ code: 1, results: [{ cause }, { cause }] });
  const { out } = project.run("verify", FILE, "--format", "markdown");
  expect(out).toMatch(/\| FAIL \|.*at tick 121, in the system "steer", against revision/);
  expect(out).not.toContain("keyframe");
  expect(project.run("diff", FILE, "--format", "markdown").out).toContain("| State | the runs part at tick 121");
  expect(readdirSync(project.path("scratch"))).toEqual([]);
});

test("without a revision that reproduces the file, it says so and shows the keyframe", () => {
  const project = newProject({ ".gitignore": "node_modules", ...coinsFiles() });
  project.edit(...FASTER);
  expect(project.run("verify").out).toMatch(/next keyframe.*not known: .*needs a git repository\n/s);
  git(project, "init");
  commit(project);
  expect(project.run("verify").out).toMatch(/next keyframe.*not known: git has no revision that reproduces/s);
});

test("the search is stopped when its time is up", () => {
  const project = repository({ "game.ts": `${coinsFiles()["game.ts"]}\nfor (;;) Bun.sleepSync(100);` });
  for (const step of [1, 2, 3]) {
    project.write("notes.txt", String(step));
    commit(project);
  }
  project.write("game.ts", coinsFiles()["game.ts"]);
  project.edit(...FASTER);
  const { code, results } = project.json("verify", "--timeout", "1");
  expect([code, results[0].noCause]).toEqual([1, "the search of git's history was stopped after 3 seconds"]);
});

test("a change that came with a rename gets its tick, system and entity, in verify, diff and update", () => {
  const project = repository();
  project.write("game.ts", project.read("game.ts").replace('"Position"', '"Place"'));
  project.edit(...FASTER);
  const cause = { tick: 121, system: "steer", differences: [{ entity: 1, path: "Place.x" }] };
  expect(project.json("verify").results[0]).toMatchObject({ tick: 121, cause, divergence: { tick: 0 } });
  expect(project.json("diff", FILE)).toMatchObject({ code: 1, ...cause, refactor: { tick: 0 } });
  const { code, out } = project.run("update", "--refactor");
  expect(code).toBe(1);
  expect(out).toMatch(
    /at tick 121, in the system "steer".*entity 1 {2}Place\.x.*Place\.x is compared with Position\.x/s,
  );
});

test("diff calls a rename alone different, and says that it plays the same", () => {
  const project = repository();
  project.write("game.ts", project.read("game.ts").replace('"Position"', '"Place"'));
  const { code, out } = project.run("diff", FILE);
  expect(code).toBe(1);
  expect(out).toMatch(/it plays the same.*Position\.x to Place\.x/s);
});

test("git gives the verdict that a file's old fingerprints cannot, and update renews them", () => {
  const file = JSON.parse(coinsFiles()[FILE]);
  file.expected.fingerprints.definition--;
  const project = repository({ [FILE]: JSON.stringify(file) });
  expect(project.run("verify")).toMatchObject({
    code: 0,
    out: expect.stringContaining("fingerprints are out of date"),
  });
  project.write("game.ts", project.read("game.ts").replace('"Position"', '"Place"'));
  expect(project.json("verify").results[0]).toMatchObject({ playsTheSame: true });
  expect(project.run("update", "--refactor").code).toBe(0);
  expect(project.run("verify").out).not.toContain("out of date");
});

const PAIR = `import { component, defineGame, field } from "ticktape";
const Hp = component("Hp", { hp: field.i32 });
const Ogre = component("Ogre");
const BAND = [[Hp({ hp: 10 })], [Hp({ hp: 20 }), Ogre()], [Ogre()]];
export default defineGame({
  id: "pair",
  components: [Hp, Ogre],
  setup({ world }) { for (const parts of BAND) world.spawn(...parts); },
  stages: { update: [function hurt({ world, time, rng }) {
    if (time.tick === WHEN) world.each([Hp], (body) => { body.hp -= 1 + rng.int(0, 1000); });
  }] },
});`;

function pair(when) {
  const project = newProject({
    ".gitignore": "node_modules",
    "ticktape.config.ts": coinsFiles()["ticktape.config.ts"],
    "game.ts": PAIR.replace("WHEN", when),
    "idle.ts": "export default () => [];",
  });
  project.run("record", "--policy", "idle.ts", "--seed", "1", "--ticks", "100", "--out", FILE);
  git(project, "init");
  commit(project);
  return project;
}

test.each([1, 50])("reordered spawns are not given as the cause of a change at tick %d", (when) => {
  const project = pair(when);
  project.edit("game.ts", "of BAND", "of BAND.toReversed()");
  project.edit("game.ts", "-= 1", "-= 2");
  const { cause } = project.json("verify").results[0];
  expect(cause).toMatchObject({ tick: when, system: "hurt", differences: [{ entity: 2 }, { entity: 3 }] });
});

test("a stray random number is given as the cause, though no field shows it until later", () => {
  const project = pair(50);
  project.edit("game.ts", "if (time.tick", "if (time.tick === 5) rng.int(0, 9); if (time.tick");
  expect(project.json("verify").results[0].cause).toMatchObject({ tick: 5, differences: [{ kind: "rng" }] });
});

test("a command writes the commit into a replay, and marks uncommitted code", () => {
  const project = repository();
  const record = (out) => {
    project.run("record", "--policy", "policies/win.ts", "--seed", "1", "--ticks", "5", "--out", out);
    return JSON.parse(project.read(out)).build;
  };
  expect([record(REPORT), record("second.replay.json")]).toEqual([headOf(project), headOf(project)]);
  project.edit(...FASTER);
  project.run("update", FILE, "--force");
  expect(project.run("inspect", FILE).out).toMatch(new RegExp(`build +${headOf(project)}-dirty`));
});

test("a report runs on the build that recorded it, even if today's game does not load", () => {
  const project = repository();
  const revision = headOf(project);
  project.edit(...FASTER);
  commit(project);
  project.write(REPORT, withBuild(revision));
  expect(project.json("diff", REPORT).revision.chosen).toBe("recorded");
  project.write("game.ts", "not code");
  const recorded = ["--revision", "recorded"];
  expect(project.json("verify", REPORT, ...recorded)).toMatchObject({ code: 0, results: [{ revision }] });
  expect(project.json("verify", REPORT, "--revision", "HEAD")).toMatchObject({ code: 1, results: [{ tick: 121 }] });
  const inspected = project.json("inspect", REPORT, "--at", "200", ...recorded);
  expect([inspected.revision, inspected.state.tick, inspected.divergedAt]).toEqual([revision, 200, undefined]);
  expect(project.run("view", REPORT, "--export", "site", ...recorded).code).toBe(0);
  expect(project.read("site/page.js")).toMatch(/SPEED ?= ?80/);
  expect(readdirSync(project.path("scratch"))).toEqual([]);
});

test("a save is verified beside the replays, on the working tree or on a revision", () => {
  const project = repository();
  const { state } = project.json("inspect", FILE, "--at", "100");
  project.write("fixtures/replays/early.save.json", JSON.stringify(state));
  for (const flags of [[], ["--revision", "HEAD"]]) {
    const out = expect.stringMatching(/early.save.json {2}a save of tick 100.*2 of 2 fixtures passed/s);
    expect(project.run("verify", ...flags)).toMatchObject({ code: 0, out });
  }
});

test("a build that names no code is refused with the reason", () => {
  const project = repository();
  const builds = {
    a: undefined,
    b: "0123456789",
    c: "--output=made",
    d: `${headOf(project)}-dirty`,
    e: "rules:0123456789ab",
  };
  for (const [name, build] of Object.entries(builds)) project.write(`reports/${name}.replay.json`, withBuild(build));
  const { code, results } = project.json("verify", "reports", "--revision", "recorded");
  expect(code).toBe(2);
  const reasons = [
    /does not say which build/,
    /is no commit or tag/,
    /is no commit or tag/,
    /uncommitted changes/,
    /hash of the game's code/,
  ];
  expect(results.map(({ error }) => error)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
});

testWith("sh")("git bisect finds the commit that broke a replay, and skips one that does not load", () => {
  const project = repository();
  const good = headOf(project);
  for (const text of ["not code", coinsFiles()["game.ts"]]) {
    project.write("game.ts", text);
    commit(project);
  }
  project.edit(...FASTER);
  commit(project);
  git(project, "bisect", "start", "HEAD", good);
  const bad = git(project, "rev-parse", "refs/bisect/bad").trim();
  const script = `"$0" "$1" verify; code=$?; [ $code = 2 ] && exit 125; exit $code`;
  expect(git(project, "bisect", "run", "sh", "-c", script, process.execPath, CLI)).toContain(`${bad} is the first`);
});
