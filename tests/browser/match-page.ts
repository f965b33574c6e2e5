/** Joins matches on a page: the arena or tag. Nothing is drawn, since WebGL in software would leave too few frames to predict in. */
import { createSession } from "ticktape/browser";
import { joinRoom } from "ticktape/net";
import { showOverlay } from "ticktape/overlay";
import { encodeReplay } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import { bindings } from "../../examples/arena/pixi/bindings.ts";
import tag, { Runner, Score, tagWith } from "../support/tag.ts";

const BINDINGS = [{ move: [["KeyA", "KeyD"]] }, { jump: ["KeyD"] }];
const sessions = [];

/** From tick 20 on, it pushes seat 1. */
const windy = (push) =>
  tagWith(function wind({ world, time }) {
    world.each([Runner], (runner) => {
      if (time.tick >= 20 && runner.seat === 1) runner.x += push;
    });
  });

/** It throws at tick 20, and at tick 200 counts a tag that the others do not. */
const faulty = tagWith(function slip({ world, time }) {
  if (time.tick === 20) throw new Error("only here");
  if (time.tick === 200) world.resource(Score).tags++;
});

function box(width, height) {
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = `position:relative;width:${width}px;height:${height}px`;
  return element;
}

function keep(session) {
  sessions.push(session);
  Object.assign(globalThis, { session, match: session.match });
  return session.match.player;
}

export default {
  downloads: [],
  alerts: () => [...document.querySelectorAll("[role=alert]")].map(({ textContent }) => textContent),
  confirmedHashes: [],
  replayText: () => encodeReplay(session.replay()),
  async joinArena(options) {
    const match = await joinRoom(arena, { ...options, config: { players: 2, invincible: true } });
    match.play.run.sim.observers.add({ ticked: () => (confirmedHashes[match.confirmedTick] = match.confirmed.hash()) });
    return keep(createSession(arena, { match, bindings, element: box(340, 260) }));
  },
  async joinTag({ push, isFaulty, ...options }) {
    const game = push ? windy(push) : isFaulty ? faulty : tag;
    const session = createSession(game, {
      match: await joinRoom(game, options),
      element: box(340, 260),
      bindings: BINDINGS,
    });
    showOverlay(session);
    return keep(session);
  },
  overlay() {
    const labels = document.querySelector(".ticktape-overlay").shadowRoot.querySelectorAll(".run dt");
    return Object.fromEntries([...labels].map((label) => [label.textContent, label.nextSibling.textContent]));
  },
  clear() {
    for (const session of sessions.splice(0)) session.unmount();
    document.body.replaceChildren();
  },
};
HTMLAnchorElement.prototype.click = function () {
  globalThis.downloads.push({ name: this.download, href: this.href });
};
