import { expect, test } from "bun:test";
import { attempt } from "../../../src/values/failure.ts";
import { NO_GAME, Runner } from "../../../tools/host/runner/runner.ts";
import { refusal } from "../../../tools/host/terminal/refusal.ts";
import { refusalLines } from "../../../tools/host/terminal/report-lines.ts";
import checkTask from "../../../tools/mcp/tools/check-task.ts";
import { CLI, COINS_FIXTURE, coinsFiles, ROOT, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";

const project = useProjects();
const RECORD = ["record", "--policy", "policies/win.ts", "--seed", "0", "--out", "new.replay.json"];

function coinsThat(code) {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "function dropCoin", `function dropCoin() { ${code} }\nfunction unused`);
  return coins;
}

const RUNNERS = [[RECORD], [["update"]], [["inspect", COINS_FIXTURE, "--at", "200"]], [["verify"]]];

test.each(RUNNERS)("%j fails if the game ends the process with 0", (args) => {
  expect(coinsThat("process.exit(0);").run(...args)).toMatchObject({
    code: 1,
    out: expect.stringContaining('ended its process with exit code 0 at tick 120, in the system "dropCoin"'),
  });
});

test.concurrent.each(RUNNERS)("%j names a system that loops for ever", async (args) => {
  const coins = coinsThat("for (;;) Bun.sleepSync(100);");
  const command = Bun.spawn([process.execPath, CLI, ...args, "--timeout", "1"], { cwd: coins.dir, env: coins.env });
  expect(await command.stdout.text()).toContain('made no progress for 1 s at tick 120, in the system "dropCoin"');
  expect(await command.exited).toBe(1);
  expect(coins.has("new.replay.json")).toBe(false);
});

test("record names a policy that loops for ever", () => {
  const coins = project({
    ...coinsFiles(),
    "policies/win.ts": "export default ({ tick }) => { while (tick === 9); };",
  });
  expect(coins.json(...RECORD, "--timeout", "1")).toMatchObject({ code: 1, tick: 9, system: "(policy)" });
});

test.each([...RUNNERS, [["audit"]], [["fuzz", "--runs", "1"]], [["view", COINS_FIXTURE, "--export", "site"]]])(
  "%j ends although the game and the config start timers as they load",
  (args) => {
    const coins = project(coinsFiles());
    for (const file of ["game.ts", "ticktape.config.ts"])
      coins.write(file, `setInterval(() => {}, 1000);${coins.read(file)}`);
    expect(coins.run(...args).code).toBe(0);
  },
);

test.each([
  ["a promise callback", "Promise.resolve().then(late)"],
  ["a timer", "setTimeout(late)"],
])("a write from %s fails the run, with its line", (_, defer) => {
  const coins = project(coinsFiles());
  coins.edit(
    "game.ts",
    "const score =",
    `const late = () => { world.resource(Score).points = 0; }; ${defer}; const score =`,
  );
  const { code, out } = coins.run("verify");
  expect(out).toMatch(
    /FAIL.*\n {2}the game left an error uncaught \(cannot .* from outside the game.*\n.*game\.ts:\d+/,
  );
  expect(code).toBe(1);
  expect(coins.run(...RECORD).code).toBe(1);
});

const CACHING = `
  import { defineGame, field, resource } from "ticktape";
  const Trip = resource("Trip", { metres: field.i32 });
  let pace;
  function walk({ world, config }) {
    globalThis.stride ??= config.pace;
    pace ??= config.pace;
    world.resource(Trip).metres += pace + globalThis.stride;
  }
  export default defineGame({ id: "walk", resources: [Trip], config: { pace: field.i32 }, stages: { update: [walk] } });`;

test.each([2, 6])("each of %d replays gets a process that has run no other", (count) => {
  const walk = project({ "game.ts": CACHING, "idle.ts": "export default () => [];" });
  const run = (...args) => walk.json(...args, "--game", "game.ts");
  for (const pace of [1, 2]) {
    const out = `fixtures/replays/${pace}.replay.json`;
    run("record", "--policy", "idle.ts", "--seed", "1", "--ticks", "9", "--config", `{"pace":${pace}}`, "--out", out);
    for (let copy = pace + 2; copy <= count; copy += 2)
      walk.write(`fixtures/replays/${copy}.replay.json`, walk.read(out));
  }
  const statuses = (...args) => run(...args).results.map(({ status }) => status);
  expect(statuses("update", "--jobs", "1")).toEqual(Array(count).fill("unchanged"));
  walk.edit("game.ts", "+= pace", "+= 3 * pace");
  expect(statuses("update", "--jobs", "1")).toEqual(Array(count).fill("updated"));
  for (const jobs of ["1", "2"]) expect(statuses("verify", "--jobs", jobs)).toEqual(Array(count).fill("passed"));
});

test("a crash reads the same among many fixtures as alone", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "points: 10 })", "points: 0.5 })");
  const alone = coins.run("verify").out.split("\n").slice(0, -2).join("\n");
  for (const copy of "abcde") coins.write(`fixtures/replays/z${copy}.replay.json`, coins.read(COINS_FIXTURE));
  expect(alone).toMatch(/game\.ts:\d+/);
  const { out } = coins.run("verify");
  expect(out).toContain(alone.replaceAll("coins-win", "ze"));
});

test("a fault in a task itself keeps its stack", async () => {
  const failure = await new Runner().call(checkTask, NO_GAME, {}).catch((error) => error);
  expect(failure.stack).toMatch(/check-task\.ts:\d+/);
  expect(refusalLines(refusal("a.replay.json", failure)).join("\n")).toMatch(/check-task\.ts:\d+/);
});

test("every task is exported, under its module's URL and a name of its own", async () => {
  let modules = 0;
  for (const file of new Bun.Glob("**/*.ts").scanSync(`${ROOT}/tools`)) {
    const defined = (await Bun.file(`${ROOT}/tools/${file}`).text()).split("defineTask(").length - 1;
    if (defined === 0) continue;
    const urls = Object.values(await import(`${ROOT}/tools/${file}`)).flatMap((exported) => exported?.url ?? []);
    expect([file, new Set(urls).size]).toEqual([file, defined]);
    for (const url of urls) expect(url.split("#")[0]).toEndWith(`/tools/${file.replaceAll("\\", "/")}`);
    modules++;
  }
  expect(modules).toBeGreaterThan(20);
});

test.each([
  [[...RECORD, "--depth", "3"], "--depth tunes a built-in policy"],
  [["audit", "--ticks", "9"], "needs --seeds"],
])("%j is refused, since the last flag would do nothing", (args, reason) => {
  expect(project(coinsFiles()).run(...args)).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
});

testWith("parent-death")("a game that loops for ever ends when the command is killed", async () => {
  const coins = coinsThat("console.error(process.pid); for (;;);");
  const command = Bun.spawn([process.execPath, CLI, "verify"], { cwd: coins.dir, env: coins.env, stderr: "pipe" });
  const log = command.stderr.getReader();
  const pid = Number(Buffer.from((await log.read()).value).toString());
  expect(pid).toBeGreaterThan(1);
  command.kill("SIGKILL");
  // The pipe closes when the last process that holds it has gone.
  const { done } = await Promise.race([log.read(), Bun.sleep(10_000).then(() => ({ done: false }))]);
  if (!done) attempt(() => process.kill(pid, "SIGKILL"));
  expect(done).toBe(true);
});

testWith("signals", "TMPDIR")("the bundle that a run from source makes does not outlive a killed command", async () => {
  const coins = project({ ...coinsFiles(), "tmp/kept": "" });
  for (let copy = 0; copy < 200; copy++) coins.write(`many/${copy}.replay.json`, coins.read(COINS_FIXTURE));
  const env = { ...coins.env, TMPDIR: coins.path("tmp") };
  const command = Bun.spawn([process.execPath, `${ROOT}/tools/cli/main.ts`, "verify", "many"], { cwd: coins.dir, env });
  const left = () => [...new Bun.Glob("ticktape-*/child.js").scanSync(env.TMPDIR)];
  while (left().length === 0) await Bun.sleep(20);
  command.kill("SIGKILL");
  for (let tries = 500; tries > 0 && left().length > 0; tries--) await Bun.sleep(20);
  expect(left()).toEqual([]);
});

test("the only game's replay begins early, and that counts for nothing if the file is another game's", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", 'id: "coins"', 'id: "gems"');
  expect(coins.json("verify")).toMatchObject({
    code: 2,
    results: [{ status: "refused", error: expect.stringContaining('not "gems"; list that game') }],
  });
});

test("a process is tuned to its run's length, and a long run does not take the one that was started for a brief one", () => {
  const coins = coinsThat("console.error('warm-up', process.env.BUN_JSC_thresholdForOptimizeAfterWarmUp);");
  const warmUps = (...args) => [...new Set(coins.run("verify", ...args).err.match(/(?<=warm-up )\w+/g))];
  expect(warmUps()[0]).toBe("100000");
  coins.write("idle.ts", "export default () => [];");
  coins.run("record", "--policy", "idle.ts", "--seed", "0", "--ticks", "7000", "--out", "long.replay.json");
  expect(warmUps("long.replay.json")).toEqual(["undefined"]);
});
