/** Works the mouse for an agent. It sends what a browser sends, so any renderer and the bindings take it as a person's. */

import type { Point } from "../../../../src/core/index.ts";
import type { Session } from "../../../../src/pixi/host/index.ts";
import { fail } from "../../../../src/values/internal.ts";
import { drawNow, viewOf } from "./capture.ts";

/** Runs `ticksPerPoint` ticks at each point with the button down, and one more, in which the game sees it let go. */
export function point(session: Session, path: readonly Point[], ticksPerPoint: number): void {
  const { picture, driver } = session;
  const { element } = picture;
  let client: Point;

  /** Returns the element under the pointer. Phaser, for one, listens to mouse events and not to pointer events. */
  function send(kind: "move" | "down" | "up", buttons: number): Element {
    const target = elementAt(element, client);
    const mouse = mouseAt(client, buttons);
    target.dispatchEvent(new PointerEvent(`pointer${kind}`, { ...mouse, button: kind === "move" ? -1 : 0 }));
    target.dispatchEvent(new MouseEvent(`mouse${kind}`, mouse));
    return target;
  }

  function run(ticks: number): void {
    for (let count = 0; count < ticks; count++) driver.stepOnce();
    // Hit tests and the camera go by what was last drawn, and a hidden tab draws nothing by itself.
    drawNow(session);
  }

  const wasPaused = driver.paused;
  drawNow(session);
  client = locate(session, path[0], true);
  send("move", 0);
  const pressed = send("down", 1);
  try {
    run(ticksPerPoint);
    for (const at of path.slice(1)) {
      client = locate(session, at, false);
      send("move", 1);
      run(ticksPerPoint);
    }
  } finally {
    const released = send("up", 0);
    let clicked: Element | null = pressed;
    while (clicked && !clicked.contains(released)) clicked = clicked.parentElement;
    if (!clicked?.closest(":disabled")) clicked?.dispatchEvent(new PointerEvent("click", mouseAt(client, 0)));
  }
  run(1);
  if (!wasPaused) driver.resume();
}

function mouseAt({ x: clientX, y: clientY }: Point, buttons: number): PointerEventInit {
  const travel = { view: window, bubbles: true, cancelable: true, composed: true };
  return { ...travel, pointerId: 1, pointerType: "mouse", isPrimary: true, buttons, clientX, clientY };
}

/** Panels that lie over the game are passed through. A point that is scrolled out of the window hits nothing. */
function elementAt(element: HTMLElement, { x, y }: Point): Element {
  const hit = document.elementsFromPoint(x, y).find((found) => element.contains(found));
  return hit ?? [...element.querySelectorAll("canvas")].at(-1) ?? element;
}

/** A press must be in the view. A drag may leave it, as far as the page has a place for the point. */
function locate(session: Session, at: Point, isPress: boolean): Point {
  const { picture } = session;
  const { left, top, right, bottom } = picture.element.getBoundingClientRect();
  const { x, y } = picture.toClient(at.x, at.y);
  if (isPress ? x >= left && x <= right && y >= top && y <= bottom : Number.isFinite(x + y)) return { x, y };
  const shown = (place: Point | null): string =>
    place ? `(${Math.round(place.x)}, ${Math.round(place.y)})` : "the horizon";
  const { topLeft, bottomRight } = viewOf(session);
  return fail("bad-value", `${shown(at)} is outside the view, which shows ${shown(topLeft)} to ${shown(bottomRight)}`);
}
