import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { commit, git } from "../support/git.ts";
import { coinsFiles, COINS_FIXTURE as FILE, ROOT, useProjects } from "../support/project.ts";

const newProject = useProjects();
const INSTALL = {
  bun: [process.execPath, "install", "--ignore-scripts"],
  npm: [Bun.which("npm"), "install", "--ignore-scripts", "--offline", "--no-audit"],
};

/** The coins game takes its speed from a package, which is upgraded after the fixture was recorded. */
async function upgraded(manager, { workspace = false, ignored = "" } = {}) {
  const game = coinsFiles()["game.ts"].replace("SPEED = 80", "SPEED = speed");
  const project = newProject({
    ...coinsFiles(),
    ".gitignore": `node_modules\nscratch\n${ignored}`,
    "game.ts": `import speed from "${workspace ? "rules" : "speed"}";\n${game}`,
  });
  mkdirSync(project.path("scratch/tmp"), { recursive: true });
  Object.assign(project.env, {
    TMPDIR: project.path("scratch/tmp"),
    BUN_INSTALL_CACHE_DIR: project.path("scratch/bun"),
    npm_config_cache: project.path("scratch/npm"),
    npm_config_update_notifier: "false",
    SCRIPT_MARK: project.path("scratch/a script ran"),
  });
  const scripts = { postinstall: `node -e "fs.writeFileSync(process.env.SCRIPT_MARK, '')"` };
  async function release(version, speed) {
    const tarball = `speed-${version}.tgz`;
    const files = {
      "package/package.json": JSON.stringify({ name: "speed", version, type: "module", scripts }),
      "package/index.js": `export default ${speed};`,
    };
    await Bun.write(project.path(tarball), await new Bun.Archive(files, { compress: "gzip" }).bytes());
    const devDependencies = { speed: `file:${project.path(tarball)}` };
    const root = workspace ? { workspaces: ["rules"], dependencies: { rules: "*" } } : { devDependencies };
    project.write("package.json", JSON.stringify({ name: "game", scripts, trustedDependencies: ["speed"], ...root }));
    if (workspace) {
      project.write("rules/package.json", JSON.stringify({ name: "rules", version: "1.0.0", devDependencies }));
      project.write("rules/index.js", 'export { default } from "speed";');
    }
    rmSync(project.path("node_modules"), { recursive: true });
    const { exitCode, stderr } = Bun.spawnSync(INSTALL[manager], { cwd: project.dir, env: project.env });
    if (exitCode !== 0) throw new Error(stderr.toString());
    symlinkSync(ROOT, project.path("node_modules/ticktape"), "junction");
    commit(project);
    return git(project, "rev-parse", "HEAD").trim();
  }
  git(project, "init");
  const build = await release("1.0.0", 80);
  project.write(FILE, JSON.stringify({ ...JSON.parse(project.read(FILE)), build }));
  await release("2.0.0", 81);
  project.env.NODE_ENV = "production";
  return project;
}

const SPEED = { name: "speed", was: [expect.stringContaining("1.0.0")], now: [expect.stringContaining("2.0.0")] };

test.each(["bun", "npm"])("a workspace runs with the packages that %s locked, and no script runs", async (manager) => {
  const project = await upgraded(manager, { workspace: true });
  // Nearer to its user than where the revision may have it.
  project.write("rules/node_modules/speed/index.js", "export default 81;");
  const diff = project.json("diff", FILE, "--against", "HEAD~");
  expect(diff).toMatchObject({ code: 1, tick: 121, system: "steer" });
  expect(diff.packages).toEqual({ changed: [SPEED] });
  expect(diff.a.leavesRecordingAt).toBeUndefined();
  const recorded = project.json("verify", "--revision", "recorded");
  expect(recorded).toMatchObject({ code: 0, results: [{ packages: diff.packages }] });
  expect(project.has("scratch/a script ran")).toBe(false);
  expect(readdirSync(project.path("scratch/tmp")).filter((name) => name.startsWith("ticktape"))).toEqual([]);
  expect(git(project, "status", "--short")).toBe("");
});

test("the search for a cause, inspect and view have the revision's packages too", async () => {
  const project = await upgraded("bun");
  const own = /its own packages:\s+speed was \S*1\.0\.0/;
  const { out } = project.run("verify");
  expect(out).toContain('at tick 121, in the system "steer", against revision');
  expect(out).toMatch(own);
  const inspected = project.run("inspect", FILE, "--at", "200", "--revision", "recorded").out;
  expect(inspected).toMatch(own);
  expect(inspected).not.toContain("leaves the recording");
  expect(project.run("view", FILE, "--revision", "recorded", "--export", "scratch/site").out).toMatch(own);
  expect(project.read("scratch/site/page.js")).toMatch(/speed_default\s*=\s*80/);
});

test("packages that cannot be installed are named, and a file that neither side reproduces does not pass", async () => {
  const project = await upgraded("bun", { ignored: "*.tgz" });
  for (const gone of ["speed-1.0.0.tgz", "scratch/bun"]) rmSync(project.path(gone), { recursive: true });
  const named = /could not be installed.*bun install.*speed was \S*1\.0\.0\S*, now \S*2\.0\.0/s;
  const diff = project.run("diff", FILE, "--against", "HEAD~");
  expect(diff).toMatchObject({ code: 1, out: expect.stringMatching(/^CANNOT TELL/) });
  expect(diff.out).toMatch(named);
  expect(project.run("diff", FILE).err).toMatch(named);
  expect(project.run("verify").out).toMatch(named);
  expect(project.run("verify", "--revision", "recorded")).toMatchObject({ code: 1, out: expect.stringMatching(named) });
});
