/** The viewer and the dev page, on a game that cannot be saved. */

import { afterAll, expect } from "bun:test";
import { readFileSync } from "node:fs";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { runDev, until } from "../dev/dev-project.ts";
import { testIn } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { useProjects } from "../support/project.ts";
import { openViewer, startView } from "../view/viewer.ts";

const test = testIn("chromium");
const makeProject = useProjects();
let launched;
afterAll(async () => (await launched)?.close());
async function browser() {
  launched ??= launchBrowser("chromium");
  return (await launched).browser;
}

const gameWith = (options) =>
  `import { marbles } from "./marbles.js"; export default marbles(${JSON.stringify(options)}).game;`;

const projectWith = (options) =>
  makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.js", renderer: "renderer.js" }] };',
    "marbles.js": readFileSync(new URL("../support/marbles.js", import.meta.url), "utf8"),
    "game.js": gameWith(options),
    "renderer.js": `import { defineRenderer } from "ticktape/browser";
      import game from "./game.js";
      export default defineRenderer(game, { width: 160, height: 90, setup: () => () => {} });`,
    "idle.js": "export default () => [];",
  });

test("the viewer seeks back by playing again, explains the tick, and cuts from the start", async () => {
  const project = projectWith({});
  project.run("record", "--seed", "1", "--policy", "idle.js", "--ticks", "20000", "--out", "run.replay.json");
  using server = await startView(project, "run.replay.json");
  await using viewer = await openViewer(await browser(), server.url);
  await viewer.goTo(19_000);
  await viewer.press("o");
  await viewer.goTo(18_000);
  await viewer.press("i");
  expect((await viewer.rows()).flat().join(" ")).toMatch(/Physics\.bodies\[1\]\.y.*18,?009.*18,?010/);
  await viewer.shows("#cut", "Cut 0–19,000");
  await viewer.shows("#notice", "A range starts at tick 0 here: the external Physics");
  expect(await viewer.page.$eval(".range", ({ style }) => [style.left, style.width])).toEqual(["0%", "95%"]);
  expect(await viewer.text("body")).not.toContain("changed between ticks");
  await viewer.press("x");
  const { name, text } = await viewer.downloaded();
  expect(name).toBe("run-0-19000.replay.json");
  project.write(name, text);
  expect([project.run("verify", name).code, viewer.errors]).toEqual([0, []]);

  // A file that is dropped as the page first draws finds the linked one half indexed.
  const { page } = viewer;
  await page.evaluateOnNewDocument((text) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#verdict")) return;
      observer.disconnect();
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "other.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }).observe(document, { childList: true, subtree: true });
  }, text);
  await page.reload();
  await viewer.shows("h1", "other.json");
  await page.evaluate(() => location.assign("#tick=50"));
  await viewer.shows("h1", "run.replay.json");
  await page.waitForSelector('#verdict[aria-busy="false"]');
  expect(await viewer.text("#verdict")).toBe("All 20,000 ticks match");
});

test("the viewer says when instances share their state", async () => {
  const project = projectWith({ inModule: true });
  project.run("record", "--seed", "1", "--policy", "idle.js", "--ticks", "50", "--out", "run.replay.json");
  using server = await startView(project, "run.replay.json");
  await using page = await newLightPage(await browser());
  await page.goto(server.url);
  const alert = await page.waitForSelector("body > [role=alert]");
  expect(await alert.evaluate(({ textContent }) => textContent)).toContain(
    "The external Physics changed between ticks",
  );
  expect(await page.evaluate(() => document.body.children.length)).toBe(1);
});

test("the dev page says why it cannot save, makes a fixture, carries on after an edit and restarts", async () => {
  const project = projectWith({ inModule: true, alone: true });
  const server = await runDev(project);
  using _ = { [Symbol.dispose]: server.stop };
  const page = await newLightPage(await browser());
  const waitFor = (ask, ...args) => until(() => page.evaluate(ask, ...args).catch(() => undefined));
  const shows = (text) => waitFor((wanted) => document.body.textContent.includes(wanted), text);
  await page.goto(server.page);
  await waitFor(() => window.ticktape?.sim.tick > 5);
  const tick = await page.evaluate(() => {
    ticktape.driver.pause();
    return ticktape.sim.tick;
  });
  await page.keyboard.press("F4");
  await shows("The external Physics has no save and load");
  await shows("still works: fixtures, replays, restarts and edits");
  await page.keyboard.press("F8");
  await shows("Saved fixtures");
  expect(project.run("verify").code).toBe(0);
  project.write("game.js", gameWith({ inModule: true, alone: true, fall: 2 }));
  await shows(`New code, carrying on from tick ${tick}`);
  const height = () => page.evaluate(() => ticktape.sim.reader.snapshot().parts.Physics.bodies[1].y);
  expect(await height()).toBe(10 + 2 * tick);
  await page.evaluate(() => ticktape.restart());
  expect(await height()).toBe(10);
});
