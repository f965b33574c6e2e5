/** Each control does one thing, loses nothing unasked, and says so when it cannot. The tests share one server. */
import { afterAll, expect } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay } from "ticktape/replay";
import { COINS_FIXTURE, coinsFiles, ROOT } from "../support/project.ts";
import { startView } from "./viewer.ts";

const RENDERER = `
import { defineRenderer } from "ticktape/pixi";
import game from "./game.ts";
export default defineRenderer(game, {
  width: 32,
  height: 18,
  bindings: { moveX: [["KeyA", "KeyD"]] },
  setup: () => ({ delta }) => {
    if (window.isBroken) throw new Error("no paint");
    window.pictureSeconds = (window.pictureSeconds ?? 0) + delta;
  },
});`;

export function controlsSuite({ test, open, makeProject }) {
  let starting = null;
  afterAll(async () => (await starting)?.server[Symbol.dispose]());
  async function start() {
    const project = makeProject({
      ...coinsFiles(),
      "ticktape.config.ts": 'export default { games: [{ module: "game.ts", renderer: "renderer.ts" }] };',
      "renderer.ts": RENDERER,
    });
    symlinkSync(join(ROOT, "node_modules/pixi.js"), project.path("node_modules/pixi.js"), "junction");
    project.edit("game.ts", "[MoveX]", '[MoveX, action.intent("buy", { item: field.enum("hat", "map") })]');
    return { project, server: await startView(project, COINS_FIXTURE) };
  }
  async function openAt(tick) {
    starting ??= start();
    const viewer = await open(`${(await starting).server.url}#tick=${tick}`);
    await viewer.page.waitForFunction(() => window.pictureSeconds !== undefined);
    await viewer.atTick(tick);
    return viewer;
  }

  test("steps move the picture, the ruler works under a flag, and boxes, notices and links behave", async () => {
    await using viewer = await openAt(100);
    const { page } = viewer;
    await page.evaluate(() => {
      window.pictureSeconds = 0;
    });
    for (let step = 0; step < 4; step++) await viewer.press("ArrowRight");
    await page.click("#forward", { count: 2 });
    await viewer.atTick(106);
    expect(await page.evaluate(() => window.pictureSeconds)).toBeCloseTo(6 / 60, 9);

    const [flag, ruler] = await Promise.all([viewer.box(".flag span"), viewer.box(".ruler")]);
    const last = await page.$eval(".ruler", ({ ariaValueMax }) => Number(ariaValueMax));
    const x = Math.round(flag.x + 4);
    await page.touchscreen.tap(x, flag.y + 8);
    const under = Math.round(((x - ruler.x) / ruler.width) * last);
    await viewer.atTick(under);
    expect(under).toBeLessThan(last);

    await viewer.press("/");
    await page.keyboard.type("steer");
    await viewer.press("Escape");
    await page.click("#tick");
    await page.keyboard.type("7");
    await viewer.press("Escape");
    await viewer.press("ArrowLeft");
    await viewer.atTick(under - 1);
    expect(await page.$eval("#search", ({ value }) => value)).toBe("steer");

    await page.focus("#tick");
    await page.keyboard.type("1.5\n");
    await viewer.shows("#notice", "There is no tick “1.5”");
    const [notice, tabs] = await Promise.all([viewer.box("#notice"), viewer.box(".tabs")]);
    expect(notice.x + notice.width).toBeLessThan(tabs.x);
    await page.$eval("#notice", (element) => element.getAnimations()[0].finish());
    await page.waitForSelector("#notice", { hidden: true });

    await viewer.drop("other.json", (await starting).project.read(COINS_FIXTURE));
    await viewer.shows("h1", "other.json");
    await page.evaluate(() => location.assign("#tick=50"));
    await viewer.atTick(50);
    expect(await viewer.text("h1")).toBe("coins-win.replay.json");

    await page.evaluate(() => {
      window.isBroken = true;
    });
    await viewer.press("ArrowRight");
    await viewer.shows("#failure", "no paintat renderer.ts:9:");
    expect(viewer.errors).toEqual([]);
  });

  test("a branch takes no keys while paused, is not lost unasked, and is saved once", async () => {
    await using viewer = await openAt(10);
    const { page } = viewer;
    const asksToLeave = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    const hasPlayed = () => page.waitForSelector("#save-branch:enabled");
    /** With time between the clicks for the page to change. */
    async function doubleClick(selector, next) {
      const { x, y, width } = await viewer.box(selector);
      await page.mouse.click(x + width / 2, y + 8);
      await page.waitForSelector(next);
      await page.$eval(next, (button) => button.dispatchEvent(new MouseEvent("click", { detail: 2 })));
    }
    expect(await asksToLeave()).toBe(false);
    await doubleClick("#takeOver", "#save-branch:enabled");
    await viewer.press("Escape");
    await viewer.shows(".live", "keys are off");
    expect(await asksToLeave()).toBe(true);
    const pausedAt = await viewer.tick();
    await viewer.press("a");
    await page.click("#forward");
    await viewer.atTick(pausedAt + 1);

    await page.click("#tab-input");
    await viewer.shows("form[name=buy]", "item: hat | map");
    expect(await page.$eval("form[name=buy] input", ({ value }) => value)).toBe('{"item":"hat"}');
    await page.type("form[name=moveX] input", ",5\n");
    await viewer.shows("#notice", "is not a number from -1 to 1");

    page.once("dialog", (dialog) => dialog.dismiss());
    await page.click("#discard");
    await doubleClick("#save-branch", "#takeOver");
    const branch = decodeReplay((await viewer.downloaded()).text).value;
    expect([branch.length, branch.actions.filter(({ value }) => value < 0)]).toEqual([pausedAt + 1, []]);
    expect(await asksToLeave()).toBe(false);

    await viewer.press("t");
    await hasPlayed();
    page.once("dialog", (dialog) => dialog.accept());
    await page.click("#discard");
    await page.waitForSelector("#takeOver");

    await viewer.press("End");
    await viewer.press("ArrowLeft");
    await viewer.atTick(decodeReplay((await starting).project.read(COINS_FIXTURE)).value.length - 1);
    await viewer.press("t");
    await page.keyboard.down("d");
    await viewer.shows(".live", "Your branch has ended");
    await page.keyboard.up("d");
    await page.waitForSelector("#play:disabled");

    const asked = new Promise((resolve) => page.once("dialog", resolve));
    await page.evaluate(() => void setTimeout(() => location.reload()));
    const prompt = await asked;
    expect(prompt.type()).toBe("beforeunload");
    await prompt.dismiss();
    await hasPlayed();
    expect(viewer.errors).toEqual([]);
  });
}
