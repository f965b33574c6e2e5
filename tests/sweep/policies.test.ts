import { expect, test } from "bun:test";
import { corridorFiles, walking } from "../support/corridor.ts";
import { useProjects } from "../support/project.ts";

const makeProject = useProjects();
const SWEEP = ["sweep", "--seeds", "3", "--jobs", "1", "--policy"];

test("modules and explore need no bot, and a module is the one that is judged", () => {
  const report = makeProject(corridorFiles()).json(...SWEEP, "./policies/left.ts,explore,policies/right.ts");
  expect(report).toMatchObject({
    code: 0,
    judgedBy: "policies/left.ts",
    flags: [{ cause: "pit" }],
    results: [
      { policy: "explore", wins: 3 },
      { policy: "policies/left.ts", losses: 3, meanTurns: 60 },
      { policy: "policies/right.ts", wins: 3 },
    ],
  });
});

test("a search that finds no win is capped, and its shards merge to the same report", () => {
  const project = makeProject(corridorFiles());
  project.edit("game.ts", "hero.x += step;", "hero.x = Math.min(hero.x + step, 0);");
  const args = [...SWEEP, "explore", "--search-ticks", "3000"];
  const whole = project.json(...args);
  expect(whole.results).toMatchObject([{ capped: 3, losses: 0 }]);
  for (const index of [1, 2]) project.write(`${index}.json`, project.run(...args, "--shard", `${index}/2`).out);
  expect(project.json("sweep", "--merge", "1.json", "2.json")).toEqual(whole);
});

test("a crash is one under either, and the search's is saved", () => {
  const project = makeProject(corridorFiles());
  project.edit("game.ts", "hero.gold++;", 'throw new Error("a trap");');
  const { code, results } = project.json(...SWEEP, "explore,policies/left.ts", "--save", "out");
  expect([code, results[0].crashes > 0, results[1].crashes]).toEqual([1, true, 3]);
  expect(project.run("verify", "out").out).toContain("a trap");
});

test("what a module remembers does not reach its next run, and its name stays text on the page", () => {
  const project = makeProject({ ...corridorFiles(), "a&b.ts": `let calls = 0;\n${walking("calls++ < 100 ? 1 : -1")}` });
  expect(project.json(...SWEEP, "a&b.ts", "--html", "sweep.html").results).toMatchObject([{ wins: 3 }]);
  expect(project.read("sweep.html")).not.toContain("a&b.ts");
});

test("a flag that no policy would use is refused", () => {
  const project = makeProject(corridorFiles());
  for (const flag of ["--depth", "--search-ticks"])
    expect(project.run(...SWEEP, "policies/left.ts", flag, "2")).toMatchObject({
      code: 2,
      err: expect.stringContaining(flag),
    });
});
