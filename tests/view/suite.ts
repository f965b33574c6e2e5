/** What the viewer must do in any browser. */
import { afterAll, expect } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createSim } from "ticktape";
import { decodeReplay, encodeReplay, playReplay, record, verifyReplay } from "ticktape/replay";
import coins from "../../examples/coins/game.ts";
import { testIn } from "../support/browsers.ts";
import { openBrowser } from "../support/open-browser.ts";
import { COINS_FIXTURE, coinsFiles, projectIn, ROOT, useProjects } from "../support/project.ts";
import { collectionsSuite } from "./collections-suite.ts";
import { controlsSuite } from "./controls-suite.ts";
import { divergenceSuite } from "./divergence-suite.ts";
import { questionsSuite } from "./questions-suite.ts";
import { openViewer, startView } from "./viewer.ts";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const fixture = readFileSync(join(ROOT, COINS_FIXTURE), "utf8");
const replay = decodeReplay(fixture).value;

function hashAt(tick) {
  const player = playReplay(coins, replay).value;
  player.step(tick);
  return player.sim.hash();
}

export function viewerSuite(name) {
  const test = testIn(name);
  const makeProject = useProjects();
  let launched = null;
  afterAll(async () => (await launched)?.close());
  async function open(url) {
    launched ??= openBrowser(name);
    return openViewer((await launched).browser, url);
  }
  collectionsSuite({ test, open, makeProject });
  controlsSuite({ test, open, makeProject });
  divergenceSuite({ test, open, makeProject });
  questionsSuite({ test, open, makeProject, name });

  test("plays, scrubs back to the same hashes, names the system, and saves a cut and a branch that verify", async () => {
    using server = await startView(projectIn(ROOT), COINS_FIXTURE);
    await using viewer = await open(`${server.url}#tick=120`);
    const { page } = viewer;
    await page.waitForSelector("canvas");
    await viewer.atTick(120);
    expect(await viewer.text("#verdict")).toBe(`All ${replay.length} ticks match`);
    expect(await viewer.rows()).toContainEqual(["dropCoin", "3"]);

    await viewer.press("Space");
    await page.waitForFunction(() => document.querySelector(".ruler").ariaValueNow > 130);
    await viewer.press("Space");
    await page.waitForFunction(() => location.hash === `#tick=${document.querySelector(".ruler").ariaValueNow}`);
    const played = [await viewer.tick(), await viewer.text("#hash")];
    expect(played[1]).toBe(hashAt(played[0]));

    const { x, y, width } = await (await page.$(".ruler")).boundingBox();
    await page.mouse.move(x + width * 0.8, y + 12);
    await page.mouse.down();
    await page.mouse.move(x + (width * 100) / replay.length, y + 12, { steps: 3 });
    await page.mouse.up();
    await viewer.atTick(100);
    expect(await viewer.text("#hash")).toBe(hashAt(100));
    await viewer.press("End");
    await viewer.shows(".outcome", "win");
    await viewer.goTo(played[0]);
    expect(await viewer.text("#hash")).toBe(played[1]);

    await viewer.goTo(50);
    await viewer.press("i");
    await viewer.goTo(200);
    await viewer.press("o");
    await viewer.press("x");
    const cut = await viewer.downloaded();
    expect(cut.name).toBe("coins-win-50-200.replay.json");
    expect(verifyReplay(coins, decodeReplay(cut.text).value)).toMatchObject({ ok: true, ticks: 150 });

    await viewer.press("t");
    await page.keyboard.down("ArrowLeft");
    await page.waitForFunction(() => document.querySelector(".ruler").ariaValueNow > 200);
    await viewer.shows(".rows", "moveX-1");
    await page.keyboard.up("ArrowLeft");
    await page.click("#save-branch");
    const branch = decodeReplay((await viewer.downloaded()).text).value;
    expect(verifyReplay(coins, branch).status).toBe("passed");
    expect(branch.actions.filter(({ tick }) => tick >= 200)).toContainEqual(expect.objectContaining({ value: -1 }));
    await viewer.atTick(200);
    expect(await viewer.text("#hash")).toBe(hashAt(200));
    expect(viewer.errors).toEqual([]);
  });

  test("with no renderer: shows a divergence and a crash, branches from the panel, and takes dropped files", async () => {
    const project = makeProject(coinsFiles());
    project.edit("game.ts", "Coin({ points: 10 })", "Coin({ points: 11 })");
    project.edit(
      "game.ts",
      "const x = position.x",
      `if (time.tick === 300) throw new Error("${MARKUP}");\nconst x = position.x`,
    );
    using server = await startView(project, COINS_FIXTURE);
    await using viewer = await open(server.url);
    const { page } = viewer;
    expect(await viewer.text(".stage")).toContain("no renderer");
    expect(await viewer.text("#verdict")).toBe("Diverges at tick 120");
    await viewer.press("d");
    await viewer.atTick(120);
    expect(await viewer.rows()).toEqual([["#2 Coin.points", "10", "11"]]);
    await page.click(".rows button");
    await viewer.shows(".rows", "Position.x");
    expect(await viewer.rows()).toContainEqual(["Coin.points", "none", "11", "dropCoin"]);

    await viewer.press("End");
    await viewer.shows("#crash", `“steer” threw at tick 300${MARKUP}`);
    const line =
      project
        .read("game.ts")
        .split("\n")
        .findIndex((text) => text.includes("throw new")) + 1;
    await viewer.shows("#crash pre", `at game.ts:${line}:`);
    expect(await viewer.text("#crash pre")).toMatch(/^(at game\.ts:\d+:\d+\n?)+$/);
    await viewer.goTo(10);
    expect(await page.$("#crash")).toBeNull();

    await viewer.press("t");
    await (await page.waitForSelector("form[name=moveX] button")).click();
    await page.click("#forward");
    await viewer.atTick(11);
    await viewer.drop("other.replay.json", fixture);
    await viewer.shows("#notice", "save or discard your branch first");
    await page.click("#save-branch");
    const { text } = await viewer.downloaded();
    project.write("branch.replay.json", text);
    expect(project.run("verify", "branch.replay.json").code).toBe(0);
    expect(decodeReplay(text).value.actions.at(-1)).toMatchObject({ tick: 10, name: "moveX", value: 1 });

    await viewer.drop("notes.txt", "hello");
    await viewer.shows("#notice", "Cannot open notes.txt");
    await viewer.drop("chess.replay.json", encodeReplay({ ...replay, game: { id: MARKUP, version: 1 } }));
    await viewer.shows("#notice", 'not "coins"');
    expect([await viewer.text("h1"), await viewer.tick()]).toEqual(["coins-win.replay.json", 10]);
    await viewer.drop(MARKUP, `\ufeff${text}`);
    await viewer.shows("#verdict", "All 11 ticks match");
    expect([await viewer.text("h1"), await page.$("img")]).toEqual([MARKUP, null]);
    expect(viewer.errors).toEqual([]);
  });

  test("an export opens from disk and under a sub-path, and its replay's text stays text", async () => {
    const project = makeProject({ "run.replay.json": encodeReplay({ ...replay, recordedOn: MARKUP }) });
    expect(projectIn(ROOT).run("view", project.path("run.replay.json"), "--export", project.path("a/b")).code).toBe(0);
    using host = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: ({ url }) => new Response(Bun.file(project.path(new URL(url).pathname))),
    });
    for (const root of [pathToFileURL(project.dir).href, host.url.origin]) {
      await using viewer = await open(`${root}/a/b/index.html#tick=77`);
      await viewer.page.waitForSelector("canvas");
      await viewer.atTick(77);
      expect(await viewer.text("#hash")).toBe(hashAt(77));
      expect(await viewer.text(".about")).toContain(MARKUP);
      await viewer.page.click("#tab-state");
      await (await viewer.page.waitForSelector(".follow")).click();
      await viewer.shows("#history", "this page is an export, which has no source");
      expect([await viewer.page.$("img"), viewer.errors]).toEqual([null, []]);
    }
  });

  test("lists 10,000 entities a window at a time, and finds one", async () => {
    const project = makeProject(coinsFiles());
    project.edit("game.ts", "Player());", "Player());\nfor (let y = 2; y <= 10000; y++) world.spawn(Position({ y }));");
    const sim = createSim((await import(project.path("game.ts"))).default, { seed: 1 });
    const recorder = record(sim);
    sim.step(5);
    project.write("crowd.replay.json", encodeReplay(recorder.finish()));
    using server = await startView(project, "crowd.replay.json");
    await using viewer = await open(`${server.url}#tick=3`);
    await viewer.atTick(3);
    await viewer.page.click("#tab-state");
    await viewer.shows(".rows", "Entities10,000");
    await viewer.page.$eval(".rows", (list) => list.scrollTo(0, list.scrollHeight));
    await viewer.shows(".rows", "#10000");
    expect((await viewer.rows()).length).toBeLessThan(60);
    await viewer.press("/");
    await viewer.page.keyboard.type("y=7777");
    await viewer.shows(".rows", "Entities1#7777");
    expect(await viewer.rows()).toContainEqual(["Position.y", "7777"]);
  });
}
