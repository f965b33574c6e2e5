/** Stands still and sweeps its fire round like a lighthouse, until it is overrun. */
import type { Policy } from "ticktape/bots";
import type arena from "../game.ts";
import { polar } from "../geometry.ts";
import { HEIGHT, WIDTH } from "../state.ts";

const loss: Policy<typeof arena> = ({ tick }) => {
  if (tick % 15 !== 0) return;
  const { x, y } = polar(tick / 30, 200);
  return [
    { type: "pointer", name: "aim", x: WIDTH / 2 + x, y: HEIGHT / 2 + y },
    { type: "press", name: "fire" },
  ];
};

export default loss;
