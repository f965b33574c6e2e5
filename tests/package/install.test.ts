import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { COINS_FIXTURE, ROOT } from "../support/project.ts";
import { commitAll, copyRepository, ENV, installInto, run, whileServing } from "./installed.ts";

const INSTALL_MS = 300_000;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ticktape-package-")));
const at = (name) => join(scratch, name);
const tool = (name) => join(ROOT, "node_modules/.bin", name);
const [repository, tarball] = [at("repository"), at("ticktape.tgz")];
const DRAWN = ["typescript@7", "pixi.js@8", "eslint@10"];
const installs = {};

beforeAll(async () => {
  await copyRepository(repository);
  const url = `git+${pathToFileURL(repository)}`;
  const packed = run(repository, "bun", "pm", "pack", "--filename", tarball);
  const ways = {
    bunGit: installInto(at("bun-git"), "bun", "add", "--trust", url, ...DRAWN),
    bunTarball: packed.then(() => installInto(at("bun-tarball"), "bun", "add", "--trust", tarball, "typescript@7")),
    npmTarball: packed.then(() =>
      installInto(at("npm-tarball"), "npm", "install", "--prefer-offline", "--no-audit", tarball, "typescript@7"),
    ),
  };
  await Promise.all(Object.entries(ways).map(async ([name, way]) => Object.assign(installs, { [name]: await way })));
}, INSTALL_MS);
afterAll(() => rmSync(scratch, { recursive: true, force: true }), INSTALL_MS);

const UNDER_NODE = `
  import { Linter } from ${JSON.stringify(pathToFileURL(Bun.resolveSync("eslint", ROOT)))};
  import { defineGame } from "ticktape";
  import "ticktape/bots";
  import "ticktape/config";
  import plugin from "ticktape/eslint";
  import "ticktape/replay";
  import { createTestWorld } from "ticktape/testing";
  const world = createTestWorld(defineGame({ id: "empty", stages: { update: [function idle() {}] } }), { seed: 1 });
  world.step(3);
  const [{ ruleId }] = new Linter().verify("Math.random(); // why", [plugin.configs.recommended], "src/a.js");
  console.log(typeof Bun, world.tick, ruleId);`;

describe.each(["npmTarball", "bunTarball", "bunGit"])("%s, beside TypeScript 7", (name) => {
  test("the command checks source and verifies a fixture", async () => {
    const { ticktape, exec } = installs[name];
    expect(await exec("node", "node_modules/typescript/bin/tsc", "--version")).toStartWith("Version 7.");
    expect(JSON.parse(await ticktape("check", "game.ts", "--json")).findings).toEqual([]);
    expect(JSON.parse(await ticktape("verify", "--json")).results).toMatchObject([{ ok: true }]);
  });

  test("the library, the test harness and the ESLint plugin work under Node", async () => {
    const { write, exec } = installs[name];
    write("under-node.js", UNDER_NODE);
    expect(await exec("node", "under-node.js")).toBe("undefined 3 ticktape/math-random\n");
  });
});

describe("the tarball", () => {
  test("passes publint and Are the Types Wrong", async () => {
    const attw = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    const [lint, types] = await Promise.all([
      run(scratch, tool("publint"), "--strict", tarball),
      run(scratch, tool("attw"), tarball, ...attw),
    ]);
    expect(lint).toContain("All good");
    expect(types).toContain('"ticktape/testing"');
  });

  test("holds the package alone, and brings no Pixi", async () => {
    const names = (await run(scratch, "tar", "-tzf", tarball)).trim().split("\n");
    const top = new Set(names.map((name) => name.split("/")[1]));
    expect([...top].sort()).toEqual(["LICENSE", "README.md", "dist", "package.json", "schemas", "src", "tools"]);
    expect(installs.npmTarball.has("node_modules/pixi.js")).toBe(false);
  });

  test("runs every reporting command", async () => {
    const { ticktape, dir } = installs.npmTarball;
    await commitAll(dir);
    cpSync(join(ROOT, "examples/deck"), join(dir, "deck"), { recursive: true });
    const commands = [
      ["audit", "--engines", "bun,node"],
      ["diff", COINS_FIXTURE],
      ["inspect", COINS_FIXTURE],
      ["update"],
      ["record", "--policy", "policies/win.ts", "--seed", "1", "--out", "new.replay.json"],
      ["sweep", "--game", "deck/game.ts", "--policy", "random", "--seeds", "2"],
      ["fuzz", "--runs", "1", "--seed", "1"],
    ];
    for (const report of await Promise.all(commands.map((words) => ticktape(...words, "--json")))) {
      expect(JSON.parse(report)).not.toHaveProperty("error");
    }
    await expect(ticktape("shrink", COINS_FIXTURE)).rejects.toThrow("nothing to shrink");
  });

  test("serves the dev page and the viewer, and stops when told", async () => {
    const pages = [
      [["dev"], "/games/npm-tarball/page.js"],
      [["view", COINS_FIXTURE], "/page.js"],
    ];
    for (const [args, path] of pages) {
      const address = await whileServing(installs.npmTarball, args, async (url) => {
        expect(await (await fetch(new URL(path, url))).text()).toContain('"coins"');
        return url;
      });
      await expect(fetch(address)).rejects.toThrow();
    }
  });

  test("answers an MCP client", async () => {
    const { bin, dir } = installs.npmTarball;
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: bin, args: ["mcp"], cwd: dir, env: ENV }));
    const { tools } = await client.listTools().finally(() => client.close());
    expect(tools.map(({ name }) => name)).toContain("step");
  });

  test("has the files that init writes", async () => {
    await installs.npmTarball.ticktape("init", at("started"));
    expect(await Bun.file(at("started/src/game.ts")).text()).toContain("defineGame");
  });
});

describe("a game with its renderer", () => {
  const MAIN = `
    import { mount } from "ticktape/pixi";
    import game from "./game.ts";
    import renderer from "./pixi/renderer.ts";
    mount(game, renderer, { seed: 1 });`;

  test("bundles with Vite and with Bun", async () => {
    const { path, write, exec, read } = installs.bunGit;
    cpSync(join(ROOT, "examples/coins/pixi"), path("pixi"), { recursive: true });
    write("main.ts", MAIN);
    write("index.html", '<script type="module" src="./main.ts"></script>');
    await exec(tool("vite"), "build", "--outDir", "by-vite");
    await exec("bun", "build", "index.html", "--outdir", "by-bun");
    for (const folder of ["by-vite", "by-bun"]) {
      const [, script] = /src="([^"]+)"/.exec(read(`${folder}/index.html`));
      expect(read(join(folder, script))).toContain("coins");
    }
  });

  test.each(["nodenext", "preserve"])("is typed under the strictest settings, with module %s", async (module) => {
    const { write, exec } = installs.bunGit;
    cpSync(join(import.meta.dir, "typed-use.ts"), installs.bunGit.path("typed-use.ts"));
    const flags = `strict noUncheckedIndexedAccess exactOptionalPropertyTypes noPropertyAccessFromIndexSignature
      verbatimModuleSyntax erasableSyntaxOnly noEmit`.split(/\s+/);
    const compilerOptions = { ...Object.fromEntries(flags.map((flag) => [flag, true])), module, types: [] };
    write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed-use.ts"] }));
    const errors = await exec("node", "node_modules/typescript/bin/tsc").catch(({ message }) => message);
    // Declarations are checked too, but those of other packages are not ours to mend.
    expect(errors.match(/^(?!node_modules\/(?!ticktape\/)).*error.*/gm) ?? []).toEqual([]);
  });
});
