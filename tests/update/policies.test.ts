import { expect, test } from "bun:test";
import { corridorFiles, RECORD_BY, RUN, walking } from "../support/corridor.ts";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();
const fileOf = (project) => JSON.parse(project.read(RUN));

function recorded(...flags) {
  const project = makeProject({ ...corridorFiles(), "policies/other.ts": walking(1) });
  project.run(...RECORD_BY, "policies/right.ts", ...flags);
  return project;
}

test("--policy plays in place of the fixture's own, and is recorded if it played and is the project's", () => {
  const [project, outside] = [recorded(), makeProject({ "right.ts": walking(1) })];
  function after(door, policy) {
    project.write("game.ts", project.read("game.ts").replace(/= \[\d+,/, `= [${door},`));
    return [project.json("update", "--policy", policy).results[0].kept.by, fileOf(project).policy.name];
  }
  expect(after(90, "policies/other.ts")).toEqual(["inputs", "policies/right.ts"]);
  expect(after(600, outside.path("right.ts"))).toEqual(["policy", "policies/right.ts"]);
  expect(after(1100, "policies/other.ts")).toEqual(["policy", "policies/other.ts"]);
  expect(project.run("update", "--policy", "honets")).toMatchObject({
    code: 2,
    err: expect.stringContaining("honest"),
  });
  expect(project.run("update", "--depth", "2").code).toBe(2);
});

test("a setting in a file that is out of bounds is named, and its policy is not run", () => {
  const project = recorded();
  project.edit(RUN, '"policies/right.ts"', '"honest","depth":99');
  project.edit("game.ts", "hero.x += step;", "");
  expect(project.run("update", "--seconds", "1").out).toContain("its policy honest was not run: policy.depth");
});

function inConflict(project, ours, theirs) {
  project.write(RUN, `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> theirs\n`);
  return project.json("update");
}

test("a merge conflict keeps the claims of both sides", () => {
  const project = recorded("--proves", "bell");
  const ours = project.read(RUN);
  expect(inConflict(project, ours, ours.replace('"bell"\n', '"Hero.x > 9"\n')).results[0].status).toBe("resolved");
  expect(fileOf(project).proves).toEqual(["win", "bell", "Hero.x > 9"]);
});

test("sides with one start and one point are resolved whatever their inputs, and lose no event", () => {
  const project = recorded();
  function by(policy, ...flags) {
    project.write("policies/new.ts", policy);
    project.run(...RECORD_BY, "policies/new.ts", "--force", ...flags);
    return project.read(RUN);
  }
  const slow = by(walking("1").replace("()", "({ tick })").replace("1 }", "tick < 200 ? 0 : 1 }"));
  const detour = walking("tick < 20 ? -1 : 1").replace("()", "({ tick })");
  const [withChest, claimingChest] = [by(detour), by(detour, "--proves", "chest")];
  expect(inConflict(project, slow, withChest)).toMatchObject({ code: 0, results: [{ hasOtherInputs: true }] });
  expect(fileOf(project).summary.events).toHaveProperty("chest");
  expect(inConflict(project, slow, claimingChest)).toMatchObject({ code: 1, results: [{ status: "inputs-differ" }] });
});
