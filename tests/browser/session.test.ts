import { expect } from "bun:test";
import { join } from "node:path";
import { inBrowsers, until } from "../support/page.ts";

const prepare = (page) => page.evaluate(() => start());
const tick = (page) => page.evaluate(() => globalThis.tick());

inBrowsers(join(import.meta.dir, "session-page.ts"), { prepare }, (test) => {
  test("a pointer goes through the game's own toWorld, and stays where that has no point", async (page) => {
    await page.mouse.move(100, 200);
    expect(await tick(page)).toEqual({ aim: [50, -200] });
    await page.mouse.move(300, 50);
    expect(await tick(page)).toEqual({ aim: [50, -200] });
  });

  test("a press on an HTML button inside the element is not the game's", async (page) => {
    await page.click("button b");
    expect(await tick(page)).toEqual({});
    await page.mouse.click(200, 200);
    expect((await tick(page)).fire).toContain("pressed");
  });

  test("a selection tells of changes only, and keeps its object while it is equal", async (page) => {
    const seen = await page.evaluate(() => {
      session.driver.pause();
      const { subscribe, getSnapshot } = session.select(({ world }) => ({ count: world.count([Position]) }));
      const told = [];
      const stop = subscribe(() => told.push(getSnapshot().count));
      function order(what) {
        session.sim.dispatch("order", { what });
        tick();
        session.frame();
      }
      const first = getSnapshot();
      order("wait");
      const isSame = first === getSnapshot();
      order("spawn");
      session.restart();
      session.frame();
      stop();
      order("spawn");
      return { isSame, told };
    });
    expect(seen).toEqual({ isSame: true, told: [2, 1] });
  });

  test("with loop: false, ticks run only in frame()", async (page) => {
    await page.evaluate(() => waitFrames(5));
    expect(await page.evaluate(() => session.sim.tick)).toBe(0);
    await until(page, () => session.frame().ticks > 0 && session.sim.tick > 0);
  });

  test("a load and a restart start over, and onFrame gets the frames that a tool draws", async (page) => {
    const seen = await page.evaluate(() => {
      const seen = [];
      let made = 0;
      session.follow([Position], { create: () => made++ });
      session.onFrame(({ jumped, events }) => seen.push([jumped, events.length, made].join()));
      const save = session.save();
      for (const move of [() => {}, () => session.load(save), () => session.restart()]) {
        move();
        tick();
        session.picture.draw({ alpha: 1, delta: 0 });
      }
      return seen;
    });
    expect(seen).toEqual(["false,2,1", "true,2,2", "true,2,3"]);
  });

  test("unmount stops the loop, destroys followed objects and leaves the page's element", async (page) => {
    const seen = await page.evaluate(async () => {
      start({ loop: true });
      let [frames, destroyed] = [0, 0];
      session.follow([Position], { destroy: () => destroyed++ });
      await waitFrames(3);
      session.onFrame(() => frames++);
      const before = session.sim.tick;
      session.unmount();
      await waitFrames(5);
      return [frames, session.sim.tick - before, destroyed, session.picture.element.isConnected];
    });
    expect(seen).toEqual([0, 0, 1, true]);
    await expect(page.evaluate(() => session.frame())).rejects.toThrow("unmounted");
  });
});
