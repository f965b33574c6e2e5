/** The probe game's renderer, and the handles that the tests use on the page. */
import { Assets, Graphics } from "pixi.js";
import { showOverlay } from "ticktape/overlay";
import { defineRenderer, mount } from "ticktape/pixi";
import { game, Position } from "./probe-game.ts";

const renderer = defineRenderer(game, {
  width: 400,
  height: 300,
  background: "#27435c",
  bindings: { fire: ["Space", "KeyF", "Mouse0"], x: [["ArrowLeft", "ArrowRight"]] },
  setup(context) {
    const layer = context.follow([Position], {
      create: () => new Graphics().circle(0, 0, 8).fill("gold"),
      at: (position) => position,
    });
    const button = context.ui.addChild(new Graphics().rect(0, 0, 40, 40).fill("teal"));
    button.eventMode = "static";
    button.on("pointertap", () => context.dispatch("order", { what: "buy" }));
    Object.assign(globalThis, { context, layer });
    return (frame) => Object.assign(globalThis, { lastFrame: frame });
  },
});

const element = document.body.appendChild(document.createElement("div"));
const input = document.body.appendChild(document.createElement("input"));
document.body.style.cssText = "margin:0;height:3000px";

export default {
  Assets,
  Position,
  showOverlay,
  element,
  /** The canvas is at the page's corner, and a world unit is one pixel. */
  async start(options) {
    globalThis.session?.unmount();
    input.blur();
    scrollTo(0, 0);
    element.style.width = "400px";
    navigator.getGamepads = () => [];
    globalThis.session = await mount(game, renderer, { element, seed: 1, paused: true, ...options });
  },
  /** Runs a tick, and returns what the game saw of a player's input. */
  tick(player = 0) {
    session.driver.stepOnce();
    return session.sim.events(`player ${player}`).at(-1).payload;
  },
  order(what) {
    session.sim.dispatch("order", { what });
    session.driver.stepOnce();
  },
  drawn(alpha = 1) {
    session.picture.draw({ alpha, delta: 0 });
    return layer.children.map(({ x, y }) => [x, y]);
  },
  pad: (axes, ...down) => ({
    connected: true,
    mapping: "standard",
    axes,
    buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) })),
  }),
  /** Fills the browser's slots. Null is an empty one. */
  plug(...slots) {
    navigator.getGamepads = () => slots.map((pad, index) => pad && { index, id: `device ${index}`, ...pad });
  },
  /** Gathers what is warned of from here on. */
  warnings() {
    const said = [];
    console.warn = (text) => said.push(text);
    return said;
  },
  messageOf(work) {
    try {
      work();
    } catch (error) {
      return error.message;
    }
  },
};
