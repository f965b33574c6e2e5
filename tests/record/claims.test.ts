import { expect, test } from "bun:test";
import { settingsOf } from "../../tools/host/policies/named-policy.ts";
import { corridorFiles, RECORD_BY, RUN, walking } from "../support/corridor.ts";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();
const RIGHT = [...RECORD_BY, "./policies/right.ts"];
const proving = (...claims) => claims.flatMap((claim) => ["--proves", claim]);

test("claims are added to the usual ones, and inspect shows them with the policy", () => {
  const project = makeProject(corridorFiles());
  expect(project.run(...RIGHT, ...proving("bell", "Hero.x >= 90")).out).toContain("it proves win, bell, Hero.x >= 90");
  expect(project.run("inspect", RUN).out).toMatch(/proves +win, bell, Hero.x >= 90\n +policy +policies\/right.ts\n/);
});

test("a run that does not prove a claim is not written, and says what it had", () => {
  const project = makeProject(corridorFiles());
  expect(project.run(...RIGHT, ...proving("bell >= 2", "bel", "Hero.gold > 0", "loss"))).toMatchObject({
    code: 1,
    out: `NOT WRITTEN ${RUN}
  the run does not prove "bell >= 2": it has 1 event of the type "bell"
  the run does not prove "bel": it has 0 events of the type "bel"; the nearest: bell
  the run does not prove "Hero.gold > 0": Hero.gold ends at 0
  the run does not prove "loss": it has a win\n`,
  });
  for (const claim of ["bell => 2", "code game.ts:7"]) expect(project.run(...RIGHT, ...proving(claim)).code).toBe(2);
  expect(project.has(RUN)).toBe(false);
});

test("a claim that holds at zero is refused if the game's source shows that it has no such event", () => {
  const project = makeProject(corridorFiles());
  const record = (claim) => project.run(...RIGHT, "--force", ...proving(claim));
  const err = expect.stringMatching(/"bom == 0" would hold in any run.*the nearest: bomb/);
  project.edit("game.ts", "hero.x += step;", 'hero.x += step; if (hero.x < -999) emit("bomb", 1);');
  expect(record("bom == 0")).toMatchObject({ code: 2, err });
  expect(project.has(RUN)).toBe(false);
  expect(record("bomb == 0").code).toBe(0);
  expect(record("Hero.gold == 0").code).toBe(0);
  // A type that is put together could be any.
  project.edit("game.ts", 'emit("bomb", 1)', 'emit("bo" + hero.x)');
  expect(record("bom == 0").code).toBe(0);
  // One that comes from a variable is caught when it is a letter away from a word in quotes.
  project.edit(
    "game.ts",
    'emit("bo" + hero.x)',
    'for (const type of ["bomb", ...Object.keys({ tomb: 1 })]) emit(type)',
  );
  expect(record("bom == 0")).toMatchObject({ code: 2, err: expect.stringMatching(/misspelled.*the nearest: bomb/) });
  for (const claim of ["tomb == 0", "rocket == 0"]) expect(record(claim).code).toBe(0);
});

test("explore looks for the claims, and an outcome among them replaces the win", () => {
  const project = makeProject(corridorFiles());
  const explore = (...more) => project.json(...RECORD_BY, "explore", "--force", ...more);
  expect(explore(...proving("chest >= 2"))).toMatchObject({ code: 0, proves: ["win", "chest >= 2"] });
  expect(explore(...proving("loss"))).toMatchObject({ code: 0, proves: ["loss"], policy: { name: "explore" } });
  const { code, out } = project.run(...RECORD_BY, "explore", "--force", "--seconds", "1", ...proving("chets"));
  expect([code, out]).toEqual([1, expect.stringMatching(/no run that proves win, chets.*in one run: .*chest/s)]);
});

test("a module outside the project plays, and is not recorded", () => {
  const [project, outside] = [makeProject(corridorFiles()), makeProject({ "right.ts": walking(1) })];
  const out = expect.stringContaining("the policy is outside the project");
  expect(project.run(...RECORD_BY, outside.path("right.ts"))).toMatchObject({ code: 0, out });
  expect(JSON.parse(project.read(RUN)).policy).toBeUndefined();
});

test("a shrunk run has neither the claims nor the policy of its source", () => {
  const project = makeProject(corridorFiles());
  project.run(...RIGHT, ...proving("bell"));
  project.edit("game.ts", "hero.x += step;", 'hero.x += step; if (hero.x === 9) throw new Error("nine");');
  project.run("shrink", RUN, "--out", "small.replay.json");
  const { proves, policy } = JSON.parse(project.read("small.replay.json"));
  expect([proves, policy]).toEqual([[], undefined]);
});

test("settings from a file have the limits of their flags", () => {
  const read = (settings) => settingsOf({ name: "honest", ...settings });
  expect(read({ depth: 8, risk: -0.5 })).toMatchObject({ depth: 8, risk: -0.5, samples: 5 });
  for (const bad of [{ depth: 9 }, { samples: 1.5 }, { risk: "1" }, { weight: { hp: -1 } }, { cohort: 1 }, { dept: 1 }])
    expect(() => read(bad)).toThrow(Object.keys(bad)[0]);
});
