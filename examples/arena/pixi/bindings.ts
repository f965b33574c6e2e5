/** The default controls. Two players at one keyboard aim with the one mouse. */
import type { Bindings } from "ticktape/pixi";
import type arena from "../game.ts";

const PAD_SHOP = [
  { on: "Pad2", payload: { upgrade: "spread" } },
  { on: "Pad3", payload: { upgrade: "rapid" } },
  { on: "Pad1", payload: { upgrade: "power" } },
] as const;

export const bindings: readonly Bindings<typeof arena>[] = [
  {
    moveX: [["KeyA", "KeyD"], ["ArrowLeft", "ArrowRight"], ["Pad14", "Pad15"], "Stick0", "DragLeftX"],
    moveY: [["KeyW", "KeyS"], ["ArrowUp", "ArrowDown"], ["Pad12", "Pad13"], "Stick1", "DragLeftY"],
    aim: ["Mouse"],
    fire: ["Mouse0"],
    shootX: ["Stick2", "DragRightX"],
    shootY: ["Stick3", "DragRightY"],
    dash: ["Space", "ShiftLeft", "ShiftRight", "Pad0", "Pad6", "TapRight"],
    buy: [
      { on: "Digit1", payload: { upgrade: "spread" } },
      { on: "Digit2", payload: { upgrade: "rapid" } },
      { on: "Digit3", payload: { upgrade: "power" } },
      ...PAD_SHOP,
    ],
  },
  {
    moveX: [["KeyJ", "KeyL"], ["Pad14", "Pad15"], "Stick0"],
    moveY: [["KeyI", "KeyK"], ["Pad12", "Pad13"], "Stick1"],
    aim: ["Mouse"],
    fire: ["KeyO"],
    shootX: ["Stick2"],
    shootY: ["Stick3"],
    dash: ["KeyU", "Pad0", "Pad6"],
    buy: PAD_SHOP,
  },
];
