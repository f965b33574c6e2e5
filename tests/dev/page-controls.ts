/** The dev page's address, boxes and pace: they show the run as it is, and stay in reach. */
import { expect } from "bun:test";

export function testControls({
  test,
  project,
  open,
  openWithPixi,
  waitFor,
  notice,
  state,
  ticksPass,
  downloadTo,
  reloadBy,
}) {
  const run = (page) =>
    page.evaluate(() => ({
      sim: [ticktape.sim.seed, ticktape.sim.level, ticktape.sim.config.lives],
      boxes: ["seed", "level"].map((id) => document.getElementById(id).value),
      address: decodeURIComponent(location.search),
    }));
  const badge = (text) =>
    waitFor((wanted) => document.querySelector("#state:not([hidden])")?.textContent === wanted, text);

  /** The middle of a control, if that is on screen with nothing over it. */
  const reach = (page, selector) =>
    page.$eval(selector, (control) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      const point = [left + width / 2, top + height / 2];
      if (document.elementFromPoint(...point) !== control) throw new Error(`${control.textContent} is out of reach`);
      return point;
    });

  const configRows = (page) => page.$$eval("#config li", (rows) => rows.map(({ textContent }) => textContent));

  test("the boxes, the address and Restart follow a loaded save, and its config once that is kept", async () => {
    await open('?paused&seed=5&level=two&config={"lives":3}');
    await downloadTo("two.save.json", "#download-save");
    const page = await open("?paused&seed=6&level=one");
    await (await page.$("#save-file")).uploadFile(project.path("two.save.json"));
    await notice("save", "Loaded two.save.json");
    const loaded = { sim: [5, "two", 3], boxes: ["5", "two"], address: "?paused=&seed=5&level=two" };
    expect(await run(page)).toEqual(loaded);
    await page.click("#config button");
    await page.keyboard.press("F3");
    await page.click("#restart");
    const kept = { ...loaded, address: `${loaded.address}&config={"lives":3}` };
    expect([await run(page), (await state()).tick]).toEqual([kept, 0]);
  });

  test("a restart takes the code's new default, after a load and after a chosen value is cleared", async () => {
    const page = await open("?paused&seed=5");
    await downloadTo("old.save.json", "#download-save");
    await reloadBy(() => project.edit("game.ts", "lives: field.i32", "lives: field.i32.default(9)"));
    await (await page.$("#save-file")).uploadFile(project.path("old.save.json"));
    await notice("save", "Loaded old.save.json");
    const rows = await configRows(page);
    await page.click("#restart");
    expect(await run(page)).toMatchObject({ sim: [5, "one", 9], address: "?paused=&seed=5&level=one" });
    expect([rows, await configRows(page)]).toEqual([["lives: 9 (0 in this run)Keep 0"], []]);

    await open('?paused&seed=5&config={"lives":3}');
    expect(await configRows(page)).toEqual(["lives: 3Clear"]);
    await page.click("#config button");
    await page.click("#restart");
    expect(await run(page)).toMatchObject({ sim: [5, "one", 0], address: "?paused=&seed=5&level=one" });
  });

  test("input during a pause is shown, and a click lands where it was made", async () => {
    const page = await openWithPixi("?seed=1&paused");
    const [click, away] = await page.evaluate(() => [70, 10].map((y) => ticktape.picture.toClient(120, y)));
    await page.mouse.click(click.x, click.y, { count: 2 });
    await page.mouse.move(away.x, away.y);
    await page.keyboard.press("ArrowRight");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const said = await page.$eval("#state", ({ textContent }) => textContent);
    await page.keyboard.press("F3");
    const { y } = await page.evaluate(() => ticktape.replay().actions.find(({ type }) => type === "pointer"));
    expect(Math.round(y)).toBe(70);
    expect(said).toBe("Paused at tick 0. Waiting: fire (2 presses as one), move");
    await badge("Paused at tick 1");
  });

  test("in any window the whole game is in sight, with nothing over it", async () => {
    const page = await openWithPixi("?seed=1&paused&level=none");
    await page.keyboard.press("F8");
    await notice("replay", "No tick has been played");
    for (const [width, height] of [
      [1366, 625],
      [740, 360],
      [360, 640],
    ]) {
      await page.setViewport({ width, height });
      const faults = await page.evaluate(() => {
        const parts = ["#stage", "#state", "#notices", ...(innerWidth > innerHeight ? ["#readings"] : [])];
        const [game, ...rest] = parts.map((part) => document.querySelector(part).getBoundingClientRect());
        const meets = (box) =>
          box.left < game.right && box.right > game.left && box.top < game.bottom && box.bottom > game.top;
        const isOut = (box) => box.height === 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
        return parts.filter((_, i) => isOut([game, ...rest][i]) || (i > 0 && meets(rest[i - 1])));
      });
      expect([width, faults]).toEqual([width, []]);
    }
  });

  test("a bad address is explained, its good parts are used, and the panel works", async () => {
    const page = await open("?seed=4&level=<i>three</i>&config={");
    expect(await notice("address", "<i>three</i>")).toMatch(/one, two[\s\S]*config=\{/);
    expect(await state()).toMatchObject({ tick: 0, paused: true });
    await page.select("#level", "two");
    await page.click("#restart");
    expect(await run(page)).toEqual({ sim: [4, "two", 0], boxes: ["4", "two"], address: "?seed=4&level=two" });
    expect(await page.$("#notice-address")).toBeNull();
  });

  test("in a low window, pause and step are in reach and have keys, and the picture says paused", async () => {
    const page = await open("?seed=1", { width: 1366, height: 625 });
    await page.keyboard.press("F2");
    const { tick } = await state();
    await badge(`Paused at tick ${tick}`);
    await page.keyboard.press("F3");
    await page.mouse.click(...(await reach(page, "#transport .step")), { count: 2 });
    await badge(`Paused at tick ${tick + 3}`);
    await page.mouse.click(...(await reach(page, "#transport .pause")));
    await waitFor(() => document.querySelector("#state").hidden);
  });

  test("on a phone, pause and step answer a finger however far the page is scrolled", async () => {
    const page = await open("?seed=1&paused", { width: 360, height: 640, hasTouch: true });
    await page.evaluate(() => scrollTo(0, 10_000));
    expect(await page.evaluate(() => [scrollY > 0, document.documentElement.scrollWidth <= innerWidth])).toEqual([
      true,
      true,
    ]);
    await page.touchscreen.tap(...(await reach(page, "#transport .step")));
    await badge("Paused at tick 1");
    await page.touchscreen.tap(...(await reach(page, "#transport .pause")));
    await ticksPass(3);
  });
}
