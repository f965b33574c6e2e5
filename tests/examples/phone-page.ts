/** The examples and the template's game on a page as wide as a phone, and the handles that the tests use there. */
import { Text } from "pixi.js";
import { gridRows } from "ticktape";
import { mount } from "ticktape/pixi";
import arena from "../../examples/arena/game.ts";
import arenaRenderer from "../../examples/arena/pixi/renderer.ts";
import coins from "../../examples/coins/game.ts";
import coinsRenderer from "../../examples/coins/pixi/renderer.ts";
import colony from "../../examples/colony/game.ts";
import colonyRenderer from "../../examples/colony/pixi/renderer.ts";
import deck from "../../examples/deck/game.ts";
import deckRenderer from "../../examples/deck/pixi/renderer.ts";
import { Piles, Traveller } from "../../examples/deck/state.ts";
import rocks, { Space } from "../../examples/rocks/game.ts";
import rocksRenderer from "../../examples/rocks/renderer.ts";
import topple from "../../examples/topple/game.ts";
import toppleRenderer from "../../examples/topple/pixi/renderer.ts";
import template from "../../tools/init/template/src/game.ts";
import templateRenderer from "../../tools/init/template/src/pixi/renderer.ts";

const GAMES = {
  arena: [arena, arenaRenderer],
  coins: [coins, coinsRenderer],
  colony: [colony, colonyRenderer],
  deck: [deck, deckRenderer],
  rocks: [rocks, rocksRenderer],
  template: [template, templateRenderer],
  topple: [topple, toppleRenderer],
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

/** Each text that Pixi shows, in CSS pixels. */
function pixiTexts({ stage, canvas, screen }) {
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
}

function pageTexts() {
  return [...element.querySelectorAll("p:not([hidden])")].map((node) => ({
    text: node.textContent,
    size: Number.parseFloat(getComputedStyle(node).fontSize),
    fits: node.scrollWidth <= element.clientWidth,
  }));
}

function step(ticks = 1) {
  for (let tick = 0; tick < ticks; tick++) session.driver.stepOnce();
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
    session.sim.takeInputFrom("player");
    step();
  },
  texts: () => (session.picture.app ? pixiTexts(session.picture.app) : pageTexts()),
  emitted: (type) => session.sim.events(type).length,
  /** Where the one entity with this component is. */
  placeOf(name) {
    const { game, world } = session.sim;
    const [Kind, Position] = [name, "Position"].map((name) => game.components.find((known) => known.name === name));
    const { x, y } = world.get(world.entities([Kind])[0], Position);
    return { x, y };
  },
  space: () => session.sim.world.external(Space),
  marks: () =>
    gridRows(session.sim.snapshot().resources.Orders.marks)
      .flat()
      .filter((mark) => mark !== "none").length,
  table() {
    const { hand, played } = session.sim.world.resource(Piles);
    return { hand, played, day: session.sim.world.resource(Traveller).day };
  },
};
