import { expect, test } from "bun:test";
import { testIn } from "../support/browsers.ts";
import { commit, git } from "../support/git.ts";
import { coinsFiles, useProjects } from "../support/project.ts";
import { DOT, ON_PAGE, PAGE_FIXTURE, pageOf, recordPage } from "./pages.ts";

const makeProject = useProjects();
const LONG = 120_000;

testIn("chromium")(
  "with git, a failure has the call that differs and both pictures, and update keeps what the fixture proves",
  () => {
    const project = makeProject({ ...DOT, ".gitignore": "node_modules" });
    git(project, "init");
    expect(recordPage(project, 12).code).toBe(0);
    commit(project);
    project.edit("game.js", "x += 5", "x += 60");
    const [{ cause, lastWrite }] = project.json("verify", ...ON_PAGE).results;
    const call = { channel: "draws", a: expect.stringContaining("(5, "), b: expect.stringContaining("(60, ") };
    expect(cause).toMatchObject({ tick: 11, call });
    expect([cause.at, lastWrite]).toEqual([undefined, undefined]);
    expect(new Set(project.read(cause.pictures).match(/data:image\/png;base64,[^"]+/g)).size).toBe(2);
    expect(project.json("update", ...ON_PAGE).results).toMatchObject([
      { status: "updated", proves: ["lasts 12 ticks"], kept: { by: "inputs" } },
    ]);
    expect(JSON.parse(project.read(PAGE_FIXTURE)).recordedOn).toMatch(/Chrom/);
  },
  LONG,
);

testIn("chromium")(
  "fuzz presses the key that a page listens to, and writes the error that follows",
  () => {
    const project = makeProject({ ...DOT, "game.js": DOT["game.js"].replace("x += 5", "x.y.z = 1") });
    const { code, results, pages } = project.json("fuzz", ...ON_PAGE, "--seconds", "1", "--jobs", "1");
    expect({ code, pages }).toEqual({ code: 1, pages: ["page:index.html"] });
    expect(results).toMatchObject([{ kind: "crash", stack: expect.stringContaining("game.js:3:") }]);
    expect(JSON.parse(project.read(results[0].file))).toMatchObject({ crash: { tick: results[0].tick } });
  },
  LONG,
);

testIn("chromium")(
  "audit names each uncontrolled use that no waiver covers, and each run that it could not make",
  () => {
    const waiver = { game: "page:index.html", finding: "uncontrolled", name: "BroadcastChannel", reason: "a chat" };
    const config = { games: [{ page: "index.html" }], audit: { waivers: [waiver] }, browsers: { firefox: "none" } };
    const project = makeProject({
      "ticktape.config.ts": `export default ${JSON.stringify(config)};`,
      "index.html": pageOf(),
      "game.js": `${DOT["game.js"]}\nnew BroadcastChannel("chat");\nnavigator.locks.request("save", () => {});`,
    });
    const { code, results } = project.json("audit", "--seeds", "1", "--ticks", "3");
    expect(code).toBe(1);
    expect(results).toMatchObject([{ runs: 3, engines: [], waivers: [waiver] }]);
    expect(results[0].findings).toMatchObject([{ kind: "uncontrolled", at: expect.stringMatching(/^game\.js:9:/) }]);
    expect(results[0].skippedRuns.map(({ run }) => run)).toEqual(expect.arrayContaining(["firefox", "load"]));
  },
  LONG,
);

test("beside a page, an adapted game needs no browser, and what cannot work on the page says why", () => {
  const config = { games: [{ page: "index.html" }, { module: "game.ts" }], browsers: { chromium: "none" } };
  const project = makeProject({
    ...DOT,
    ...coinsFiles(),
    "ticktape.config.ts": `export default ${JSON.stringify(config)};`,
  });
  expect(project.json("verify", "--coverage")).toMatchObject({
    code: 0,
    coverage: { fixtures: 1, notCounted: [{ file: "index.html" }] },
  });
  const refusal = (why) => ({ code: 2, err: expect.stringContaining(why) });
  expect(project.run("sweep", ...ON_PAGE)).toMatchObject(refusal("a page has no outcome"));
  expect(recordPage(project, 5, "honest")).toMatchObject(refusal("a page cannot be copied"));
  expect(recordPage(project, 5)).toMatchObject(refusal("cannot find chromium"));
});
