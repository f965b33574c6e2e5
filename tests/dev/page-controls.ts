/** The dev page's address, boxes and pace: they show the run as it is, and stay in reach. */
import { expect } from "bun:test";

export function testControls({ test, project, open, waitFor, notice, state, ticksPass, downloadTo }) {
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

  test("the boxes, the address and Restart follow a loaded save", async () => {
    await open('?paused&seed=5&level=two&config={"lives":3}');
    await downloadTo("two.save.json", "#download-save");
    const page = await open("?paused&seed=6&level=one");
    await (await page.$("#save-file")).uploadFile(project.path("two.save.json"));
    await notice("save", "Loaded two.save.json");
    const loaded = { sim: [5, "two", 3], boxes: ["5", "two"], address: '?paused=&seed=5&level=two&config={"lives":3}' };
    expect(await run(page)).toEqual(loaded);
    await page.keyboard.press("F3");
    await page.click("#restart");
    expect([await run(page), (await state()).tick]).toEqual([loaded, 0]);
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
