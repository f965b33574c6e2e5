import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI, COINS_FIXTURE, coinsFiles, ROOT, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";

const project = useProjects();
const RECORD = ["record", "--policy", "policies/win.ts", "--out"];
const SWEEP = ["sweep", "--seeds", "1", "--policy", "random", "--max-decisions", "5", "--game", "trail.ts"];
const TRAIL = { "trail.ts": readFileSync(join(ROOT, "tests/support/trail-game.ts")) };

function shell({ dir, env }, script, ...args) {
  const command = ["bash", "-o", "pipefail", "-c", script, "bash", process.execPath, CLI, ...args];
  const { exitCode, stderr } = Bun.spawnSync(command, { cwd: dir, env });
  return { code: exitCode, err: stderr.toString() };
}

function contentsOf({ dir, path, read }) {
  const top = readdirSync(dir).filter((name) => name !== "node_modules");
  const under = (name) =>
    statSync(path(name)).isFile()
      ? [[name, read(name)]]
      : readdirSync(path(name)).flatMap((inner) => under(`${name}/${inner}`));
  return Object.fromEntries(top.flatMap(under));
}

describe("with no room to write", () => {
  const MANIFEST = JSON.stringify({ description: "x".repeat(2000), dependencies: { ticktape: "1" } });

  testWith("linux").each([
    [["update"]],
    [[...RECORD, COINS_FIXTURE, "--seed", "2", "--force"]],
    [[...RECORD, "new.replay.json", "--seed", "2"]],
    [[...SWEEP, "--html", "sweep.html"]],
    [["init"]],
  ])("%j fails, and changes no file", (args) => {
    const coins = project({
      ...coinsFiles(),
      ...TRAIL,
      "package.json": MANIFEST,
      ".gitignore": "node_modules\nfailures\n",
    });
    coins.edit("game.ts", "points >= 50", "points >= 40");
    const before = contentsOf(coins);
    const { code, err } = shell(coins, 'prlimit --fsize=1024 "$@" >&2', ...args);
    expect(err).toMatch(/cannot write .*limit on the size of a file/);
    expect(code).toBe(2);
    expect(contentsOf(coins)).toEqual(before);
  });

  testWith("linux")("an init that fails takes its half of the starter back", () => {
    const mine = project({ "package.json": MANIFEST });
    expect(shell(mine, 'prlimit --fsize=1024 "$@"', "init").code).toBe(2);
    expect(readdirSync(mine.dir).sort()).toEqual(["node_modules", "package.json"]);
  });

  testWith("linux")("an export that fails leaves no part of a file, and can be run again", () => {
    const coins = project(coinsFiles());
    const args = ["view", COINS_FIXTURE, "--export", "site"];
    expect(shell(coins, 'prlimit --fsize=100000 "$@"', ...args).err).toContain("cannot write site/page.js");
    expect(readdirSync(coins.path("site"))).toEqual(["ticktape-view.sha256"]);
    expect(coins.run(...args).code).toBe(0);
  });

  testWith("linux").each([
    ['"$@" > /dev/full', ["check", "--format", "sarif"], "standard output: the disk is full"],
    ['prlimit --fsize=10 "$@" > out', ["inspect", COINS_FIXTURE], "standard output: it is over"],
    ['prlimit --fsize=150 "$@"', ["verify"], "temporary folder"],
    ['prlimit --fsize=256 "$@"', ["verify", "--junit", "report.xml"], "report.xml: it is over"],
  ])("%s fails for %j", (script, args, cause) => {
    const coins = project(coinsFiles());
    // With two results, the report is longer than a heartbeat.
    coins.write("fixtures/replays/again.replay.json", coins.read(COINS_FIXTURE));
    expect(shell(coins, script, ...args)).toEqual({ code: 2, err: expect.stringContaining(cause) });
  });
});

testWith("sh")("a reader that leaves early changes no exit code", () => {
  const coins = project(coinsFiles());
  expect(shell(coins, '"$@" | true', "verify")).toEqual({ code: 0, err: "" });
  coins.edit("game.ts", "points >= 50", "points >= 40");
  expect(shell(coins, '"$@" | true', "verify")).toEqual({ code: 1, err: "" });
});

testWith("sh")("an output can go to a pipe, which stays one", () => {
  const script = 'mkfifo pipe; exec 3<> pipe; "$@" && test -p pipe && head -n 2 <&3 >&2';
  const { code, err } = shell(project(coinsFiles()), script, "verify", "--junit", "pipe");
  expect([code, err]).toEqual([0, expect.stringContaining("<testsuites>")]);
});

test.each([
  [["verify", "--junit"], COINS_FIXTURE, "not a JUnit report"],
  [["audit", "--junit"], "theirs.xml", "not a JUnit report"],
  [[...SWEEP, "--html"], "game.ts", "not a sweep's page"],
  [[...SWEEP, "--html"], "index.html", "not a sweep's page"],
  [[...SWEEP, "--html"], "policies", "a folder"],
  [[...SWEEP, "--save"], "game.ts", "not a folder"],
  [["record", "--policy", "policies/win.ts", "--seed", "1", "--force", "--out"], "game.ts", "not a replay"],
])("%j %s is refused before the game is loaded", (args, file, cause) => {
  const coins = project({
    ...coinsFiles(),
    "game.ts": 'throw new Error("loaded");',
    "theirs.xml": '<?xml version="1.0"?>\n<testsuites><testsuite name="unit"/></testsuites>',
    "index.html": "<!doctype html><title>My game</title>",
  });
  const before = contentsOf(coins);
  expect(coins.run(...args, file)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  expect(contentsOf(coins)).toEqual(before);
});

test.each([[["verify", "--junit"]], [[...SWEEP, "--html"]]])("%j replaces its own earlier output", (args) => {
  const coins = project({ ...coinsFiles(), ...TRAIL });
  expect(coins.run(...args, "out/report").code).toBe(0);
  const first = coins.read("out/report");
  coins.write("out/report", `\uFEFF${first.replaceAll("\n", "\r\n")}`);
  expect(coins.run(...args, "out/report").code).toBe(0);
  expect(coins.read("out/report")).toBe(first);
});

test("of two records to one new file, only one writes it", async () => {
  // Each waits for the other, so both have seen that the name is free.
  const wait = `import { readdirSync, writeFileSync } from "node:fs";
    writeFileSync("gate/" + process.pid, "");
    while (readdirSync("gate").length < 3) Bun.sleepSync(5);\n`;
  const files = coinsFiles();
  const coins = project({ ...files, "gate/open": "", "policies/win.ts": wait + files["policies/win.ts"] });
  const runs = await Promise.all(
    [1, 2].map(async (seed) => {
      const command = [process.execPath, CLI, ...RECORD, "new.replay.json", "--seed", `${seed}`];
      const child = Bun.spawn(command, { cwd: coins.dir, env: coins.env, stderr: "ignore", timeout: 30_000 });
      return { seed, wrote: (await child.stdout.text()).includes("WROTE"), code: await child.exited };
    }),
  );
  expect(runs.map(({ code }) => code).sort()).toEqual([0, 2]);
  expect(runs.filter(({ wrote }) => wrote)).toMatchObject([{ seed: JSON.parse(coins.read("new.replay.json")).seed }]);
});
