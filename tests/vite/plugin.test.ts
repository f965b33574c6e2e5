import { afterAll, afterEach, beforeAll, describe, expect, test } from "bun:test";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildOfGames } from "ticktape/build";
import { globSync } from "tinyglobby";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { ticktape } from "../../tools/vite/index.ts";
import { runServer, until } from "../dev/dev-project.ts";
import { useAgents } from "../mcp/agent.ts";
import { ENV } from "../package/installed.ts";
import { testIn } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { installApp, startVite, viteCommand } from "./app.ts";
import { DICE, DICE_FILES } from "./dice.ts";

const INSTALL_MS = 300_000;
const RECORDS = "node_modules/.cache/ticktape";
const inChromium = testIn("chromium");
const connectAgent = useAgents();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ticktape-vite-")));
let [app, launched, page] = [];
beforeAll(async () => {
  app = await installApp(scratch);
}, INSTALL_MS);
// A game that is left open goes on drawing, and reloads on the next test's edits.
afterEach(closePage);
afterAll(async () => {
  await launched?.close();
  rmSync(scratch, { recursive: true, force: true });
}, INSTALL_MS);

/** A reload may cut a question short, and then it is asked again. */
const waitFor = (ask, ...args) => until(() => page.evaluate(ask, ...args).catch(() => undefined));
const notice = (topic, text = "") =>
  waitFor(
    (id, wanted) => {
      const shown = document.querySelector(".ticktape-notices").shadowRoot.getElementById(id).textContent;
      return shown.includes(wanted) && !shown.includes("Replaying") && shown;
    },
    `notice-${topic}`,
    text,
  );
const overlays = () => page.$$eval(".ticktape-overlay", (all) => all.length);
const records = () => globSync(".env.*", { cwd: app.path(RECORDS) });

async function closePage() {
  await page?.close();
  page = undefined;
}

async function newPage() {
  launched ??= await launchBrowser("chromium");
  await closePage();
  page = await newLightPage(launched.browser);
}

async function open(url) {
  await newPage();
  await page.setViewport({ width: 400, height: 240 });
  await page.goto(String(url));
  await waitFor(() => session.sim.tick > 0);
}

/** Walks right, pauses, and returns the tick. */
async function walk() {
  await page.keyboard.down("ArrowRight");
  await waitFor((goal) => session.sim.tick > goal, (await page.evaluate(() => session.sim.tick)) + 10);
  await page.keyboard.up("ArrowRight");
  return page.evaluate(() => session.driver.pause() ?? session.sim.tick);
}

/** Until the server has answered. The page may have no line yet, and a busy Vite may reload twice for one edit, which loses the key. */
function pressF8() {
  return until(async () => {
    await waitFor(() => window.session && Object.assign(session, { isAsked: true }) && true);
    await page.keyboard.press("F8");
    const answer = await waitFor(() => {
      if (!window.session?.isAsked) return "reloaded";
      return document.querySelector(".ticktape-notices").shadowRoot.getElementById("notice-fixture").textContent;
    });
    return !/^reloaded$|no line/.test(answer);
  });
}

async function editAndWait(...edit) {
  await page.evaluate(() => Object.assign(session, { isOld: true }) && undefined);
  app.edit(...edit);
  await waitFor(() => !session.isOld && session.driver.paused);
}

/** The status of a WebSocket handshake with Vite. */
function handshake({ port }, { from, path = "/__ticktape/socket?game=coins", ...headers }) {
  const all = {
    Host: `localhost:${port}`,
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": btoa("sixteen letters."),
    ...headers,
  };
  const socket = connect({ host: "127.0.0.1", port: Number(port), localAddress: from });
  socket.write([`GET ${path} HTTP/1.1`, ...Object.entries(all).map((pair) => pair.join(": ")), "", ""].join("\r\n"));
  return new Promise((done, failed) => {
    socket.once("error", failed).once("data", (reply) => done(Number(String(reply).split(" ")[1])));
  }).finally(() => socket.destroy());
}

describe.each(["vite-6", "vite"])("with %s", (name) => {
  let [vite] = [];
  beforeAll(async () => {
    app.reset();
    vite = await startVite(app, name, ["--host", "127.0.0.1"]);
    await until(() => records().length > 0);
  }, INSTALL_MS);
  afterAll(() => vite.stop());

  inChromium("an edit carries on, a broken one loses nothing, and F8 writes a fixture that passes", async () => {
    await open(vite.url);
    expect(await overlays()).toBe(1);
    const tick = await walk();
    const walked = await waitFor(() => x - 40);
    await page.evaluate(() => Object.assign(window, { isOld: true }) && undefined);
    app.edit("game.ts", "SPEED = 80", "SPEED = ");
    await waitFor(() => !window.isOld && Boolean(document.querySelector("vite-error-overlay")));
    app.edit("game.ts", "SPEED = ", "SPEED = 160");
    await notice("resume", `carrying on from tick ${tick}`);
    expect(await waitFor(() => x - 40)).toBeGreaterThan(1.5 * walked);

    await pressF8();
    expect(await notice("fixture")).toContain(`Saved fixtures/replays/coins-run-seed-1.replay.json×${tick} ticks`);
    await page.type(".ticktape-notices >>> input", "coin == 0\n");
    await notice("fixture", `It proves: lasts ${tick} ticks, coin == 0`);
    expect(JSON.parse(await app.ticktape("verify", "--json")).results).toMatchObject([{ ok: true }]);
  });

  inChromium("a run outlives a hot update and a restart of Vite, and not a reload by hand", async () => {
    await open(vite.url);
    const tick = await walk();
    await editAndWait("main.ts", "// accept", "import.meta.hot?.accept();");
    await page.evaluate(() => Object.assign(window, { isSamePage: true }) && undefined);
    await editAndWait("main.ts", "x, 60", "x, 70");
    expect(await page.evaluate(() => [session.sim.tick, isSamePage])).toEqual([tick, true]);
    await editAndWait("vite.config.js", "plugins", "clearScreen: false, plugins");
    await notice("resume", `carrying on from tick ${tick}`);
    await page.reload();
    await waitFor(() => session.sim.tick > 0 && !session.driver.paused);
    expect(await page.evaluate(() => x)).toBe(40);
  });

  inChromium("an agent drives the page that is open, on the code that is on disk", async () => {
    await open(`${vite.url}pixi.html`);
    expect(await overlays()).toBe(1);
    const tick = await walk();
    const { call, raw, client } = await connectAgent(app);
    expect(await call("start", { target: "live" })).toMatchObject({ tick });
    app.edit("game.ts", "points: 10", "points: 20");
    expect(await call("step", { ticks: 120 })).toMatchObject({ tick: tick + 120 });
    expect((await call("query", { with: ["Coin"] })).items[0].components.Coin).toEqual({ points: 20 });
    expect(await page.evaluate(() => session.sim.tick)).toBe(tick + 120);
    await notice("agent");
    await page.goto("about:blank");
    // The server learns that the page has gone a moment after the browser does.
    await until(async () => (await raw("query", { with: ["Coin"] })).isError);

    // With no page open, it opens the app's own, which waits for it.
    expect(await call("start", { target: "live" })).toMatchObject({ tick: 0, seed: 1 });
    await client.close();
  });

  inChromium("a match has the overlay and F8, refuses an agent's step, and is not carried over an edit", async () => {
    const relay = await runServer(app, "relay");
    try {
      await open(`${vite.url}online.html?relay=${relay.url}&ticktape-tab=match`);
      expect(await overlays()).toBe(1);
      await page.evaluate(() => Object.assign(session, { isOld: true }) && undefined);
      app.edit("game.ts", "SPEED = ", "SPEED = 1 + ");
      await waitFor(() => !session.isOld && session.match.confirmedTick > 5);
      expect(await page.$eval(".ticktape-notices", ({ shadowRoot }) => shadowRoot.textContent)).toBe("");
      await pressF8();
      expect(await notice("fixture")).toContain("Saved fixtures/replays/coins-run-seed-9.replay.json");
      const { call, refusal, client } = await connectAgent(app);
      expect(await call("start", { target: "live" })).toMatchObject({ seed: 9 });
      expect(await refusal("step", { ticks: 1 })).toContain("the page is in an online match");
      await client.close();
    } finally {
      relay.stop();
    }
  });

  inChromium(
    "a match outlives an edit to the page, and an edit to the rules is a new build in a new match",
    async () => {
      const relay = await runServer(app, "relay");
      async function seatAfter(...edit) {
        if (edit.length > 0) {
          await page.evaluate(() => Object.assign(session, { isOld: true }) && undefined);
          app.edit(...edit);
        }
        return waitFor(() => !session.isOld && { secret: session.match.secret, build: session.replay().build });
      }
      try {
        await open(`${vite.url}seated.html?relay=${relay.url}`);
        const first = await seatAfter();
        expect(first.build).toBe(await buildOfGames(app.dir));
        expect(await seatAfter("seated.ts", "Seated", "At the table")).toEqual(first);
        const next = await seatAfter("tuning.ts", "1", "2");
        expect(next.build).toBe(await buildOfGames(app.dir));
        expect([next.build === first.build, next.secret === first.secret]).toEqual([false, false]);
        await page.evaluate(() => session.unmount());
        await open(`${vite.url}seated.html?relay=${relay.url}&build=v2`);
        expect((await seatAfter()).build).toBe("v2");
      } finally {
        relay.stop();
      }
    },
  );

  inChromium("a desync is shown with the line that writes the field", async () => {
    const relay = await runServer(app, "relay");
    try {
      await open(`${vite.url}stray.html?relay=${relay.url}`);
      expect(await notice("desync")).toMatch(/that system writes Wind\.push at \S*stray\.ts:7:/);
    } finally {
      relay.stop();
    }
  });

  test("only Vite's own origin on this machine gets a line, and the token is not served", async () => {
    const { origin, port } = vite.url;
    expect(await handshake(vite.url, { Origin: `http://localhost:${port}` })).toBe(101);
    for (const headers of [
      { Origin: "http://other.invalid" },
      { Origin: "http://localhost:1" },
      { Host: `other.invalid:${port}`, Origin: `http://other.invalid:${port}` },
      { "Sec-Fetch-Site": "cross-site" },
      // Only Linux has this address without being told, and to the plugin it is another machine's.
      ...(process.platform === "linux" ? [{ from: "127.0.0.2" }] : []),
    ]) {
      expect([headers, await handshake(vite.url, headers)]).toEqual([headers, 403]);
    }
    const file = `${RECORDS}/${records()[0]}`;
    const { token } = JSON.parse(app.read(file));
    for (const path of [`/${file}`, `/${file}?import`, `/${file}?raw`, `/@fs${app.path(file)}`]) {
      expect(await (await fetch(origin + path)).text()).not.toContain(token);
    }
  });

  test("the back end does not outlive a Vite that is killed", async () => {
    expect(records()).toHaveLength(1);
    await vite.stop("SIGKILL");
    await until(() => records().length === 0);
  });

  inChromium("a build has none of it, and runs", async () => {
    await app.exec(...viteCommand(name), "build");
    const built = readdirSync(app.path("dist/assets")).map((file) => app.read(`dist/assets/${file}`));
    expect(built.join().match(/__ticktape|Development overlay|ticktape-dev|save-fixture|WebSocket/g)).toBeNull();
    const preview = await startVite(app, name, ["preview"]);
    try {
      await open(preview.url);
      expect([await overlays(), records()]).toEqual([0, []]);
      expect(await page.evaluate(() => session.replay().build)).toBe(await buildOfGames(app.dir));
    } finally {
      await preview.stop();
    }
  });
});

describe.each(["vite-6", "vite"])("with %s, a game whose library keeps Math.random", (name) => {
  const configWith = (config) =>
    `import ticktape from "ticktape/vite"; export default { plugins: [ticktape()], ${config} };`;
  const RIGHT = { isRepeatable: true, systems: ["roll", "roll (update[1])", "rest"], files: DICE_FILES };
  async function resultAt(url) {
    await newPage();
    await (await page.createCDPSession()).send("Security.setIgnoreCertificateErrors", { ignore: true });
    await page.goto(String(url));
    return waitFor(() => window.result);
  }
  beforeAll(() => {
    for (const [file, text] of Object.entries(DICE)) app.write(`dice/${file}`, text);
  });

  inChromium("is the same game when built as two pages, or in chunks of the user's choice", async () => {
    const input = `input: ${JSON.stringify([app.path("dice/about.html"), app.path("dice/index.html")])}`;
    // This leaves the page's entry with nothing but imports.
    const chunks =
      'manualChunks: (id) => (/library/.test(id) ? "library" : /html|about/.test(id) ? undefined : "game")';
    for (const options of [input, `${input}, output: { ${chunks}, entryFileNames: "a/b/[name].js" }`]) {
      app.write("dice/vite.config.js", configWith(`build: { rollupOptions: { ${options} } }`));
      await app.exec(...viteCommand(name), "build", "dice");
      const preview = await startVite(app, name, ["preview", "dice"]);
      try {
        expect(await resultAt(preview.url)).toEqual(RIGHT);
        expect(await resultAt(`${preview.url}about.html`)).toContain("[native code]");
      } finally {
        await preview.stop();
      }
    }
  });

  (Bun.which("openssl") ? inChromium : test.skip)("has its notices and F8 over HTTPS", async () => {
    const [key, cert] = [app.path("key.pem"), app.path("cert.pem")];
    const certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
    await app.exec(...certify, "-keyout", key, "-out", cert);
    app.write("dice/vite.config.js", configWith(`server: ${JSON.stringify({ https: { key, cert } })}`));
    const vite = await startVite(app, name, ["dice"]);
    try {
      expect(await resultAt(vite.url)).toEqual(RIGHT);
      expect(await page.evaluate(async () => (await fetch("/__ticktape/dev.css")).text())).toContain("#notices");
      await waitFor(() => session.sim.tick > 0);
      await pressF8();
      expect(await notice("fixture")).toContain("Saved");
    } finally {
      await vite.stop();
      rmSync(app.path("dice/fixtures"), { recursive: true, force: true });
    }
  });
});

inChromium("a listed page is recorded through the plugin, and verify replays it through Vite", async () => {
  app.reset();
  app.write("ticktape.config.ts", 'export default { games: [{ page: "plain.html", observe: "observe.ts" }] };');
  app.write("plain.html", '<script type="module" src="/plain.ts"></script>');
  app.write("observe.ts", 'import { rolls } from "./plain.ts"; export default () => ({ rolls });');
  app.write(
    "plain.ts",
    `export const rolls: unknown[] = (window.rolls = [import.meta.env.MODE]);
onkeydown = () => rolls.push(6 * Math.random());`,
  );
  const vite = await startVite(app, "vite");
  try {
    await newPage();
    await page.goto(new URL("plain.html?ticktape=off", vite.url).href);
    expect(new URL(page.url()).port).toBe(vite.url.port);
    await page.goto(new URL("plain.html", vite.url).href);
    await until(() => page.keyboard.press("a").then(() => page.evaluate("window.rolls?.length > 1")));
    await page.keyboard.press("F8");
    await until(() => vite.printed().includes("saved fixtures"));
    await closePage();
    expect(await app.ticktape("verify")).toContain("1 of 1 replay passed");
    app.edit("plain.ts", "6 *", "7 *");
    expect(app.json("verify").results).toMatchObject([
      { ok: false, fields: { changed: [expect.stringContaining("rolls")] } },
    ]);
  } finally {
    await vite.stop();
    app.reset();
  }
});

test("without a config, Vite says what to write, and names no flag", async () => {
  app.reset();
  rmSync(app.path("ticktape.config.ts"));
  const vite = await startVite(app, "vite");
  try {
    await until(() => vite.printed().includes("F8 and agents are off"));
    expect(vite.printed()).toContain("write a ticktape.config.ts");
    expect(vite.printed()).not.toContain("--game");
  } finally {
    await vite.stop();
    app.reset();
  }
});

test("without Bun, Vite says so and still serves the page", async () => {
  const vite = await startVite(app, "vite", [], { ...ENV, PATH: scratch });
  try {
    await until(() => vite.printed().includes("Bun was not found"));
    expect(await (await fetch(vite.url)).text()).toContain("My game");
  } finally {
    await vite.stop();
  }
});

test("a target in the config is left alone", () => {
  const own = { build: { target: "esnext" }, optimizeDeps: { esbuildOptions: { target: "esnext" } } };
  const added = (config) =>
    Object.keys(ticktape().config.call(undefined, config, { command: "serve", isPreview: true }));
  expect([added({}), added(own)]).toEqual([["build", "optimizeDeps"], []]);
});

test("a build keeps names with each minifier, unless the config says otherwise", () => {
  const added = (config) => ticktape().config.call({ meta: { viteVersion: "7" } }, config, { command: "build" });
  expect(added({ build: { minify: "terser" } }).build).toEqual({ terserOptions: { keep_fnames: true } });
  expect([added({}).esbuild, added({ esbuild: { keepNames: false } }).esbuild]).toEqual([
    { keepNames: true },
    undefined,
  ]);
});
