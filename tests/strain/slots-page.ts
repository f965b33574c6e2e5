/** In a page: slots over a game that is only its text. */
import { openSlots } from "../../src/pixi/host/slots.ts";

const game = {
  text: "",
  save: () => game.text,
  load(text) {
    game.text = text;
    return { ok: true, value: undefined };
  },
};

export default { game, slots: openSlots("closed", game) };
