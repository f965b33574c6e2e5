/** The probe game in a page that draws nothing, and runs its own loop. */
import { createSession } from "ticktape/browser";
import { game, Position } from "../pixi/probe-game.ts";

const element = document.body.appendChild(document.createElement("div"));
element.style.cssText = "position:fixed;left:0;top:0;width:400px;height:300px";
element.innerHTML = "<button><b>Shop</b></button>";

export default {
  Position,
  start(options) {
    globalThis.session?.unmount();
    const bindings = { fire: ["Mouse0", "KeyF"], aim: ["Mouse"] };
    const toWorld = (x, y) => (y < 100 ? undefined : { x: x / 2, y: -y });
    globalThis.session = createSession(game, { element, seed: 1, loop: false, bindings, toWorld, ...options });
    session.frame();
  },
  /** Runs a tick, and returns what the game saw of the input. */
  tick() {
    session.driver.stepOnce();
    return session.sim.events("player 0").at(-1).payload;
  },
  async waitFrames(count) {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  },
};
