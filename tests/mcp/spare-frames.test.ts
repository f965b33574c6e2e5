import { expect, test } from "bun:test";
import { spareFrames } from "../../tools/host/agent/page/spare-frames.ts";

/** A page whose frames and timers come when the test says. It gets the function as text, as a real one does. */
function pageWith(driver) {
  let lastId = 0;
  function queue() {
    const due = new Map();
    return {
      add: (callback) => due.set(++lastId, callback) && lastId,
      remove: (id) => due.delete(id),
      run: () => [...due].map(([id, callback]) => due.delete(id) && callback(0)),
    };
  }
  const [frames, timers] = [queue(), queue()];
  const window = {
    ticktape: driver && { driver },
    requestAnimationFrame: frames.add,
    cancelAnimationFrame: frames.remove,
    setTimeout: timers.add,
  };
  new Function("window", "clearTimeout", `(${spareFrames})()`)(window, timers.remove);
  const ran = [];
  return { window, frames, timers, ran, request: (name) => window.requestAnimationFrame(() => ran.push(name)) };
}

test.each([[undefined], [{ paused: false }]])("with the driver %j, no frame waits", (driver) => {
  const { request, frames, ran } = pageWith(driver);
  request("first");
  frames.run();
  expect(ran).toEqual(["first"]);
});

test("while the game is paused a frame waits, and can be cancelled before its wait or in it", () => {
  const { window, request, frames, timers, ran } = pageWith({ paused: true });
  const [early, late] = ["early", "late", "kept"].map(request);
  window.cancelAnimationFrame(early);
  frames.run();
  expect(ran).toEqual([]);
  window.cancelAnimationFrame(late);
  timers.run();
  expect(ran).toEqual(["kept"]);
});
