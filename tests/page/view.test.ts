import { afterAll, expect } from "bun:test";
import { testIn } from "../support/browsers.ts";
import { commit, git } from "../support/git.ts";
import { openBrowser } from "../support/open-browser.ts";
import { useProjects } from "../support/project.ts";
import { openViewer, startView } from "../view/viewer.ts";
import { DOT, ON_PAGE, PAGE_FIXTURE, recordPage } from "./pages.ts";

const makeProject = useProjects();
const launched = [];
afterAll(() => Promise.all(launched.map((browser) => browser.close())));

/** It hums, takes the focus at each key, counts its ticks, and draws another thing in a frame from tick 35 on. */
const GAME = `${DOT["game.js"]}
const field = document.body.appendChild(document.createElement("input"));
addEventListener("keydown", () => field.focus());
const hum = new AudioContext().createOscillator();
hum.connect(hum.context.destination);
hum.start();
let ticks = 0;
requestAnimationFrame(function count() {
  document.title = ++ticks + " " + x + " " + innerWidth;
  if (ticks >= 35 && top !== window) pen.clearRect(0, 0, 1, 1);
  requestAnimationFrame(count);
});`;

testIn("chromium")(
  "a revision's page follows the playhead in a frame that is kept apart, and says when it strays",
  async () => {
    const project = makeProject({ ...DOT, "game.js": GAME, ".gitignore": "node_modules" });
    git(project, "init");
    expect(recordPage(project, 40).code).toBe(0);
    commit(project);
    expect(project.json("view", PAGE_FIXTURE, ...ON_PAGE, "--export", "out")).toMatchObject({
      code: 2,
      error: expect.stringContaining("index.html is a page: --export"),
    });
    project.edit("game.js", "x += 5", "x += 60");
    using server = await startView(project, PAGE_FIXTURE, ...ON_PAGE, "--revision", "HEAD");
    launched.push(await openBrowser("chromium"));
    await using viewer = await openViewer(launched[0].browser, `${server.url}#tick=32`);
    const { page } = viewer;
    async function frameShowing(title) {
      await page.waitForFunction(() => document.querySelectorAll("iframe, #seeking").length === 1);
      const frame = await (await page.$("iframe")).contentFrame();
      while ((await frame.title()) !== title) await Bun.sleep(20);
      return frame;
    }
    expect(await viewer.text("#verdict")).toBe("All 40 ticks match");
    await frameShowing("32 10 1280");
    await page.waitForFunction(() => document.activeElement === document.body);

    await page.evaluateOnNewDocument(() => {
      window.volumes = [];
      const { get, set } = Object.getOwnPropertyDescriptor(AudioParam.prototype, "value");
      function noting(value) {
        if (window.volumes.at(-1) !== value) window.volumes.push(value);
        set.call(this, value);
      }
      Object.defineProperty(AudioParam.prototype, "value", { get, set: noting });
    });
    await viewer.goTo(20);
    const frame = await frameShowing("20 5 1280");
    const [stage, shown] = [await viewer.box(".stage"), await viewer.box("iframe")];
    expect(shown.width).toBeCloseTo(stage.width - 24, 0);
    expect(await page.$eval(".frame-cards", (cards) => cards.textContent)).toBe("");

    expect(await frame.evaluate("volumes")).toEqual([0]);

    let requests = 0;
    using other = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(String(++requests)) });
    const reached = await frame.evaluate((url) => {
      navigator.sendBeacon(url);
      return [() => top.document.title, () => new RTCPeerConnection()].map((attempt) => {
        try {
          return attempt();
        } catch ({ name }) {
          return name;
        }
      });
    }, other.url.href);
    expect(reached).toEqual(["SecurityError", "NotAllowedError"]);

    await viewer.press("t");
    await viewer.shows("#notice", "cannot be taken over");
    expect(await page.$$("#takeOver, #profile, #debug, .branching")).toEqual([]);
    await viewer.drop("other.replay.json", project.read(PAGE_FIXTURE));
    await viewer.shows("#notice", "run ticktape view on that file");

    await viewer.press("Space");
    await frameShowing("40 10 1280");
    await viewer.shows("#stray", "At tick 35, it differs in draws.");
    await page.waitForSelector(".thumbnails img");
    expect(await frame.evaluate("volumes")).toEqual([0, 1, 0]);
    const pictures = await page.$$eval(".thumbnails img", (images) => images.map(({ src }) => src));
    expect(new Set(pictures).size).toBe(12);
    expect([requests, viewer.errors]).toEqual([0, []]);
  },
  90_000,
);
