/** The mouse and fingers. A press counts if it lands on the game and not on UI, and may end anywhere. */
import type { Point } from "../../../core/index.ts";
import { outsideDeadZone } from "./dead-zone.ts";
import type { ButtonSink } from "./keyboard.ts";

/** By `MouseEvent.button`: its bit in `buttons`. */
const MOUSE_BITS = [1, 4, 2, 8, 16];
/** In CSS pixels: how far a finger moves for a full deflection. */
const DRAG_RADIUS = 48;
/** In CSS pixels: a finger that has gone further from where it landed is no tap. */
const TAP_RADIUS = 10;

/** A press on one of these, inside the game's element, is for the page. */
const PAGE_CONTROLS =
  "a[href], button, dialog, input, label, select, summary, textarea, [contenteditable], [role=alert], [role=button], [data-ui], .ticktape-overlay";

interface Finger {
  readonly side: "Left" | "Right";
  readonly start: Point;
  at: Point;
  isTap: boolean;
}

/** What the devices need of whatever draws the game. */
export interface Surface {
  readonly element: HTMLElement;
  toWorld(clientX: number, clientY: number): Point;
  /** A press there belongs to the renderer's own controls. */
  isOverUi(clientX: number, clientY: number): boolean;
}

export interface Pointers {
  /** In world units: where the last of these sources to move points now, if any has. */
  position(sources: readonly string[]): Point | undefined;
  /** The value of a source such as `"DragLeftX"`. */
  drag(source: string, deadZone: number): number;
  liftFingers(): void;
  releaseMouse(): void;
}

export function listenToPointers(surface: Surface, sink: ButtonSink, signal: AbortSignal): Pointers {
  const { element } = surface;
  const fingers = new Map<number, Finger>();
  /** Points of the page, not of the world, which a camera moves under them. The latest is last. */
  const places = new Map<string, Point>();
  let mouseButtons = 0;

  function isOnView(event: Event): boolean {
    const path = event.composedPath();
    const depth = path.indexOf(element);
    return depth >= 0 && !path.slice(0, depth).some((node) => node instanceof Element && node.matches(PAGE_CONTROLS));
  }
  const isOnGame = (event: MouseEvent): boolean => isOnView(event) && !surface.isOverUi(event.clientX, event.clientY);
  const fingerOn = (side: string): Finger | undefined =>
    [...fingers.values()].findLast((finger) => side === "" || finger.side === side);

  function place(source: string, at: Point): void {
    places.delete(source);
    places.set(source, at);
  }

  function setMouse(buttons: number): void {
    mouseButtons = buttons;
    for (const [button, bit] of MOUSE_BITS.entries()) sink.set(`Mouse${button}`, (buttons & bit) !== 0);
  }

  function onMouse(event: PointerEvent, at: Point): void {
    if (isOnView(event) || mouseButtons !== 0) place("Mouse", at);
    // A second button goes down in a pointermove.
    const pressed = event.buttons & (MOUSE_BITS[event.button] ?? 0);
    setMouse(event.buttons & (pressed !== 0 && isOnGame(event) ? mouseButtons | pressed : mouseButtons));
  }

  function onTouch(event: PointerEvent, at: Point): void {
    if (event.type === "pointerdown" && isOnGame(event)) {
      const { left, width } = element.getBoundingClientRect();
      fingers.set(event.pointerId, { side: at.x < left + width / 2 ? "Left" : "Right", start: at, at, isTap: true });
    }
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    if (event.type === "pointerup" || event.type === "pointercancel") fingers.delete(event.pointerId);
    else finger.at = at;
    finger.isTap &&= Math.hypot(at.x - finger.start.x, at.y - finger.start.y) <= TAP_RADIUS;
    for (const side of ["", finger.side]) {
      const leader = fingerOn(side);
      if (leader) place(`Touch${side}`, leader.at);
      sink.set(`Touch${side}`, leader !== undefined);
      setDragButtons(side, leader);
      if (event.type === "pointerup" && finger.isTap)
        for (const isDown of [true, false]) sink.set(`Tap${side}`, isDown);
    }
  }

  /** Each direction of a drag is a button too, which is down from halfway. */
  function setDragButtons(side: string, finger: Finger | undefined): void {
    for (const axis of ["x", "y"] as const) {
      const travel = finger ? finger.at[axis] - finger.start[axis] : 0;
      sink.set(`Drag${side}${axis.toUpperCase()}-`, travel <= -DRAG_RADIUS / 2);
      sink.set(`Drag${side}${axis.toUpperCase()}+`, travel >= DRAG_RADIUS / 2);
    }
  }

  function onPointer(event: PointerEvent): void {
    (event.pointerType === "touch" ? onTouch : onMouse)(event, { x: event.clientX, y: event.clientY });
  }
  // Captured, so as to see the UI as it was before its own handlers ran.
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    window.addEventListener(type, onPointer, { signal, capture: true });

  /** The other buttons otherwise scroll, open a menu or leave the page. */
  function keepForGame(event: MouseEvent): void {
    if (event.button > 0 && isOnView(event) && sink.isBound(`Mouse${event.button}`)) event.preventDefault();
  }
  for (const type of ["mousedown", "mouseup", "contextmenu"] as const)
    element.addEventListener(type, keepForGame, { signal });
  // A finger that rests on the game is playing it, not asking for a menu.
  element.addEventListener("contextmenu", (event) => fingers.size > 0 && event.preventDefault(), { signal });

  return {
    position(sources) {
      const at = [...places].findLast(([source]) => sources.includes(source))?.[1];
      const point = at && surface.toWorld(at.x, at.y);
      // A hidden canvas has no size to divide by.
      return point && Number.isFinite(point.x + point.y) ? point : undefined;
    },
    drag(source, deadZone) {
      const finger = fingerOn(source.slice("Drag".length, -1));
      if (!finger) return 0;
      const { at, start } = finger;
      const { x, y } = outsideDeadZone((at.x - start.x) / DRAG_RADIUS, (at.y - start.y) / DRAG_RADIUS, deadZone);
      return source.endsWith("X") ? x : y;
    },
    liftFingers: () => fingers.clear(),
    releaseMouse: () => setMouse(0),
  };
}
