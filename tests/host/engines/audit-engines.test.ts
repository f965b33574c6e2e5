import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { testIn, wholeChromium } from "../../support/browsers.ts";
import { CLI, projectIn, ROOT, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";
import { gameDoing, IN } from "./games.ts";

const makeProject = useProjects();
const ALL = ["bun", "node", "chromium", "firefox"];

const findingsOf = ({ results }, kind) => results[0].findings.filter((finding) => finding.kind === kind);

testIn("chromium", "firefox")("fixtures of three games agree in four engines, which leave no file behind", () => {
  const project = projectIn(ROOT);
  const temp = makeProject().path("tmp");
  mkdirSync(temp);
  project.env.TMPDIR = temp;
  const paths = ["coins", "deck", "topple"].map((game) => `fixtures/replays/${game}-win.replay.json`);
  const { code, results } = project.json("audit", ...paths, "--engines", ALL.join());
  expect(results).toMatchObject(paths.map(() => ({ ok: true, engines: ALL, findings: [] })));
  expect(code).toBe(0);
  expect(readdirSync(temp)).toEqual([]);
});

testIn("chromium")("Math.hypot differs between engines, at a named tick, system and field", async () => {
  const project = await gameDoing(
    makeProject,
    "for (let i = 0; i < 200; i++) score.value += (Math.hypot(rng.next(), rng.next()) * 1e15) % 1000;",
  );
  [project.env.TICKTAPE_CHROMIUM] = wholeChromium();
  const report = project.json("audit", "--engines", "bun,chromium");
  const [mismatch] = findingsOf(report, "mismatch");
  expect(mismatch).toMatchObject({ cause: "engine", when: ["in chromium"], tick: 5, system: "attempt" });
  expect(mismatch.differences).toHaveLength(1);
  expect(JSON.stringify(mismatch.differences)).toContain("Score.value");
  expect(report.code).toBe(1);
});

test("a comparator that returns a boolean differs in node", async () => {
  const project = await gameDoing(makeProject, "score.value = [3, 1, 2].sort((a, b) => a > b)[0];");
  const { code, out } = project.run("audit", "--engines", "bun,node");
  for (const words of ["in node", "tick 5", "attempt", "Score.value"]) expect(out).toContain(words);
  expect(code).toBe(1);
});

test("a hang in one engine is reported with that engine, its tick and its system", async () => {
  const project = await gameDoing(makeProject, `while (${IN.node});`);
  const report = project.json("audit", "--engines", "bun,node", "--timeout", "2");
  expect(report.results[0].findings).toMatchObject([{ kind: "stopped", when: "in node", tick: 5, system: "attempt" }]);
  expect(report.code).toBe(1);
});

test("a missing engine exits with 2 and says how to supply it; the config comes before the environment", async () => {
  const project = await gameDoing(makeProject, "");
  const errorFor = (engine) => {
    const { code, err } = project.run("audit", "--engines", engine);
    expect(code).toBe(2);
    return err;
  };
  project.env.PATH = project.dir;
  expect(errorFor("node")).toContain("cannot find node: install");
  project.env.TICKTAPE_FIREFOX = "from-environment";
  expect(errorFor("firefox")).toContain('TICKTAPE_FIREFOX is "from-environment"');
  project.edit("ticktape.config.ts", "games:", 'browsers: { firefox: "from-config" }, games:');
  expect(errorFor("firefox")).toContain('browsers.firefox in ticktape.config.ts is "from-config"');
});

testWith("links")("Bun under the name of node is not taken for Node", async () => {
  const project = await gameDoing(makeProject, `if (${IN.node}) score.value = 1;`);
  mkdirSync(project.path("bin"));
  symlinkSync(process.execPath, project.path("bin/node"));
  project.env.PATH = project.path("bin");
  expect(project.run("audit", "--engines", "node")).toMatchObject({
    code: 2,
    err: expect.stringContaining("did not answer as Node.js"),
  });
  project.env.PATH += delimiter + process.env.PATH;
  expect(findingsOf(project.json("audit", "--engines", "node"), "mismatch")).toMatchObject([{ when: ["in node"] }]);
});

test("engines that were skipped because plain runs disagree are not listed as run", async () => {
  const project = await gameDoing(makeProject, "score.value = process.pid;");
  expect(project.json("audit", "--engines", "node").results).toMatchObject([
    { ok: false, engines: [], skippedEngines: ["node"] },
  ]);
});

for (const name of ["bun", "node", "firefox"]) {
  (name === "firefox" ? testIn(name) : testWith("signals", "TMPDIR"))(
    `${name} and its folder do not outlive a killed command`,
    async () => {
      const project = await gameDoing(makeProject, `while (${IN.firefox} || process.argv[1].endsWith("host.mjs"));`);
      const temp = project.path("tmp");
      mkdirSync(temp);
      const env = { ...project.env, TMPDIR: temp };
      const command = Bun.spawn([process.execPath, CLI, "audit", "--engines", name, "--timeout", "50"], {
        cwd: project.dir,
        env,
      });
      // The engine's arguments name its folder, and so do its reaper's, which end in its pid.
      const users = () =>
        Bun.spawnSync(["ps", "-A", "-ww", "-o", "args"])
          .stdout.toString()
          .split("\n")
          .filter((line) => line.includes(temp));
      const until = async (holds) => {
        for (let left = 400; left > 0 && !holds(); left--) await Bun.sleep(100);
        return holds();
      };
      expect(await until(() => users().some((line) => /reaper.* -?\d+$/.test(line)))).toBe(true);
      command.kill("SIGKILL");
      expect(await until(() => users().length === 0)).toBe(true);
      expect(readdirSync(temp)).toEqual([]);
    },
  );
}
