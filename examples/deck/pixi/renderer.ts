/** Draws the deck. It shows what a player may know, and so never the order of a pile. */
import { defineRenderer } from "ticktape/pixi";
import game from "../game.ts";
import { HAND_SIZE } from "../state.ts";
import { createHand } from "./hand.ts";
import { createLandscape } from "./landscape.ts";
import { HEIGHT, INK, WIDTH } from "./look.ts";
import { createStatus } from "./status.ts";

export default defineRenderer(game, {
  width: WIDTH,
  height: HEIGHT,
  background: INK,
  bindings: {
    choose: Array.from({ length: HAND_SIZE }, (_, slot) => ({ on: `Digit${slot + 1}`, payload: { slot } })),
    sleep: [{ on: "Space" }],
  },

  setup(scene) {
    const [landscape, status, hand] = [createLandscape(scene), createStatus(scene), createHand(scene)];
    return (frame) => {
      // After a jump the traveller is put in place at once, instead of walking there.
      landscape(frame.jumped || scene.sim.outcome ? 1 : frame.delta);
      status();
      hand(frame);
    };
  },
});
