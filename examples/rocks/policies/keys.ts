/** Plays the page as a person would, by its keys: sets off, fires, and turns one way and then the other. */
import type { Policy } from "ticktape/bots";

/** From one tick to another. */
const HELD = [
  ["ArrowUp", 10, 40],
  ["Space", 20, 280],
  ["ArrowLeft", 50, 130],
  ["ArrowRight", 170, 220],
] as const;

const keys: Policy = ({ tick }) =>
  HELD.filter(([, down, up]) => tick === down || tick === up).map(([code, down]) => ({
    type: "intent",
    name: tick === down ? "keydown" : "keyup",
    payload: { init: { code } },
  }));

export default keys;
