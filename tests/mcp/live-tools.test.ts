import { afterAll, expect } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay } from "ticktape/replay";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { runDev, until, withPixi } from "../dev/dev-project.ts";
import { testIn } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { ROOT, useProjects } from "../support/project.ts";
import { useAgents } from "./agent.ts";

const test = testIn("chromium");
const connect = useAgents();
const makeProject = useProjects();
const CONFIG = 'export default { games: [{ module: "game.ts", renderer: "pixi/renderer.ts" }] };';
let [launched, server] = [];
afterAll(async () => {
  server?.stop();
  await launched?.close();
});

function example(name) {
  const project = withPixi(makeProject({ "ticktape.config.ts": CONFIG }));
  cpSync(join(ROOT, "examples", name), project.dir, { recursive: true });
  return project;
}

async function newPage() {
  launched ??= await launchBrowser("chromium");
  return newLightPage(launched.browser);
}

async function decodePng(base64) {
  const page = await newPage();
  const picture = await page.evaluate(async (data) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    return { width, colors: new Set(new Uint32Array(context.getImageData(0, 0, width, height).data.buffer)).size };
  }, base64);
  await page.close();
  return picture;
}

test("coins is won through the tools alone, captured, saved and verified", async () => {
  const project = example("coins");
  const { call, raw, client } = await connect(project);
  const xOf = async (tag) => (await call("query", { with: [tag] })).items[0]?.components.Position.x;
  let status = await call("start", { target: "live", seed: 5 });
  while (!status.outcome) {
    const [player, coin = player] = [await xOf("Player"), await xOf("Coin")];
    await call("dispatch", { name: "moveX", value: Math.sign(coin - player) });
    status = await call("step", { until: "coin", ticks: 120 });
  }
  expect(status.outcome.result).toBe("win");

  const captured = await raw("capture");
  const [image] = captured.content;
  expect(JSON.parse(/^view: (.*)$/m.exec(captured.content[1].text)[1])).toEqual({
    topLeft: { x: -20, y: -160 },
    bottomRight: { x: 340, y: 40 },
  });
  const { width, colors } = await decodePng(image.data);
  expect(width).toBeWithin(320, 1025);
  expect(colors).toBeGreaterThan(10);

  const { file } = await call("save_replay");
  expect(project.json("verify", file)).toMatchObject({ code: 0, results: [{ ok: true }] });
  expect(decodeReplay(project.read(file)).value.expected.finalHash).toBe(status.hash);
  await client.close();
});

test("a person and an agent share one game, and the agent goes on when the page is closed", async () => {
  const project = example("coins");
  server = await runDev(project);
  const page = await newPage();
  await page.goto(`${server.page}?seed=9&paused`);
  await page.waitForSelector("#connection.good");
  expect(await page.$eval("#agent", ({ hidden }) => hidden)).toBe(true);

  const { call, refusal, client } = await connect(project);
  const playerX = async () => (await call("query", { with: ["Player"] })).items[0].components.Position.x;
  expect(await call("start", { target: "live" })).toMatchObject({ seed: 9, tick: 0 });
  await page.waitForSelector("#agent", { visible: true });
  await call("start", { target: "live", seed: 11 });
  const { hash } = await call("step", { ticks: 30 });
  expect(await page.evaluate(() => [ticktape.sim.seed, ticktape.sim.hash()])).toEqual([11, hash]);

  const before = await playerX();
  await call("play_control", { command: "resume" });
  await page.keyboard.down("ArrowRight");
  await until(async () => (await playerX()) > before);

  await page.close();
  expect(await refusal("step")).toContain("the page was closed");
  await call("start", { target: "live", seed: 11 });
  expect(await call("step", { ticks: 30 })).toMatchObject({ hash });
  await client.close();
});

test("a tap on the shop buys without firing, and a drag on the field aims and fires", async () => {
  const project = example("arena");
  const { call, refusal, client } = await connect(project);
  await call("start", { target: "live", seed: 3 });
  await call("pose", { name: "setGold", args: [50] });
  await call("tap", { x: 330, y: -40 });
  expect((await call("read", { name: "team" })).value).toMatchObject({ spread: 1 });
  const path = [100, 200].map((x) => ({ x, y: 300 }));
  expect(await call("drag", { path, ticks: 5 })).toMatchObject({ tick: 13 });
  expect(await refusal("tap", { x: 5000, y: 0 })).toContain("outside the view");

  const { actions } = decodeReplay(project.read((await call("save_replay")).file)).value;
  expect(actions.filter(({ name, player }) => ["buy", "fire", "aim"].includes(name) && !player)).toMatchObject([
    { tick: 0, name: "aim", x: 330, y: -40 },
    { tick: 0, name: "buy", payload: { upgrade: "spread" } },
    { tick: 2, name: "aim", x: 100, y: 300 },
    { tick: 2, name: "fire", type: "press" },
    { tick: 7, name: "aim", x: 200, y: 300 },
    { tick: 12, name: "fire", type: "release" },
  ]);
  await client.close();
});

test("a headless run taps and captures without touching a person's page", async () => {
  const project = example("coins");
  server?.stop();
  server = await runDev(project);
  const page = await newPage();
  await page.goto(`${server.page}?seed=9`);
  await page.waitForFunction(() => globalThis.ticktape?.sim.tick > 0);

  const { call, raw, client } = await connect(project);
  await call("start", { seed: 3 });
  expect(await call("tap", { x: 100, y: 0 })).toMatchObject({ tick: 2 });
  expect((await raw("capture")).content[0].type).toBe("image");
  const seen = () => [ticktape.sim.seed, ticktape.driver.paused, document.querySelector("#agent").hidden];
  expect(await page.evaluate(seen)).toEqual([9, false, true]);
  await client.close();
  await page.close();
});
