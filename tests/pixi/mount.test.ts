import { expect } from "bun:test";
import { join } from "node:path";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { inBrowsers, until } from "../support/page.ts";
import { game } from "./probe-game.ts";

const prepare = (page) => page.evaluate(() => start());
const inOverlay = (selector) => `.ticktape-overlay >>> ${selector}`;
const cells = (page, list) => page.$$eval(inOverlay(`.${list} > *`), (all) => all.map((cell) => cell.textContent));

inBrowsers(join(import.meta.dir, "probe-page.ts"), { prepare }, (test) => {
  test("display objects come and go with entities, and interpolate over the last tick", async (page) => {
    const seen = await page.evaluate(() => {
      const seen = [drawn()];
      const [display] = layer.children;
      session.sim.step(3);
      seen.push(drawn(0.5));
      order("spawn");
      seen.push(drawn(0));
      order("clear");
      return [...seen, drawn(), display.destroyed].map(String);
    });
    expect(seen).toEqual(["20,100", "45,100", "50,100,0,150", "", "true"]);
  });

  test("the picture is right at once after a load, a rewind and a change of level", async (page) => {
    const seen = await page.evaluate(() => {
      const checkpoint = session.sim.checkpoint();
      tick();
      const save = session.save();
      return [() => session.load(save), () => session.sim.rewind(checkpoint), () => order("descend")].map((jump) => {
        order("spawn");
        drawn();
        jump();
        return [drawn(0.5), lastFrame.jumped];
      });
    });
    expect(seen).toEqual([
      [[[30, 100]], true],
      [[[20, 100]], true],
      [[[50, 120]], true],
    ]);
  });

  test("a renderer cannot write to the sim or draw from its streams", async (page) => {
    const { refusals, reachable, isSame } = await page.evaluate(() => {
      const { sim, rng } = context;
      const before = sim.hash();
      rng.next();
      const writes = [
        () => sim.world.each([Position], (position) => Object.assign(position, { x: 1 })),
        () => sim.world.spawn(Position({})),
        () => sim.time.setScale(2),
      ];
      const reachable = ["step", "press", "rewind", "state", "rng", "debug"].filter((name) => name in sim);
      return { refusals: writes.map(messageOf), reachable, isSame: sim.hash() === before };
    });
    for (const refusal of refusals) expect(refusal).toMatch(/read-only|outside/);
    expect({ reachable, isSame }).toEqual({ reachable: [], isSame: true });
  });

  test("a crash shows its message as text, and its download reproduces the run in Bun", async (page) => {
    await page.evaluate(() => {
      showOverlay(session);
      session.rebind({ fire: ["Mouse0"], aim: ["Mouse"], x: [["KeyA", "KeyD"]] });
      session.driver.resume();
    });
    await page.keyboard.down("KeyD");
    await page.mouse.click(77, 277);
    await until(page, () => session.sim.events("player 0").some(({ payload }) => payload.fire && payload.x));
    await page.keyboard.up("KeyD");
    const crashTick = await page.evaluate(() => {
      order("crash");
      return session.sim.tick + 1;
    });
    expect(await page.$eval("[role=alert]", (notice) => notice.textContent)).toContain("<i>the bridge</i> is out");
    const [name, text] = await page.$eval("[role=alert] button", async (button) => {
      const { promise, resolve } = Promise.withResolvers();
      HTMLAnchorElement.prototype.click = function () {
        resolve(this);
      };
      button.click();
      const { download, href } = await promise;
      return [download, await (await fetch(href)).text()];
    });
    expect(name).toBe("probe-crash.replay.json");
    const verified = verifyReplay(game, decodeReplay(text).value);
    expect(verified).toMatchObject({ status: "crashed", tick: crashTick, ticks: crashTick - 1 });
    expect(verified.error.system).toBe("obey");
    await page.evaluate(() => session.restart());
    expect(await page.$("[role=alert]")).toBeNull();
  });

  test("a renderer that throws, in a frame or after a tick, stops the game until a restart", async (page) => {
    for (const where of ["update", "at"]) {
      await page.evaluate((where) => {
        const work = ({ x }) => (x < 50 ? { x, y: 0 } : null.paint);
        const follower = where === "at" ? { at: work } : { update: (_, position) => work(position) };
        context.follow([Position], { create: () => new layer.constructor(), ...follower });
        session.driver.resume();
      }, where);
      await until(page, () => Boolean(session.crash));
      const { ticks, recorded } = await page.evaluate(async () => {
        const ticks = [session.sim.tick];
        session.driver.stepOnce();
        await new Promise((done) => session.onFrame(done));
        return { ticks: [...ticks, session.sim.tick], recorded: session.replay().length };
      });
      expect(ticks).toEqual([recorded, recorded]);
      const notices = await page.$$eval("[role=alert]", (all) => all.map((notice) => notice.textContent));
      expect(notices).toEqual([expect.stringContaining(`the renderer threw at tick ${recorded}`)]);
      const after = await page.evaluate(() => {
        session.restart();
        session.driver.stepOnce();
        return [session.sim.tick, Boolean(session.crash), element.querySelector("[role=alert]")];
      });
      expect(after).toEqual([1, false, null]);
      await prepare(page);
    }
  });

  test("the overlay shows the run as text, drives it, and hides on backquote", async (page) => {
    await page.evaluate(() => {
      showOverlay(session);
      session.sim.dispatch("order", { what: "shout" });
    });
    await page.click(inOverlay(".step"));
    const hash = await page.evaluate(() => session.sim.hash());
    expect((await cells(page, "run")).slice(2)).toEqual(["tick", "1", "hash", hash]);
    expect(await cells(page, "diagnostics")).toEqual(expect.arrayContaining(["things", "1", "<img src=x>"]));
    expect((await cells(page, "journal")).slice(0, 2)).toEqual(["1", "<b>loud</b>"]);
    await page.keyboard.press("Space");
    expect(await page.evaluate(() => tick())).toEqual({ fire: "pressed released" });

    await page.click(inOverlay(".faster"));
    await page.click(inOverlay(".pause"));
    await until(page, () => session.sim.tick > 20 && session.driver.speed === 2);
    expect(Number((await cells(page, "run"))[1])).toBeGreaterThan(0);
    const panel = await page.$(inOverlay("section"));
    for (const isVisible of [false, true]) {
      await page.keyboard.press("Backquote");
      expect(await panel.evaluate((panel) => panel.checkVisibility())).toBe(isVisible);
    }
  });

  test("unmounting frees listeners, frames, the canvas and the overlay", async (page) => {
    const left = await page.evaluate(async () => {
      session.unmount();
      const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
      const request = requestAnimationFrame;
      let [listeners, frames] = [[], 0];
      EventTarget.prototype.addEventListener = function (type, listener, options) {
        listeners.push({ target: this ?? window, type, listener, signal: options?.signal });
        add.call(this, type, listener, options);
      };
      EventTarget.prototype.removeEventListener = function (type, listener, options) {
        listeners = listeners.filter((entry) => entry.type !== type || entry.listener !== listener);
        remove.call(this, type, listener, options);
      };
      const live = () =>
        listeners.filter(({ target, signal }) => [window, document].includes(target) && !signal?.aborted);
      await start({ paused: false });
      showOverlay(session);
      const listened = live().length > 0;
      const { gl } = session.picture.app.renderer;
      session.unmount();
      session.unmount();
      globalThis.requestAnimationFrame = (callback) => ++frames && request(callback);
      for (let frame = 0; frame < 3; frame++) await new Promise((done) => request(done));
      globalThis.requestAnimationFrame = request;
      Object.assign(EventTarget.prototype, { addEventListener: add, removeEventListener: remove });
      const types = live().map(({ type }) => type);
      return { listened, types, frames, elements: element.children.length, lost: gl.isContextLost() };
    });
    expect(left).toEqual({ listened: true, types: [], frames: 0, elements: 0, lost: true });
  });
});
