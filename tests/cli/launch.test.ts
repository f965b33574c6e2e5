import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json";
import { ROOT, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const project = useProjects();
const NODE = Bun.which("node");
const BIN = manifest.bin.ticktape;
const WITH_BUN = { PATH: process.env.PATH };
const ECHO =
  "console.log(Bun.version, JSON.stringify(process.argv.slice(2)), await Bun.stdin.text()); process.exit(1);";

/** The real launcher, in front of a command of the test's. */
function launcherOf(command, bun = manifest.engines.bun) {
  const made = project({
    "package.json": JSON.stringify({ type: "module", engines: { bun } }),
    "tools/cli/main.ts": command,
    "pnp.cjs": 'process.versions.pnp = "3";',
  });
  cpSync(join(ROOT, BIN), made.path(BIN));
  return made;
}

function launch({ dir }, command, env = WITH_BUN) {
  const { stdout, stderr, exitCode } = Bun.spawnSync(command, { cwd: dir, env, stdin: Buffer.from("typed") });
  return { out: `${stdout}`, err: `${stderr}`, code: exitCode };
}

test.each([NODE, process.execPath])("under %s, Bun gets the arguments and the input, and sets the code", (engine) => {
  expect(launch(launcherOf(ECHO), [engine, BIN, "--version", "a b", "--", "$c"])).toEqual({
    out: `${Bun.version} ["--version","a b","--","$c"] typed\n`,
    err: "",
    code: 1,
  });
});

test("a Bun that is too old runs nothing, and both versions are named", () => {
  const { out, err, code } = launch(launcherOf(ECHO, ">=99.0.0"), [process.execPath, BIN, "audit", "--json"]);
  expect(err).toMatch(new RegExp(`needs Bun >=99.0.0, and .* is ${Bun.version}; run "bun upgrade"`));
  expect(err).toBe(`error: ${JSON.parse(out).error}\n`);
  expect(code).toBe(2);
});

test("with no Bun, it says where to get it", () => {
  const made = launcherOf(ECHO);
  const err = expect.stringContaining("https://bun.sh");
  expect(launch(made, [NODE, BIN], { PATH: made.dir })).toEqual({ out: "", err, code: 2 });
});

test("under Plug'n'Play, it gives Yarn's setting", () => {
  const err = expect.stringContaining("nodeLinker node-modules");
  expect(launch(launcherOf(ECHO), [NODE, "--require", "./pnp.cjs", BIN])).toEqual({ out: "", err, code: 2 });
});

testWith("signals")("a signal to Node ends Bun", async () => {
  const { dir } = launcherOf("console.log(process.pid); await Bun.sleep(30_000);");
  const node = Bun.spawn([NODE, BIN], { cwd: dir, env: WITH_BUN });
  const { value } = await node.stdout.getReader().read();
  node.kill("SIGTERM");
  expect(await node.exited).toBe(143);
  expect(() => process.kill(Number(Buffer.from(value).toString()), 0)).toThrow();
});
