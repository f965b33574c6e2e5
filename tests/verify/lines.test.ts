import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { commit, git } from "../support/git.ts";
import { projectIn, useProjects } from "../support/project.ts";

const newProject = useProjects();
const FILE = "fixtures/replays/run.replay.json";
const GAME = `import { defineGame, field, resource } from "ticktape";
const Pot = resource("Pot", { heat: field.f64, turns: field.i32 });
const STEP = 1;
function warm({ world, time }) {
  const pot = world.resource(Pot);
  pot.heat += STEP;
  if (time.tick >= 5) pot.heat *= 2;
  pot.heat -= 0.5;
  pot.turns++;
}
const invariants = { warm: ({ world }) => world.resource(Pot).heat >= 0 };
export default defineGame({ id: "pot", resources: [Pot], stages: { update: [warm] }, invariants });
`;
const lineIs = (line) => expect.stringMatching(new RegExp(`^game\\.ts:${line}:\\d+$`));

function recorded() {
  const project = newProject({
    ".gitignore": "node_modules\n",
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
    "idle.ts": "export default () => [];",
  });
  expect(project.run("record", "--policy", "idle.ts", "--seed", "1", "--ticks", "20", "--out", FILE).code).toBe(0);
  return project;
}

function repository() {
  const project = recorded();
  git(project, "init");
  commit(project);
  return project;
}

const causeIn = (project) => project.json("verify").results[0].cause;

test("a change has its line, and the commit that last changed that, as text", () => {
  const project = repository();
  project.edit("game.ts", "*= 2", "*= 3");
  expect(causeIn(project)).toMatchObject({ at: lineIs(7), written: { path: "Pot.heat" }, commit: { id: null } });
  git(project, "commit", "-am", "Hot\x1b[2J <b>");
  const id = git(project, "rev-parse", "HEAD").slice(0, 10);
  const { out } = project.run("verify", "--format", "github", "--junit", "junit.xml");
  expect(out).toContain(`that line was last changed in ${id} "Hot\\u001b[2J <b>", 2`);
  expect(out).not.toMatch(/has not changed|last write/);
  expect(out).toContain("::error file=game.ts,line=7,");
  expect(project.read("junit.xml")).toContain('file="game.ts" line="7"');
  expect(project.json("diff", FILE)).toMatchObject({ at: lineIs(7), commit: { id } });
  expect(project.json("diff", FILE, "--revision", "HEAD").at).toStartWith(`${id}:game.ts:7:`);
});

test("a line that the good revision had is not taken for the change, and a deleted one is the revision's", () => {
  const project = repository();
  project.edit("game.ts", "STEP = 1", "STEP = 2");
  expect(causeIn(project)).toMatchObject({ at: lineIs(6), commit: { isOlder: true } });
  project.write("game.ts", GAME.replace("  pot.heat += STEP;\n", ""));
  const { at, expectedAt, revision } = causeIn(project);
  expect(at).toBeUndefined();
  expect(expectedAt).toStartWith(`${revision}:game.ts:6:`);
});

test("the line is found across a rename", () => {
  const project = repository();
  project.write("game.ts", GAME.replaceAll("Pot", "Pan").replace("*= 2", "*= 3"));
  expect(causeIn(project)).toMatchObject({ refactor: {}, at: lineIs(7), written: { path: "Pan.heat" } });
});

test("without git there is only the last write, and a NaN and an invariant have their lines", () => {
  const project = recorded();
  project.edit("game.ts", "*= 2", "*= -2");
  const [{ lastWrite, faults }] = project.json("verify").results;
  expect(lastWrite).toMatchObject({ path: "Pot.heat", system: "warm", at: lineIs(8) });
  expect(faults).toMatchObject([{ kind: "invariant", system: "warm", at: lineIs(7), moreWrites: 0 }]);
  expect(faults[0].commit).toBeUndefined();
  project.edit("game.ts", "*= -2", "*= NaN");
  for (const command of [["update"], ["shrink", FILE], ["audit"], ["fuzz", "--runs", "1", "--ticks", "9"]])
    expect(project.run(...command).out).toContain("the first went into resource Pot.heat at game.ts:7:");
  const recording = project.run(
    "record",
    "--policy",
    "idle.ts",
    "--seed",
    "1",
    "--ticks",
    "9",
    "--out",
    "n.replay.json",
  );
  expect(recording.out).toContain("game.ts:7:");
  expect(project.read("n.replay.json")).not.toContain("game.ts");
});

test("an invariant that hangs in the middle of a system costs only the lines", () => {
  const project = recorded();
  project.edit("game.ts", "*= 2", "*= -2");
  project.edit(
    "game.ts",
    "=> world.resource(Pot).heat >= 0",
    "=> { const { heat } = world.resource(Pot); while (heat === -6) Bun.sleepSync(100); return heat >= 0; }",
  );
  const [{ status, faults }] = project.json("verify", "--timeout", "2").results;
  expect([status, faults]).toEqual(["diverged", [{ kind: "invariant", name: "warm", tick: 5 }]]);
});

test("a save that runs on into a NaN has its line", () => {
  const project = recorded();
  const code = `import { createSim } from "ticktape"; import { encodeSave } from "ticktape/replay"; import game from "./game.ts";
    console.log(encodeSave(createSim(game, { seed: 1 })));`;
  project.write("a.save.json", Bun.spawnSync([process.execPath, "-e", code], { cwd: project.dir }).stdout);
  project.edit("game.ts", "*= 2", "*= NaN");
  expect(project.json("verify", "a.save.json").results[0].faults[0]).toMatchObject({ kind: "nan", at: lineIs(7) });
});

test("a shallow clone does not blame the commit at which it is cut off", () => {
  const origin = repository();
  origin.edit("game.ts", "*= 2", "*= NaN");
  commit(origin);
  origin.write("notes.txt", "innocent");
  commit(origin);
  git(origin, "clone", "--depth", "1", pathToFileURL(origin.dir).href, "clone");
  const clone = projectIn(origin.path("clone"));
  symlinkSync(origin.path("node_modules"), clone.path("node_modules"), "junction");
  const [nan] = clone.json("verify").results[0].faults;
  expect(nan.at).toEqual(lineIs(7));
  expect(nan.commit).toBeUndefined();
});

test("an audit gives the saved file's line, also where the run that differs was minified", () => {
  const project = recorded();
  project.edit("game.ts", "*= 2", "*= 1 + warm.name.length");
  const [finding] = project.json("audit").results[0].findings;
  expect(finding).toMatchObject({ cause: "names", at: lineIs(7) });
  expect(finding.writes).toBeUndefined();
});
