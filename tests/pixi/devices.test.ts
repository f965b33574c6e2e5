import { expect } from "bun:test";
import { join } from "node:path";
import { inBrowsers } from "../support/page.ts";

const step = (page, player = 0) => page.evaluate((player) => tick(player), player);
const rebind = (page, bindings) => page.evaluate((bindings) => session.rebind(bindings), bindings);
const prepare = (page) => page.evaluate(() => start());

inBrowsers(join(import.meta.dir, "probe-page.ts"), prepare, (test) => {
  test("a tap shorter than a tick counts, for a button, an axis and an intent", async (page) => {
    const order = [{ on: "KeyB", payload: { what: "tea" } }];
    await rebind(page, { fire: ["Space"], x: [["KeyA", "KeyD"]], order });
    for (const key of ["Space", "KeyA", "KeyB", "KeyB"]) await page.keyboard.press(key);
    expect(await step(page)).toEqual({ fire: "pressed released", x: -1, orders: ["tea", "tea"] });
    expect(await step(page)).toEqual({});
  });

  test("a button is held while any of its sources is", async (page) => {
    await page.keyboard.down("Space");
    await page.keyboard.down("KeyF");
    expect(await step(page)).toEqual({ fire: "pressed held" });
    await page.keyboard.up("Space");
    expect(await step(page)).toEqual({ fire: "held" });
    await page.keyboard.up("KeyF");
    expect(await step(page)).toEqual({ fire: "released" });
  });

  test("a key that is down follows a rebinding, and leaves its old action at rest", async (page) => {
    for (const key of ["KeyF", "ArrowRight"]) await page.keyboard.down(key);
    expect(await step(page)).toEqual({ fire: "pressed held", x: 1 });
    await rebind(page, { jump: ["KeyF"], order: [{ on: "KeyF" }] });
    expect(await step(page)).toEqual({ fire: "released", jump: "pressed held" });
    for (const key of ["KeyF", "ArrowRight"]) await page.keyboard.up(key);
    expect(await step(page)).toEqual({ jump: "released" });
  });

  test("typing and shortcuts stay with the page, and only bound keys lose their usual effect", async (page) => {
    await page.evaluate(() => {
      globalThis.prevented = [];
      addEventListener("keydown", (event) => event.defaultPrevented && prevented.push(event.code));
    });
    await rebind(page, { fire: ["Space", "KeyA"] });
    await page.keyboard.down("Control");
    await page.keyboard.press("KeyA");
    await page.keyboard.up("Control");
    await page.type("input", "a a");
    expect(await step(page)).toEqual({});
    expect(await page.$eval("input", (input) => [input.value, input.blur()][0])).toBe("a a");
    for (const key of ["Space", "KeyQ"]) await page.keyboard.press(key);
    expect(await page.evaluate(() => [prevented, scrollY])).toEqual([["Space"], 0]);
  });

  test("the pointer is in world units, on a scaled canvas and under a moving camera", async (page) => {
    await rebind(page, { aim: ["Mouse"] });
    await page.mouse.move(100, 60);
    expect(await step(page)).toEqual({ aim: [100, 60] });
    await page.evaluate(() => void context.stage.position.set(-500, 20));
    expect(await step(page)).toEqual({ aim: [600, 40] });
    await page.evaluate(async () => {
      element.style.width = "200px";
      while (session.picture.app.canvas.clientWidth !== 200) await new Promise(requestAnimationFrame);
    });
    expect(await step(page)).toEqual({ aim: [700, 100] });
  });

  test("a resting pointer leaves another aim alone, and a press on the same point takes it back", async (page) => {
    await rebind(page, { aim: ["Mouse", "Touch"] });
    for (const tap of [() => page.mouse.click(200, 200), () => page.touchscreen.tap(200, 200)]) {
      await tap();
      expect(await step(page)).toEqual({ aim: [200, 200] });
      await page.evaluate(() => session.sim.setPointer("aim", 5, 6));
      expect(await step(page)).toEqual({ aim: [5, 6] });
      await tap();
      expect(await step(page)).toEqual({ aim: [200, 200] });
    }
  });

  test("mouse buttons combine, and may be released off the canvas", async (page) => {
    await rebind(page, { fire: ["Mouse0"], jump: ["Mouse2"] });
    await page.mouse.move(200, 200);
    await page.mouse.down();
    await page.mouse.down({ button: "right" });
    expect(await step(page)).toEqual({ fire: "pressed held", jump: "pressed held" });
    await page.mouse.up({ button: "right" });
    await page.mouse.move(600, 400);
    expect(await step(page)).toEqual({ fire: "held", jump: "released" });
    await page.mouse.up();
    expect(await step(page)).toEqual({ fire: "released" });
  });

  test("a press on a UI button dispatches its intent and does not fire", async (page) => {
    await page.evaluate(() => drawn());
    await page.mouse.click(20, 20);
    expect(await step(page)).toEqual({ orders: ["buy"] });
    await page.mouse.click(600, 20);
    expect(await step(page)).toEqual({});
    await page.mouse.click(60, 20);
    expect(await step(page)).toEqual({ fire: "pressed released" });
  });

  test("one finger is a stick while another aims and fires", async (page) => {
    await rebind(page, { x: ["DragLeftX"], y: ["DragLeftY"], fire: ["TouchRight"], aim: ["TouchRight"] });
    const left = await page.touchscreen.touchStart(100, 200);
    await left.move(100, 100);
    const right = await page.touchscreen.touchStart(300, 50);
    expect(await step(page)).toEqual({ y: -1, fire: "pressed held", aim: [300, 50] });
    await right.end();
    await left.end();
    expect(await step(page)).toEqual({ fire: "released", aim: [300, 50] });
  });

  test("gamepads are read once per tick, by player, with a round dead zone, and rest when unplugged", async (page) => {
    const seen = await page.evaluate(async () => {
      const bindings = { fire: ["Pad0"], x: ["Stick2"], y: ["Stick3"] };
      await start({ bindings: [bindings, bindings], deadZone: 0.5 });
      let [pads, reads] = [[], 0];
      navigator.getGamepads = () => ++reads && pads;
      const read = (player, ...now) => {
        pads = now;
        return tick(player);
      };
      return [
        read(0, pad([1, 1, 0.3, 0.3]), pad([0, 0, 1, 0], 0)),
        read(1, null, pad([0, 0, 0.45, -0.6], 0)),
        read(1, null, null),
        reads,
      ];
    });
    expect(seen).toEqual([{}, { fire: "held", x: 38 / 128, y: -51 / 128 }, { fire: "released" }, 3]);
  });

  test("losing the focus or being hidden releases everything", async (page) => {
    await rebind(page, { fire: ["KeyF"], jump: ["Pad0"], x: ["Stick0"] });
    await page.evaluate(() => {
      navigator.getGamepads = () => [pad([1, 0], 0)];
    });
    const hide = () => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
    };
    for (const leave of [() => dispatchEvent(new Event("blur")), hide]) {
      await page.keyboard.down("KeyF");
      expect(await step(page)).toEqual({ fire: "pressed held", jump: "pressed held", x: 1 });
      await page.evaluate(leave);
      expect(await step(page)).toEqual({ fire: "released", jump: "released" });
      await page.keyboard.up("KeyF");
      await page.evaluate(() => dispatchEvent(new Event("focus")));
    }
  });

  test("after a load, the input is what is physically held", async (page) => {
    await page.keyboard.down("Space");
    await step(page);
    const save = await page.evaluate(() => session.save());
    const load = () => page.evaluate((save) => session.load(save).ok && tick(), save);
    expect(await load()).toEqual({ fire: "held" });
    await page.keyboard.up("Space");
    await page.keyboard.down("ArrowLeft");
    await step(page);
    await page.keyboard.press("KeyF");
    expect(await load()).toEqual({ fire: "released", x: -1 });
    await page.keyboard.up("ArrowLeft");
    expect(await step(page)).toEqual({});
  });

  test("a gamepad button that was let go before a restart is not pressed after it", async (page) => {
    const seen = await page.evaluate(() => {
      session.rebind({ fire: ["Pad0"] });
      navigator.getGamepads = () => [pad([], 0)];
      const before = tick();
      navigator.getGamepads = () => [pad([])];
      session.restart();
      return [before, tick()];
    });
    expect(seen).toEqual([{ fire: "pressed held" }, {}]);
  });

  test("devices at rest leave input from code alone, also after a restart", async (page) => {
    const seen = await page.evaluate(() => {
      tick();
      session.restart();
      session.sim.press("fire");
      session.sim.setAxis("x", 0.5);
      tick();
      return tick();
    });
    expect(seen).toEqual({ fire: "held", x: 0.5 });
  });

  test("when the sim takes input again, held keys count and nothing is stuck", async (page) => {
    await page.keyboard.down("Space");
    await step(page);
    await page.evaluate(() => Object.assign(session.sim, { ignoresInput: true }).tick);
    await page.keyboard.up("Space");
    await page.keyboard.press("KeyF");
    await page.keyboard.down("ArrowRight");
    expect(await step(page)).toEqual({ fire: "held" });
    await page.evaluate(() => Object.assign(session.sim, { ignoresInput: false }).tick);
    expect(await step(page)).toEqual({ fire: "released", x: 1 });
    await page.keyboard.up("ArrowRight");
  });
});
