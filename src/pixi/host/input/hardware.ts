/** What is physically down or deflected, and each change since the last tick. Out of focus, everything is at rest. */
import type { Point } from "../../../core/index.ts";
import { outsideDeadZone } from "./dead-zone.ts";
import { Gamepads } from "./gamepads.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToPointers, type Pointers, type Surface } from "./pointers.ts";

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
  readonly #gamepads = new Gamepads();
  /** By player, as of the last poll. */
  #pads = new Map<number, Gamepad>();
  #isAway = false;

  constructor(deadZone: number, onChange: (button: string, isDown: boolean) => void) {
    this.#deadZone = deadZone;
    this.#onChange = onChange;
  }

  listen(surface: Surface, signal: AbortSignal): void {
    const sink = { set: this.#set.bind(this), isBound: (source: string) => this.bound.has(source) };
    const releaseKeys = listenToKeyboard(sink, signal);
    const pointers = listenToPointers(surface, sink, signal);
    this.#pointers = pointers;
    // Fingers stay: a long press asks for a menu too, and a touch that the browser takes is cancelled.
    listenForInterruptions(() => {
      releaseKeys();
      pointers.releaseMouse();
    }, signal);
    this.#isAway = false;
    window.addEventListener("blur", () => this.leave(), { signal });
    window.addEventListener("focus", () => this.#return(), { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.leave() : this.#return()), { signal });
  }

  /** The releases that happen elsewhere will never be reported. */
  leave(): void {
    this.#isAway = true;
    this.#pointers?.liftFingers();
    this.#pointers?.releaseMouse();
    for (const button of this.down) this.#set(button, false);
  }

  /** Gamepads have no events for buttons and sticks. One that is gone reads as at rest. */
  pollGamepads(players: readonly number[]): void {
    const before = this.#pads;
    this.#pads = this.#isAway ? new Map() : this.#gamepads.read(players);
    for (const player of new Set([...before.keys(), ...this.#pads.keys()])) {
      const buttons = this.#pads.get(player)?.buttons;
      for (let button = 0; button < PAD_BUTTONS; button++)
        this.#set(buttonId(`Pad${button}`, player), buttons?.[button]?.pressed === true);
    }
  }

  /** The value of a stick or a drag. */
  analog(source: string, player: number): number {
    if (source.startsWith("Drag")) return this.#pointers?.drag(source, this.#deadZone) ?? 0;
    const index = Number(source.at(-1));
    const [x = 0, y = 0] = this.#pads.get(player)?.axes.slice(index - (index % 2)) ?? [];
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

/** The elements that open a list or a picker of the browser's own. */
const PICKERS = "select, input:is([type=color], [type=file], [type^=date], [type=time], [type=month], [type=week])";

/** Tells when the browser takes the keyboard and the mouse for itself: it then reports no release, and no blur either. */
function listenForInterruptions(onInterrupt: () => void, signal: AbortSignal): void {
  /** Only when every listener has run is it known whether the page has cancelled the menu or the drag. */
  function unlessCancelled(event: Event): void {
    setTimeout(() => event.defaultPrevented || signal.aborted || onInterrupt());
  }
  function onPress(event: Event): void {
    if (event.composedPath().some((node) => node instanceof Element && node.matches(PICKERS))) onInterrupt();
  }
  for (const type of ["contextmenu", "dragstart"])
    window.addEventListener(type, unlessCancelled, { signal, capture: true });
  window.addEventListener("mousedown", onPress, { signal, capture: true });
}
