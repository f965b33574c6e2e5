/** What is physically down or deflected, and each change since the last tick. Out of focus, everything is at rest. */
import type { Point } from "../../core/state/input.ts";
import type { Picture } from "../picture.ts";
import { outsideDeadZone } from "./dead-zone.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToPointers, type Pointers } from "./pointers.ts";

const PAD_BUTTONS = 17;

/** The name of a button among all devices: each player has a gamepad, and the rest are shared. */
export function buttonId(source: string, player: number): string {
  return source.startsWith("Pad") ? `${source} of ${player}` : source;
}

export class Hardware {
  readonly down = new Set<string>();
  /** The sources whose usual effect on the page is prevented. */
  bound: ReadonlySet<string> = new Set();
  readonly #deadZone: number;
  readonly #onChange: (button: string, isDown: boolean) => void;
  #pointers: Pointers | undefined;
  #sticks: (readonly number[] | undefined)[] = [];
  #isAway = false;

  constructor(deadZone: number, onChange: (button: string, isDown: boolean) => void) {
    this.#deadZone = deadZone;
    this.#onChange = onChange;
  }

  listen(picture: Picture, signal: AbortSignal): void {
    const sink = { set: this.#set.bind(this), isBound: (source: string) => this.bound.has(source) };
    listenToKeyboard(sink, signal);
    this.#pointers = listenToPointers(picture, sink, signal);
    this.#isAway = false;
    window.addEventListener("blur", () => this.leave(), { signal });
    window.addEventListener("focus", () => this.#return(), { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.leave() : this.#return()), { signal });
  }

  /** The releases that happen elsewhere will never be reported. */
  leave(): void {
    this.#isAway = true;
    this.#pointers?.liftFingers();
    for (const button of this.down) this.#set(button, false);
  }

  /** Gamepads have no events for buttons and sticks. One that is gone reads as at rest. */
  pollGamepads(players: number): void {
    // Outside a secure context the function does not exist.
    const pads = this.#isAway ? [] : (navigator.getGamepads?.() ?? []);
    this.#sticks = Array.from({ length: players }, (_, player) => {
      const pad = pads[player]?.connected ? pads[player] : undefined;
      for (let button = 0; button < PAD_BUTTONS; button++)
        this.#set(buttonId(`Pad${button}`, player), pad?.buttons[button]?.pressed === true);
      return pad?.axes;
    });
  }

  /** The value of a stick or a drag. */
  analog(source: string, player: number): number {
    if (source.startsWith("Drag")) return this.#pointers?.drag(source, this.#deadZone) ?? 0;
    const index = Number(source.at(-1));
    const [x = 0, y = 0] = this.#sticks[player]?.slice(index - (index % 2)) ?? [];
    return outsideDeadZone(x, y, this.#deadZone)[index % 2 === 0 ? "x" : "y"];
  }

  position(sources: readonly string[]): Point | undefined {
    return this.#pointers?.position(sources);
  }

  #return(): void {
    this.#isAway = false;
  }

  #set(button: string, isDown: boolean): void {
    if (this.down.has(button) === isDown) return;
    if (isDown) this.down.add(button);
    else this.down.delete(button);
    this.#onChange(button, isDown);
  }
}
