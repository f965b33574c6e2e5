/** The examples and the template's game on a page as wide as a phone, and the handles that the tests use there. */
import { Text } from "pixi.js";
import { mount } from "ticktape/pixi";
import arena from "../../examples/arena/game.ts";
import arenaRenderer from "../../examples/arena/pixi/renderer.ts";
import coins from "../../examples/coins/game.ts";
import coinsRenderer from "../../examples/coins/pixi/renderer.ts";
import deck from "../../examples/deck/game.ts";
import deckRenderer from "../../examples/deck/pixi/renderer.ts";
import { Piles, Traveller } from "../../examples/deck/state.ts";
import template from "../../tools/init/template/src/game.ts";
import templateRenderer from "../../tools/init/template/src/pixi/renderer.ts";

const GAMES = {
  arena: [arena, arenaRenderer],
  coins: [coins, coinsRenderer],
  deck: [deck, deckRenderer],
  template: [template, templateRenderer],
};

const element = document.body.appendChild(document.createElement("div"));
element.style.width = "390px";
document.body.style.margin = "0";
// A real menu would stay open over the tests that follow.
addEventListener("contextmenu", (event) => event.preventDefault());
// Not every browser can be told that its pointer is a finger.
const { matchMedia } = globalThis;
globalThis.matchMedia = (query) => matchMedia(query === "(pointer: coarse)" ? "all" : query);

const textsIn = (node) => (!node.visible ? [] : node instanceof Text ? [node] : node.children.flatMap(textsIn));

function step() {
  session.driver.stepOnce();
  session.picture.draw({ alpha: 1, delta: 0 });
}

async function show(name) {
  globalThis.session?.unmount();
  // The tests draw when they need to, which spares a software renderer sixty frames a second.
  const { requestAnimationFrame } = globalThis;
  globalThis.requestAnimationFrame = () => 0;
  globalThis.session = await mount(...GAMES[name], { element, seed: 1, paused: true });
  globalThis.requestAnimationFrame = requestAnimationFrame;
}

export default {
  step,
  /** A game that is on the page already is restarted, which is much quicker than mounting it. */
  async start(name) {
    if (globalThis.session?.sim.game === GAMES[name][0]) session.restart();
    else await show(name);
    session.sim.ignoresInput = false;
    step();
  },
  /** Each text that shows, in CSS pixels. */
  texts() {
    const { stage, canvas, screen } = session.picture.app;
    const scale = canvas.clientWidth / screen.width;
    return textsIn(stage)
      .filter(({ text }) => text !== "")
      .map((node) => {
        const { left, right, top, bottom } = node.getBounds();
        return {
          text: node.text,
          size: node.style.fontSize * node.worldTransform.d * scale,
          fits: left >= 0 && right <= screen.width && top >= 0 && bottom <= screen.height,
          at: [((left + right) / 2) * scale, ((top + bottom) / 2) * scale],
        };
      });
  },
  table() {
    const { hand, played } = session.sim.world.resource(Piles);
    return { hand, played, day: session.sim.world.resource(Traveller).day };
  },
};
