import { afterAll, afterEach, expect } from "bun:test";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { loadProject } from "../../tools/host/project/project.ts";
import { openLiveTarget } from "../../tools/mcp/targets/live-target.ts";
import { FILES, GAME, PIXI_FILES, runDev, until, withPixi } from "../dev/dev-project.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { useProjects } from "../support/project.ts";

const test = testIn("chromium");
const makeProject = useProjects();
const ends = [];
let [launched] = [];
afterEach(async () => {
  for (const end of ends.splice(0).reverse()) await end();
});
afterAll(() => launched?.close());

async function openTarget(project, timeoutSeconds = 30) {
  const loaded = await loadProject({}, project.dir);
  const target = await openLiveTarget(loaded, loaded.games[0], { timeoutSeconds });
  ends.push(target.close);
  return target;
}

async function openPage(project, options) {
  const server = await runDev(project);
  ends.push(server.stop);
  launched ??= await launchBrowser("chromium", wholeChromium());
  const page = await newLightPage(launched.browser, options);
  ends.push(() => page.isClosed() || page.close());
  await page.goto(`${server.page}?paused`);
  await page.waitForSelector("#connection.good");
  return { server, page };
}

const dotX = async (target) => (await target.call({ type: "query", with: ["Dot"] })).items[0].components.Dot.x;
const failureOf = (promise) => promise.then(JSON.stringify, ({ message }) => message);

async function walk(target, ticks) {
  await target.call({ type: "dispatch", name: "move", value: 1 });
  await target.call({ type: "step", ticks });
}

test("a request straight after an edit is answered by the new code, at the same tick", async () => {
  const project = makeProject(FILES);
  const target = await openTarget(project);
  await target.call({ type: "start" });
  await walk(target, 10);
  project.write("rules/speed.ts", "export const SPEED = 3;");
  expect(await target.call({ type: "step", ticks: 0 })).toMatchObject({ tick: 10 });
  expect(await dotX(target)).toBe(30);

  project.write("rules/speed.ts", "export const SPEED = ;");
  expect(await failureOf(target.call({ type: "start" }))).toContain("speed.ts:1");
  project.write("rules/speed.ts", 'export const SPEED = 1; throw new Error("at import");');
  expect(await failureOf(target.call({ type: "start" }))).toMatch(/cannot start.*at import/);
  project.write("rules/speed.ts", FILES["rules/speed.ts"]);
  expect(await target.call({ type: "start" })).toMatchObject({ tick: 0 });
});

test("a hidden tab steps, takes a tap and is captured", async () => {
  const project = withPixi(makeProject(PIXI_FILES));
  const { page } = await openPage(project, { isSeen: true });
  const cover = await launched.browser.newPage();
  ends.push(() => cover.close());
  await cover.bringToFront();
  await until(() => page.evaluate(() => document.hidden));

  const target = await openTarget(project);
  const before = await target.capture();
  await walk(target, 40);
  await target.point([{ x: 80, y: 45 }], 1);
  expect(await page.evaluate(() => ticktape.sim.tick)).toBe(42);
  expect((await target.capture()).png).not.toBe(before.png);
});

test("a slow request is no hang, an endless loop is, and start recovers from it", async () => {
  const game = GAME.replace('throw new Error("<b>boom</b>")', "for (;;);").replace(
    "// more rules",
    "for (const until = Date.now() + 100; Date.now() < until; );",
  );
  const target = await openTarget(makeProject({ ...FILES, "game.ts": game }), 3);
  await target.call({ type: "start" });
  for (let tick = 0; tick < 35; ) ({ tick } = await target.call({ type: "step", ticks: 35 - tick }));
  // One request that replays all of that, and so outlasts the timeout.
  expect(await target.call({ type: "rewind", tick: 35 })).toMatchObject({ tick: 35 });
  await target.call({ type: "dispatch", name: "boom" });
  expect(await failureOf(target.call({ type: "step", ticks: 1 }))).toContain("endless loop");
  expect(await failureOf(target.capture())).toContain("call start");
  expect(await target.call({ type: "start", seed: 4 })).toMatchObject({ tick: 0, seed: 4 });
});

test("a dev server that stops is reported, and start goes on without it", async () => {
  const project = makeProject(FILES);
  const { server, page } = await openPage(project);
  const target = await openTarget(project);
  server.stop();
  await page.waitForSelector("#connection.bad");
  expect(await failureOf(target.call({ type: "status" }))).toContain("ticktape dev has stopped");
  expect(await target.call({ type: "start" })).toMatchObject({ tick: 0 });
});

test("a person's page that is stuck is passed over by the next start", async () => {
  const project = makeProject({ ...FILES, "game.ts": GAME.replace("// more rules", "for (;;);") });
  const { page } = await openPage(project);
  await page.waitForFunction(() => window.ticktape);
  const target = await openTarget(project, 2);
  expect(await failureOf(target.call({ type: "step", ticks: 1 }))).toContain("endless loop");
  expect(await target.call({ type: "start", seed: 4 })).toMatchObject({ tick: 0, seed: 4 });
});

for (const type of ["start", "status"]) {
  test(`a first ${type} goes on in another page if the person's closes in that instant`, async () => {
    const project = makeProject(FILES);
    const { page } = await openPage(project);
    await page.evaluate(() => {
      WebSocket.prototype.send = function () {
        window.hasClosed = true;
        this.close();
        window.WebSocket = class {};
      };
    });
    const target = await openTarget(project);
    expect(await target.call({ type })).toMatchObject({ tick: 0 });
    expect(await page.evaluate(() => window.hasClosed)).toBe(true);
  });
}

test("a page that closes later takes its run with it, and the next request says so", async () => {
  const project = makeProject(FILES);
  const { page } = await openPage(project);
  const target = await openTarget(project);
  await target.call({ type: "start" });
  await page.close();
  expect(await failureOf(target.call({ type: "status" }))).toContain("the page was closed or reloaded");
});
