/** A throwaway project outside the checkout, with ticktape installed, in which tests run the real command. */
import { afterAll } from "bun:test";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dir, "../..");
/** The whole suite starts the bundle, as users do. One file alone starts the source, so that it needs no build. */
export const CLI = join(ROOT, process.env.TICKTAPE_CLI ?? "tools/cli/main.ts");

/** Call once at the top of a test file. It returns the maker of projects, and removes them after the file. */
export function useProjects() {
  const dirs = [];
  afterAll(() => {
    for (const dir of dirs) rmSync(dir, { recursive: true, force: true });
  });
  return (files = {}) => {
    const dir = realpathSync.native(mkdtempSync(join(tmpdir(), "ticktape-")));
    dirs.push(dir);
    mkdirSync(join(dir, "node_modules"));
    symlinkSync(ROOT, join(dir, "node_modules/ticktape"), "junction");
    const project = projectIn(dir);
    for (const [name, text] of Object.entries(files)) project.write(name, text);
    return project;
  };
}

export function projectIn(dir) {
  const path = (name) => join(dir, name);
  const read = (name) => readFileSync(path(name), "utf8");
  const env = { ...process.env, NO_COLOR: "1", GITHUB_ACTIONS: "" };
  function write(name, text) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  }
  function run(...args) {
    const { exitCode, stdout, stderr } = Bun.spawnSync([process.execPath, CLI, ...args], { cwd: dir, env });
    return { code: exitCode, out: stdout.toString(), err: stderr.toString() };
  }
  return {
    dir,
    env,
    path,
    read,
    write,
    run,
    has: (name) => existsSync(path(name)),
    edit(name, from, to) {
      if (!read(name).includes(from)) throw new Error(`${name} does not contain ${from}`);
      write(name, read(name).replace(from, to));
    },
    json(...args) {
      const { code, out } = run(...args, "--json");
      return { code, ...JSON.parse(out) };
    },
  };
}

export const COINS_FIXTURE = "fixtures/replays/coins-win.replay.json";

/** The coins game with its config, its policy and its recorded win. */
export function coinsFiles() {
  const text = (name) => readFileSync(join(ROOT, name), "utf8");
  return {
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": text("examples/coins/game.ts"),
    "policies/win.ts": text("examples/coins/policies/win.ts"),
    [COINS_FIXTURE]: text(COINS_FIXTURE),
  };
}
