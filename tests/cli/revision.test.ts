import { expect, test } from "bun:test";
import { mkdirSync, readdirSync } from "node:fs";
import { useAgents } from "../mcp/agent.ts";
import { commit, git } from "../support/git.ts";
import { KETTLE, KETTLE_FILES, lineOf, recordKettle, THROW_AT_50 } from "../support/kettle.ts";
import { useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const newProject = useProjects();
const newAgent = useAgents();
const RECORDED = ["--revision", "recorded"];

/** A report from an old build that has these edits. The next commit has none of them, and the working tree does not load. */
function oldReport(...edits) {
  const project = newProject(KETTLE_FILES);
  mkdirSync(project.path("scratch"));
  project.env.TMPDIR = project.path("scratch");
  for (const edit of edits) project.edit(...edit);
  git(project, "init");
  commit(project);
  const revision = git(project, "rev-parse", "HEAD").slice(0, 10);
  recordKettle(project, revision).write("game.ts", KETTLE_FILES["game.ts"]);
  commit(project);
  project.write("game.ts", "not code");
  return { project, revision };
}

test("shrink cuts a crash of an old build, and its result runs on that build", () => {
  const { project, revision } = oldReport(THROW_AT_50);
  const { code, results } = project.json("shrink", KETTLE, ...RECORDED);
  const file = "failures/kettle-crash-boil.replay.json";
  expect([code, results]).toMatchObject([0, [{ revision, file, after: { actions: 0, ticks: 50 } }]]);
  expect(results[0].stack).toContain(`${revision}:game.ts:${lineOf(".steam =")}`);
  expect(JSON.parse(project.read(file)).build).toBe(revision);
  expect(project.run("shrink", KETTLE, ...RECORDED).out).toContain(`verify ${file} --revision recorded`);
  expect(project.json("verify", file, ...RECORDED).results).toMatchObject([{ revision, crash: { tick: 50 } }]);
  expect(project.run("shrink", KETTLE, "--revision", "HEAD").err).toContain("nothing to shrink");
  expect(readdirSync(project.path("scratch"))).toEqual([]);
}, 60_000);

test("audit finds the hidden input of an old build, at its line there", () => {
  const { project, revision } = oldReport(["game.ts", "debugger;", "water.heat = Math.random();"]);
  const { code, out } = project.run("audit", KETTLE, ...RECORDED);
  expect(code).toBe(1);
  expect(out).toContain(`on the code of revision ${revision}`);
  expect(out).toContain(`${revision}:game.ts:${lineOf("debugger;")}`);
  expect(project.run("audit", "--seeds", "1", ...RECORDED).code).toBe(2);
}, 60_000);

test("diff compares two revisions, and two replays on one", () => {
  const { project, revision } = oldReport(["game.ts", "debugger;", "if (time.tick > 8) water.heat++;"]);
  const head = git(project, "rev-parse", "HEAD").slice(0, 10);
  const parting = { code: 1, tick: 9, system: "heat" };
  expect(project.json("diff", KETTLE, "--revision", "HEAD")).toMatchObject({
    ...parting,
    a: { name: revision },
    b: { name: head },
  });
  project.write("old.replay.json", project.read(KETTLE));
  project.write("game.ts", KETTLE_FILES["game.ts"]);
  recordKettle(project);
  const { notes } = project.json("diff", "old.replay.json", KETTLE, ...RECORDED);
  expect(notes[0]).toContain(`on revision ${revision}, ${KETTLE} diverges at tick 9`);
}, 60_000);

test("a CPU profile of an old build names its files as git does", () => {
  const { project, revision } = oldReport(THROW_AT_50);
  expect(project.json("inspect", KETTLE, "--cpuprofile", "a.cpuprofile", ...RECORDED)).toMatchObject({
    code: 0,
    revision,
  });
  expect(project.read("a.cpuprofile")).toContain(`"url":"${revision}:game.ts"`);
}, 60_000);

testWith("TMPDIR")(
  "an agent verifies and takes over a report on its build, and can go back to today's code",
  async () => {
    const { project, revision } = oldReport(THROW_AT_50);
    const agent = await newAgent(project);
    const { results } = await agent.call("verify", { revision: "recorded" });
    expect(results).toMatchObject([{ revision, crash: { tick: 50 } }]);
    expect(await agent.call("start", { file: KETTLE, tick: 45, revision: "recorded" })).toMatchObject({
      tick: 45,
      revision,
    });
    expect(await agent.refusal("step", { ticks: 10 })).toContain("boiled dry");
    expect(await agent.refusal("save_replay")).toContain("on a revision");
    expect(await agent.refusal("start", { revision: "HEAD" })).toContain("needs a file");
    const copies = () =>
      readdirSync(project.path("scratch"), { recursive: true }).filter((path) => /tree.game\.ts$/.test(path));
    expect(copies()).toHaveLength(1);
    project.write("game.ts", KETTLE_FILES["game.ts"]);
    await agent.call("start");
    expect(await agent.call("step", { ticks: 55 })).toMatchObject({ tick: 55 });
    expect(copies()).toEqual([]);
  },
  60_000,
);
