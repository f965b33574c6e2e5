/** The samples of docs/renderers.md, with the real packages, in a project outside the checkout that has no Pixi. */

import { afterAll, beforeAll, describe, expect } from "bun:test";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { decodeReplay, encodeReplay } from "ticktape/replay";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { fileResponse, serve } from "../../tools/host/pages/serve.ts";
import { ENV, installInto, packInto, startFromBundle, whileServing } from "../package/installed.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { until } from "../support/page.ts";
import { COINS_FIXTURE, ROOT } from "../support/project.ts";
import { openViewer } from "../view/viewer.ts";

const test = testIn("chromium");
const INSTALL_MS = 300_000;
const PACKAGES = ["three@0.188", "phaser@4", "react@19", "react-dom@19"];
const TYPES = ["@types/three@0.188", "@types/react@19", "@types/react-dom@19", "typescript@7"];
const COLORS = { sky: [135, 206, 235], ground: [46, 139, 87], coin: [255, 215, 0], player: [255, 99, 71] };
const guide = readFileSync(join(ROOT, "docs/renderers.md"), "utf8");
const samples = [...guide.matchAll(/^```tsx?\n(?:\/\/ (\S+)\n)?(.*?)^```$/gms)].map(([, name, code]) => [name, code]);

const SVG = `import { defineRenderer } from "ticktape/browser";
  import game, { Coin, Player, Position } from "./game.ts";
  export default defineRenderer(game, { width: 320, height: 180, setup({ element, follow }) {
    element.innerHTML = '<svg viewBox="0 0 320 180"><rect width="320" height="180" fill="skyblue"/>' +
      '<rect y="140" width="320" height="40" fill="seagreen"/></svg>';
    for (const [kind, color] of [[Coin, "gold"], [Player, "tomato"]]) follow([Position, kind], {
      create() {
        element.firstChild.insertAdjacentHTML("beforeend", '<circle r="8" cy="130" fill="' + color + '"/>');
        return element.firstChild.lastChild;
      },
      at: (position) => position,
      place: (circle, { x }) => circle.setAttribute("cx", x),
      destroy: (circle) => circle.remove(),
    });
  } });`;

/** The renderer with a pointer binding, and an intent for each click that its library's own input sees. */
const withPointer = (name) => `import renderer from "./${name}.ts";
  export default { ...renderer, bindings: { aim: ["Mouse"] }, async open(context) {
    const drawing = await renderer.open(context);
    const note = (x) => context.dispatch("note", { x: Math.round(x / 5) * 5 });
    drawing?.app?.scene.scenes[0].input.on("pointerdown", ({ worldX }) => note(worldX));
    context.element.querySelector("svg")?.addEventListener("click", ({ target }) => note(target.cx?.baseVal.value ?? 0));
    return drawing;
  } };`;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ticktape-renderers-")));
let [project, launched] = [];

beforeAll(async () => {
  const tarball = await packInto(scratch);
  project = await installInto(join(scratch, "game"), "bun", "add", "--trust", tarball, ...PACKAGES, ...TYPES);
  startFromBundle(project.path("node_modules/ticktape"));
  for (const [name, code] of [...samples, ["svg.ts", SVG]]) project.write(name, code);
  project.edit("game.ts", "[MoveX]", '[MoveX, action.pointer("aim"), action.intent("note", { x: field.f64 })]');
}, INSTALL_MS);
afterAll(async () => {
  await launched?.close();
  rmSync(scratch, { recursive: true, force: true });
}, INSTALL_MS);

async function browser() {
  launched ??= await launchBrowser("chromium");
  return launched.browser;
}

function drawWith(renderer) {
  project.write("ticktape.config.ts", `export default { games: [{ module: "game.ts", renderer: "${renderer}" }] };`);
}

function serveFolder(folder) {
  const fileAt = async (path) => ((await Bun.file(path).exists()) ? Bun.file(path) : undefined);
  return serve({
    port: 0,
    handle: async ({ url }) => fileResponse(await fileAt(project.path(join(folder, new URL(url).pathname)))),
  });
}

/** The names of the `COLORS` that fill some of a PNG. */
async function thingsIn(base64) {
  await using page = await (await browser()).newPage();
  return await page.evaluate(
    async (data, colors) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      const count = (color) => pixels.filter((pixel) => (pixel & 0xffffff) === color).length;
      return Object.entries(colors).flatMap(([name, [r, g, b]]) => (count(r | (g << 8) | (b << 16)) > 20 ? name : []));
    },
    base64,
    COLORS,
  );
}

async function expectGameOn(page) {
  expect(await thingsIn(await page.screenshot({ encoding: "base64" }))).toEqual(Object.keys(COLORS));
}

/** Pauses the session in the global `name`. Typed arrays do not leave a page by themselves. */
async function replayOn(page, name) {
  const text = await page.evaluate((name) => {
    globalThis[name].driver.pause();
    const pack = (_, value) =>
      ArrayBuffer.isView(value) ? { typed: value.constructor.name, items: [...value] } : value;
    return JSON.stringify(globalThis[name].replay(), pack);
  }, name);
  return JSON.parse(text, (_, value) => (value?.typed ? globalThis[value.typed].from(value.items) : value));
}

async function expectToVerify(replay) {
  expect(replay.actions).toContainEqual(expect.objectContaining({ name: "moveX", value: 1 }));
  project.write("played.replay.json", encodeReplay(replay));
  expect(JSON.parse(await project.ticktape("verify", "played.replay.json", "--json")).results).toMatchObject([
    { ok: true },
  ]);
}

test("the samples type-check, with no Pixi installed", async () => {
  expect(project.has("node_modules/pixi.js")).toBe(false);
  const flags = "--noEmit --strict --skipLibCheck --allowImportingTsExtensions --jsx react-jsx --module preserve";
  const names = samples.map(([name]) => name);
  expect(names).toEqual(["canvas.ts", "three.ts", "phaser.ts", "main.ts", "hud.tsx"]);
  await project.exec("node", "node_modules/typescript/bin/tsc", ...flags.split(" "), ...names);
});

describe.each(["canvas", "three", "phaser"])("%s", (name) => {
  test("draws in dev, where a played run verifies in Bun, and unmounts", async () => {
    drawWith(`${name}.ts`);
    await whileServing(project, ["dev"], async (url) => {
      await using page = await newLightPage(await browser(), { isSeen: true });
      const errors = [];
      page.on("pageerror", ({ message }) => errors.push(message));
      const [, path] = /href="([^"]*games\/[^"]*)"/.exec(await (await fetch(url)).text());
      await page.goto(new URL(`${path}?seed=1`, url).href);
      await until(page, () => globalThis.ticktape?.sim.tick > 0);
      await page.keyboard.down("ArrowRight");
      await until(page, () => ticktape.replay().actions.length > 0);
      await page.keyboard.up("ArrowRight");
      await page.evaluate(() => {
        for (let tick = 0; tick < 250; tick++) ticktape.driver.stepOnce();
      });
      const replay = await replayOn(page, "ticktape");
      await expectGameOn(page);
      await page.evaluate(() => ticktape.unmount());
      expect([await page.$("canvas"), errors]).toEqual([null, []]);
      await expectToVerify(replay);
    });
  });

  test("draws in the viewer, served or exported", async () => {
    drawWith(`${name}.ts`);
    async function look(url) {
      await using viewer = await openViewer(await browser(), String(url), { isSeen: true });
      await viewer.goTo(121);
      await expectGameOn(viewer.page);
      expect(viewer.errors).toEqual([]);
    }
    // Both hold the same bundle, so one renderer is enough for the served form.
    if (name === "canvas") await whileServing(project, ["view", COINS_FIXTURE], look);
    await project.ticktape("view", COINS_FIXTURE, "--export", `site-${name}`);
    using server = serveFolder(`site-${name}`);
    await look(`${server.url}index.html`);
  });
});

for (const [name, y, notes] of [
  ["three", 30, []],
  ["phaser", 130, [40, 100]],
  ["svg", 130, [40, 0]],
]) {
  test(`an agent captures, taps and drags with ${name}`, async () => {
    project.write("pointed.ts", withPointer(name));
    drawWith("pointed.ts");
    const client = new Client({ name: "test", version: "1" });
    await using _ = { [Symbol.asyncDispose]: () => client.close() };
    // This picture is a screenshot, which is the browser's own work.
    const env = name === "svg" ? { ...ENV, TICKTAPE_CHROMIUM: wholeChromium()[0] } : ENV;
    await client.connect(new StdioClientTransport({ command: project.bin, args: ["mcp", project.dir], env }));
    async function call(tool, input = {}) {
      const reply = await client.callTool({ name: tool, arguments: input });
      if (reply.isError) throw new Error(reply.content[0].text);
      return reply;
    }
    await call("start", { seed: 1 });
    await call("pose", { name: "placeCoin", args: [200] });
    const [image, words] = (await call("capture")).content;
    expect(await thingsIn(image.data)).toEqual(Object.keys(COLORS));
    expect(words.text).toContain(name === "three" ? '"topLeft":null' : '"bottomRight":{"x":320,"y":180}');

    await call("tap", { x: 40, y });
    await call("drag", { path: [100, 250].map((x) => ({ x, y })) });
    await expect(call("tap", { x: 160, y: 5000 })).rejects.toThrow("outside the view");
    const { actions } = decodeReplay(project.read((await call("save_replay")).structuredContent.file)).value;
    const named = (wanted) => actions.filter((action) => action.name === wanted);
    const near = (x) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });
    expect(named("aim").map(({ x, y }) => ({ x, y }))).toEqual([40, 100, 250].map(near));
    expect(named("note").map(({ payload }) => payload.x)).toEqual(notes);
  });
}

test("a page's own loop plays the game, and a React HUD follows it", async () => {
  project.write("page.ts", 'import "./hud.tsx"; import { session } from "./main.ts"; globalThis.session = session;');
  project.write("own/index.html", '<!doctype html><body><script type="module" src="page.js"></script>');
  await project.exec("bun", "build", "page.ts", "--outdir", "own");
  using server = serveFolder("own");
  await using page = await (await browser()).newPage();
  const showsPoints = (points) => until(page, (text) => document.querySelector("output")?.textContent === text, points);
  await page.goto(`${server.url}index.html`);
  await showsPoints("0");
  await page.evaluate(() => session.sim.debug.placeCoin(55));
  await page.keyboard.down("ArrowRight");
  await showsPoints("10");
  await page.keyboard.up("ArrowRight");
  const replay = await replayOn(page, "session");
  const isDrawn = (canvas) => canvas.getContext("2d").getImageData(0, 20, 320, 1).data.includes(255);
  expect(await page.$eval("canvas", isDrawn)).toBe(true);
  await page.click("button");
  await showsPoints("0");
  await expectToVerify(replay);
});
