import { expect } from "bun:test";
import { join } from "node:path";
import { newLightPage } from "../support/light-page.ts";
import { inBrowsers, until } from "../support/page.ts";

const step = (page, player = 0) => page.evaluate((player) => tick(player), player);
const rebind = (page, bindings) => page.evaluate((bindings) => session.rebind(bindings), bindings);
const prepare = (page) => page.evaluate(() => start());

inBrowsers(join(import.meta.dir, "probe-page.ts"), { prepare, newPage: newLightPage }, (test) => {
  test("a tap shorter than a tick counts, for a button, an axis and an intent", async (page) => {
    const order = [{ on: "KeyB", payload: { what: "tea" } }];
    await rebind(page, { fire: ["Space"], x: [["KeyA", "KeyD"]], order });
    for (const key of ["Space", "KeyA", "KeyB", "KeyB"]) await page.keyboard.press(key);
    await page.evaluate(() => session.sim.press("jump"));
    expect(await page.evaluate(() => session.waitingInput())).toEqual(["jump", "fire", "x", "order", "order"]);
    await page.evaluate(() => session.sim.controls.dropPending());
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

  test("each direction of a drag is a button, from halfway", async (page) => {
    await rebind(page, { fire: ["DragLeftY-"], jump: ["DragX+"] });
    const finger = await page.touchscreen.touchStart(100, 200);
    // A browser gives the page its moves with the next frame.
    const at = (x, y) => finger.move(x, y).then(() => page.evaluate(() => new Promise(requestAnimationFrame)));
    await at(120, 180);
    expect(await step(page)).toEqual({});
    await at(60, 170);
    expect(await step(page)).toEqual({ fire: "pressed held" });
    await at(130, 240);
    expect(await step(page)).toEqual({ fire: "released", jump: "pressed held" });
    await finger.end();
    expect(await step(page)).toEqual({ jump: "released" });
  });

  test("a tap counts as it lifts, and a drag that comes back is none", async (page) => {
    await rebind(page, { fire: ["TapRight"], jump: ["TapLeft"] });
    const tap = await page.touchscreen.touchStart(300, 200);
    expect(await step(page)).toEqual({});
    await tap.end();
    expect(await step(page)).toEqual({ fire: "pressed released" });
    const drag = await page.touchscreen.touchStart(300, 200);
    await drag.move(340, 200);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await drag.move(300, 200);
    await drag.end();
    expect(await step(page)).toEqual({});
  });

  test("gamepads are read once per tick, by player, with a round dead zone, and rest when unplugged", async (page) => {
    const seen = await page.evaluate(async () => {
      const bindings = { fire: ["Pad0"], x: ["Stick2"], y: ["Stick3"] };
      await start({ bindings: [bindings, bindings], deadZone: 0.5 });
      let [pads, reads] = [[], 0];
      navigator.getGamepads = () => ++reads && pads;
      const read = (player, ...now) => {
        pads = now.map((pad, index) => pad && { ...pad, index });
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

  test("standard pads are seated in order, past empty slots, odd devices and players with no use for one", async (page) => {
    const seen = await page.evaluate(() => {
      const said = warnings();
      session.rebind({ x: ["Stick0"] });
      plug({ ...pad([-1, 0]), mapping: "" }, null, pad([1, 0]));
      const alone = tick();
      session.rebind([{ fire: ["Space"] }, { x: ["Stick0"] }]);
      return [alone, tick(1), said];
    });
    expect(seen).toEqual([{ x: 1 }, { x: 1 }, [expect.stringContaining('"device 0" is ignored')]]);
  });

  test("a pad keeps its seat while another is unplugged, and a new one takes the empty seat", async (page) => {
    const seen = await page.evaluate(() => {
      const bindings = { fire: ["Pad0"], jump: ["Pad1"] };
      session.rebind([bindings, bindings]);
      const [firing, jumping] = [pad([], 0), pad([], 1)];
      const both = (...slots) => {
        plug(...slots);
        return [tick(), session.sim.events("player 1").at(-1).payload];
      };
      return [both(firing, jumping), both(null, jumping), both(null, jumping, firing)];
    });
    expect(seen).toEqual([
      [{ fire: "pressed held" }, { jump: "pressed held" }],
      [{ fire: "released" }, { jump: "held" }],
      [{ fire: "pressed held" }, { jump: "held" }],
    ]);
  });

  test("where gamepads are forbidden, the game runs on its keys and warns once", async (page) => {
    await page.keyboard.press("Space");
    const seen = await page.evaluate(() => {
      const said = warnings();
      session.rebind({ fire: ["Space", "Pad0"] });
      navigator.getGamepads = () => {
        throw new DOMException("disallowed by permissions policy", "SecurityError");
      };
      return [tick(), tick(), said];
    });
    expect(seen).toEqual([{ fire: "pressed released" }, {}, [expect.stringContaining('allow="gamepad"')]]);
  });

  test("a menu, a drag or a list of the browser's lets go of keys and mouse, unless it is cancelled", async (page) => {
    // A real one would stay open over the tests that follow.
    const open = (type, tag = "p") =>
      page.evaluate(
        async (type, tag) => {
          const target = tag === "canvas" ? session.picture.app.canvas : document.createElement(tag);
          if (!target.isConnected) session.picture.box.append(target);
          target.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true, button: 2 }));
          await new Promise((done) => setTimeout(done));
          return tick();
        },
        type,
        tag,
      );
    await rebind(page, { fire: ["Mouse0"], jump: ["Mouse2"], x: [["KeyA", "KeyD"]] });
    await page.mouse.move(200, 200);
    for (const opening of [["contextmenu"], ["dragstart"], ["mousedown", "select"]]) {
      await page.keyboard.down("KeyD");
      await page.mouse.down();
      expect(await open("contextmenu", "canvas")).toEqual({ fire: "pressed held", x: 1 });
      expect(await open(...opening)).toEqual({ fire: "released" });
      await page.keyboard.up("KeyD");
      await page.mouse.up();
    }
  });

  test("a long press opens no menu, and the finger stays down", async (page) => {
    await rebind(page, { fire: ["Touch"] });
    const finger = await page.touchscreen.touchStart(200, 200);
    const opens = await page.evaluate(() =>
      session.picture.app.canvas.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true })),
    );
    expect([opens, await step(page)]).toEqual([false, { fire: "pressed held" }]);
    await finger.end();
  });

  test("no key sticks whose release is swallowed under Meta, or by the other Shift", async (page) => {
    const seen = await page.evaluate(() => {
      const send = (type, code, key, more) => dispatchEvent(new KeyboardEvent(type, { code, key, ...more }));
      const [shift, both] = [{ shiftKey: true }, { shiftKey: true, metaKey: true }];
      session.rebind({ fire: ["KeyF"], jump: ["ShiftLeft"] });
      send("keydown", "ShiftLeft", "Shift", shift);
      send("keydown", "KeyF", "F", shift);
      tick();
      send("keydown", "MetaLeft", "Meta", both);
      const underMeta = tick();
      session.rebind({ fire: ["KeyF"], jump: ["ShiftLeft"], order: [{ on: "MetaRight" }] });
      send("keydown", "KeyF", "F", both);
      tick();
      send("keyup", "MetaLeft", "Meta", shift);
      const afterBoundMeta = tick();
      send("keyup", "ShiftRight", "Shift");
      return [underMeta, afterBoundMeta, tick()];
    });
    const onlyShift = { fire: "released", jump: "held" };
    expect(seen).toEqual([onlyShift, onlyShift, { jump: "released" }]);
  });

  test("a focused checkbox or slider keeps only the keys that work it", async (page) => {
    await rebind(page, { fire: ["Space"], jump: ["KeyW"], x: [["ArrowLeft", "ArrowRight"]] });
    const tap = "pressed released";
    for (const [type, forGame, forPage] of [
      ["checkbox", { jump: tap, x: 1 }, true],
      ["range", { fire: tap, jump: tap }, "51"],
    ]) {
      await page.evaluate((type) => {
        globalThis.control = element.appendChild(Object.assign(document.createElement("input"), { type }));
        control.focus();
      }, type);
      for (const key of ["Space", "KeyW", "ArrowRight"]) await page.keyboard.press(key);
      expect(await step(page)).toEqual(forGame);
      expect(await page.evaluate(() => [control.checked || control.value, control.remove()][0])).toBe(forPage);
    }
  });

  test("the canvas follows each change of pixel ratio, with no change of size", async (page) => {
    for (const deviceScaleFactor of [2, 1]) {
      await page.setViewport({ ...page.viewport(), deviceScaleFactor });
      await until(page, (width) => session.picture.app.canvas.width === width, 400 * deviceScaleFactor);
      expect(await page.evaluate(() => session.picture.app.canvas.clientWidth)).toBe(400);
    }
  });

  test("an image loads where the policy allows no worker and no fetch of a data URL", async (page) => {
    const sizes = await page.evaluate(async () => {
      const content = "worker-src 'self'; connect-src 'self'";
      document.head.append(
        Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
      );
      const { width, height } = await Assets.load("/dot.png");
      return [width, height];
    });
    expect(sizes).toEqual([1, 1]);
  });

  test("losing the focus or being hidden releases everything", async (page) => {
    await rebind(page, { fire: ["KeyF"], jump: ["Pad0"], x: ["Stick0"] });
    await page.evaluate(() => plug(pad([1, 0], 0)));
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
      plug(pad([], 0));
      const before = tick();
      plug(pad([]));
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
    await page.evaluate(() => session.sim.takeInputFrom("replay"));
    await page.keyboard.up("Space");
    await page.keyboard.press("KeyF");
    await page.keyboard.down("ArrowRight");
    expect(await step(page)).toEqual({ fire: "held" });
    await page.evaluate(() => session.sim.takeInputFrom("player"));
    expect(await step(page)).toEqual({ fire: "released", x: 1 });
    await page.keyboard.up("ArrowRight");
  });
});
