/** Gamepads. They are read once before each tick, and a pad's state is an input only when it has changed. */
import { fire, intercept } from "./copies.ts";
import type { Page } from "./page.ts";
import { replaceMethod } from "./patches.ts";
import type { PageInput } from "./protocol.ts";

const SLOTS = [0, 1, 2, 3];
/** A stick at rest trembles by less than one of these steps. */
const STEPS = 50;

type PadState = { index?: number; id?: string; mapping?: string; axes?: number[]; buttons?: number[] };

export function takeGamepads(page: Page): void {
  const readPads = navigator.getGamepads?.bind(navigator);
  const pads = new Map<number, object>();
  const lastGiven = new Map<number, string>();
  replaceMethod(Navigator.prototype, "getGamepads", () => SLOTS.map((index) => pads.get(index) ?? null));
  intercept(page, ["gamepadconnected", "gamepaddisconnected"]);

  const coarse = (value: number): number => Math.round(value * STEPS) / STEPS + 0;
  page.sample(() => {
    const real = readPads?.() ?? [];
    return SLOTS.flatMap((index): PageInput[] => {
      const pad = real[index];
      const state = pad && { axes: pad.axes.map(coarse), buttons: pad.buttons.map(({ value }) => coarse(value)) };
      const text = state ? JSON.stringify(state) : "";
      if (text === (lastGiven.get(index) ?? "")) return [];
      lastGiven.set(index, text);
      const names = pad && !pads.has(index) && { id: pad.id, mapping: pad.mapping };
      return [{ type: "gamepad", target: "", init: { index, ...names, ...state } }];
    });
  });

  page.deliver(["gamepad"], ({ init }) => {
    const { index = 0, axes, buttons = [], ...names }: PadState = init;
    const before = pads.get(index);
    const gamepad = {
      ...{ id: "Gamepad", mapping: "standard", ...before, ...names, index, timestamp: page.now },
      connected: axes !== undefined,
      axes: axes ?? [],
      buttons: buttons.map((value) => ({ value, pressed: value > 0.1, touched: value > 0 })),
    };
    if (axes) pads.set(index, gamepad);
    else pads.delete(index);
    if (!before !== !axes) fire(window, new Event(axes ? "gamepadconnected" : "gamepaddisconnected"), { gamepad });
  });
}
