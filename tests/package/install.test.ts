import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import vectors from "../core/math-vectors.json";
import { CLI, COINS_FIXTURE, ROOT } from "../support/project.ts";
import { commitAll, copyRepository, ENV, installInto, run, whileChanged, whileServing } from "./installed.ts";

const INSTALL_MS = 300_000;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ticktape-package-")));
const at = (name) => join(scratch, name);
const tool = (name) => join(ROOT, "node_modules/.bin", name);
const repository = at("repository");
const DRAWN = ["typescript@7", "pixi.js@8", "eslint@10"];
const installs = {};
let [tarball, initSaid] = [];

/** A pack is slow, so the one that `init` makes with `bun run pack` is the one that is installed. */
async function packByInit() {
  initSaid = await run(scratch, "bun", CLI, "init", "vendoring");
  const { dependencies } = await Bun.file(at("vendoring/package.json")).json();
  tarball = join(at("vendoring"), dependencies.ticktape.replace("file:", ""));
}

beforeAll(async () => {
  await copyRepository(repository);
  const url = `git+${pathToFileURL(repository)}`;
  const packed = packByInit();
  const ways = {
    bunGit: installInto(at("bun-git"), "bun", "add", "--trust", url, ...DRAWN, "@types/bun"),
    bunTarball: packed.then(() => installInto(at("bun-tarball"), "bun", "add", tarball, "typescript@7")),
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

const ANSWERS = `
  import { math } from "ticktape";
  const vectors = ${JSON.stringify(vectors)};
  const answer = ([name, cases]) => [name, cases.map(([values]) => [values, math[name](...values)])];
  console.log(JSON.stringify(Object.fromEntries(Object.entries(vectors).map(answer))));`;

const ON_A_TEST_NETWORK = `
  import { action, defineGame } from "ticktape";
  import "ticktape/net";
  import { createTestNetwork } from "ticktape/testing";
  const game = defineGame({ id: "pair", actions: [action.axis("x")], stages: { update: [function idle() {}] } });
  const network = createTestNetwork({ delayMs: 40 });
  const clients = [network.join(game), network.join(game)];
  network.run(1000);
  network.settle();
  const [first, second] = clients.map(({ match }) => match);
  console.log(first.player + second.player, first.confirmedTick > 30, first.confirmed.hash() === second.confirmed.hash());`;

const OVER_SOCKETS = `
  import { joinRoom } from "ticktape/net";
  import { createRelay } from "ticktape/relay";
  import game from "./game.ts";
  const relay = createRelay();
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: relay.fetch, websocket: relay.websocket });
  const matches = await Promise.all([0, 1].map(() => joinRoom(game, { url: server.url, room: "a" })));
  while (matches.some((match) => match.status !== "ended" && match.confirmedTick < 5)) {
    for (const match of matches) match.update();
    await Bun.sleep(10);
  }
  console.log(matches.map(({ player, status }) => status + player).sort().join());
  for (const match of matches) match.leave();
  relay.stop();
  await server.stop(true);`;

/** A game that calls `math`. */
const ORBIT = `
  import { defineGame, field, math, resource } from "ticktape";
  const Moon = resource("Moon", { x: field.f64 });
  function circle({ world, time }) {
    world.resource(Moon).x = math.sin(time.tick);
  }
  export default defineGame({ id: "orbit", resources: [Moon], stages: { update: [circle] } });`;
const ORBIT_FIXTURE = "orbit.replay.json";

async function recordOrbit({ write, ticktape }, file = ORBIT_FIXTURE) {
  write("orbit.ts", ORBIT);
  write("idle.ts", "export default () => [];");
  const flags = "--game orbit.ts --policy idle.ts --seed 1 --ticks 30".split(" ");
  await ticktape("record", ...flags, "--out", file);
}

describe.each(["npmTarball", "bunTarball", "bunGit"])("%s, beside TypeScript 7", (name) => {
  test("the command checks source and verifies a fixture", async () => {
    const { ticktape, exec } = installs[name];
    expect(await exec("node", "node_modules/typescript/bin/tsc", "--version")).toStartWith("Version 7.");
    expect(JSON.parse(await ticktape("check", "game.ts", "--json")).findings).toEqual([]);
    expect(JSON.parse(await ticktape("verify", "--json")).results).toMatchObject([{ ok: true }]);
    expect(JSON.parse(await ticktape("verify", "--json", "--coverage")).coverage.fixtures).toBe(1);
  });

  test("the library, the test harness and the ESLint plugin work under Node", async () => {
    const { write, exec } = installs[name];
    write("under-node.js", UNDER_NODE);
    expect(await exec("node", "under-node.js")).toBe("undefined 3 ticktape/math-random\n");
  });

  test.each(["node", "bun"])("math gives its pinned bits, and a test network plays, under %s", async (engine) => {
    const { write, exec } = installs[name];
    write("answers.js", ANSWERS);
    expect(JSON.parse(await exec(engine, "answers.js"))).toEqual(vectors);
    write("test-network.js", ON_A_TEST_NETWORK);
    expect(await exec(engine, "test-network.js")).toBe("1 true true\n");
  });

  test("two clients play through a relay", async () => {
    const { write, exec } = installs[name];
    write("over-sockets.js", OVER_SOCKETS);
    expect(await exec("bun", "over-sockets.js")).toBe("playing0,playing1\n");
  });
});

describe("a dependency that has changed", () => {
  test("deep under math is named by each command that meets it, and no fixture is rewritten", async () => {
    const install = installs.bunGit;
    const { ticktape, read, write, exec } = install;
    await recordOrbit(install);
    const recorded = read(ORBIT_FIXTURE);
    const cause = "because @stdlib/math-base-special-sin or a package that it depends on has changed";
    const file = "@stdlib/math-base-special-kernel-sin/lib/main.js";
    await whileChanged(install, file, "-1.66666666666666324348e-01", "-1.66666666666666352e-01", async () => {
      for (const command of ["verify", "update"]) {
        await expect(ticktape(command, ORBIT_FIXTURE, "--game", "orbit.ts")).rejects.toThrow(cause);
      }
      await expect(recordOrbit(install, "again.json")).rejects.toThrow(cause);
      write("sine.js", 'import { math } from "ticktape"; math.sin(1);');
      await expect(exec("node", "sine.js")).rejects.toThrow(cause);
      expect(JSON.parse(await ticktape("verify", COINS_FIXTURE, "--json")).results).toMatchObject([{ ok: true }]);
    });
    expect(read(ORBIT_FIXTURE)).toBe(recorded);
  });

  test.each([
    ["xxhash-wasm", "esm/xxhash-wasm.js", "0n", "1n"],
    ["fast-json-stable-stringify", "index.js", ".sort(cmp && cmp(node))", ""],
    ["@scure/base", "index.js", "const base64 = ", "const base64 = { encode: () => '' } || "],
  ])("under the hash is named before anything runs: %s", async (name, file, from, to) => {
    await whileChanged(installs.bunGit, `${name}/${file}`, from, to, async () => {
      await expect(installs.bunGit.ticktape("verify")).rejects.toThrow(`because ${name} has changed`);
    });
  });
});

describe("the tarball", () => {
  test("is what init gives a project with nothing to inherit, built from the running copy", async () => {
    expect(initSaid).toContain("Commit it for CI");
    const files = await new Bun.Archive(readFileSync(tarball)).files();
    for (const name of ["dist/src/core/index.d.ts", "tools/init/template/index.html"]) {
      expect(files.has(`package/${name}`)).toBe(true);
    }
  });

  test("passes publint and Are the Types Wrong", async () => {
    const attw = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    const [lint, types] = await Promise.all([
      run(scratch, tool("publint"), "--strict", tarball),
      run(scratch, tool("attw"), tarball, ...attw),
    ]);
    expect(lint).toContain("All good");
    for (const entry of ["testing", "net", "relay"]) expect(types).toContain(`"ticktape/${entry}"`);
  });

  test("holds the package alone, and brings no Pixi", async () => {
    const names = (await run(scratch, "tar", "-tzf", tarball)).trim().split("\n");
    const top = new Set(names.map((name) => name.split("/")[1]));
    expect([...top].sort()).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "dist",
      "docs",
      "package.json",
      "schemas",
      "src",
      "tools",
    ]);
    expect(installs.npmTarball.has("node_modules/pixi.js")).toBe(false);
  });

  test("brings few packages, and has stdlib inside it with the notices", async () => {
    const { read, has } = installs.npmTarball;
    const installed = Object.keys(JSON.parse(read("node_modules/.package-lock.json")).packages);
    expect(installed.length).toBeLessThan(100);
    expect(has("node_modules/@stdlib")).toBe(false);
    const notices = read("node_modules/ticktape/dist/stdlib-licenses.txt");
    for (const text of ["@stdlib/math-base-special-kernel-sin@", "Apache License", "Sun Microsystems"]) {
      expect(notices).toContain(text);
    }
  });

  test("finds no fault in a game that calls the bundled math", async () => {
    const { ticktape } = installs.bunTarball;
    await recordOrbit(installs.bunTarball);
    expect(JSON.parse(await ticktape("check", "orbit.ts", "--json")).findings).toEqual([]);
    const audited = await ticktape("audit", ORBIT_FIXTURE, "--game", "orbit.ts", "--engines", "bun,node", "--json");
    expect(JSON.parse(audited).results).toMatchObject([{ ok: true }]);
  });

  test("gives the pinned bits of math in a build by Vite", async () => {
    const { write, exec } = installs.npmTarball;
    write("answers.js", ANSWERS);
    const build = { lib: { entry: "answers.js", formats: ["es"], fileName: "answers" }, outDir: "built" };
    write("answers.config.js", `export default ${JSON.stringify({ build })};`);
    await exec(tool("vite"), "build", "--config", "answers.config.js");
    expect(JSON.parse(await exec("node", "built/answers.js"))).toEqual(vectors);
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

  test.each([
    ["typed-use.ts", "nodenext", []],
    ["typed-use.ts", "preserve", []],
    ["typed-relay.ts", "nodenext", ["bun"]],
  ])("%s is typed under the strictest settings, with module %s", async (file, module, types) => {
    const { write, exec } = installs.bunGit;
    write(file, readFileSync(join(import.meta.dir, file)));
    const flags = `strict noUncheckedIndexedAccess exactOptionalPropertyTypes noPropertyAccessFromIndexSignature
      verbatimModuleSyntax erasableSyntaxOnly noEmit`.split(/\s+/);
    const compilerOptions = { ...Object.fromEntries(flags.map((flag) => [flag, true])), module, types };
    write("tsconfig.json", JSON.stringify({ compilerOptions, files: [file] }));
    const errors = await exec("node", "node_modules/typescript/bin/tsc").catch(({ message }) => message);
    // Declarations are checked too, but those of other packages are not ours to mend.
    expect(errors.match(/^(?!node_modules\/(?!ticktape\/)).*error.*/gm) ?? []).toEqual([]);
  });
});
