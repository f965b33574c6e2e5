import { expect, test } from "bun:test";
import { KETTLE, KETTLE_FILES, lineOf, recordKettle, THROW_AT_50 } from "../support/kettle.ts";
import { useProjects } from "../support/project.ts";

const newProject = useProjects();
const kettle = () => recordKettle(newProject(KETTLE_FILES));

test("it names the slow tick and its system, and keeps to a range", () => {
  const project = kettle();
  const { code, profile } = project.json("inspect", KETTLE, "--profile");
  expect([code, profile.from, profile.to]).toEqual([0, 1, 60]);
  expect(profile.systems).toMatchObject([{ system: "boil", worstTick: 40 }, { system: "heat" }]);
  expect(profile.slowest[0]).toMatchObject({ tick: 40, system: "boil" });
  const { out } = project.run("inspect", KETTLE, "--profile", "--from", "41", "--to", "42");
  expect(out).toContain("from tick 41 to 42");
  expect(out.match(/^ +tick \d+/gm).sort()).toEqual(["  tick 41", "  tick 42"]);
});

test("a tick that is slow in only one play is not the slowest", () => {
  const project = kettle();
  project.edit("game.ts", "debugger;", "if (time.tick === 5 && ++plays === 2) stir(200_000_000);");
  project.edit("game.ts", "function stir", "let plays = 0;\nfunction stir");
  expect(project.json("inspect", KETTLE, "--profile").profile.slowest[0].tick).toBe(40);
});

test("a CPU profile has the game's own file and lines, and replaces no other kind of file", () => {
  const project = kettle();
  const sampledIn = (from, to) => {
    project.run("inspect", KETTLE, "--cpuprofile", "a.cpuprofile", "--from", from, "--to", to);
    return JSON.parse(project.read("a.cpuprofile")).nodes.toSorted((a, b) => b.hitCount - a.hitCount);
  };
  const [{ callFrame, hitCount }] = sampledIn("2", "45");
  expect(callFrame).toMatchObject({
    functionName: "stir",
    url: Bun.pathToFileURL(project.path("game.ts")).href,
    lineNumber: lineOf("function stir") - 1,
  });
  const later = sampledIn("41", "60").find((node) => node.callFrame.functionName === "stir");
  expect(later?.hitCount ?? 0).toBeLessThan(hitCount / 10);
  expect(project.run("inspect", KETTLE, "--cpuprofile", "game.ts").code).toBe(2);
  expect(project.read("game.ts")).toBe(KETTLE_FILES["game.ts"]);
});

test("a report of a crash is timed up to it", () => {
  const project = newProject(KETTLE_FILES);
  project.edit(...THROW_AT_50);
  expect(recordKettle(project).json("inspect", KETTLE, "--profile")).toMatchObject({ code: 0, profile: { to: 49 } });
});

test("it says when the run is not the recorded one, and refuses one that does not repeat", () => {
  const project = kettle();
  project.edit("game.ts", "heat = time.tick", "heat = 2 * time.tick");
  expect(project.json("inspect", KETTLE, "--profile").divergedAt).toBe(1);
  project.edit("game.ts", "2 * time.tick", "Math.random()");
  expect(project.run("inspect", KETTLE, "--profile")).toMatchObject({
    code: 2,
    err: expect.stringMatching(/hidden input/),
  });
});
