/** Works the mouse for an agent. Its events enter at the canvas, so Pixi and the bindings take them as a person's. */

import type { Point } from "../../../src/core/index.ts";
import { fail } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import { drawNow, viewOf } from "./capture.ts";

/** Runs `ticksPerPoint` ticks at each point with the button down, and one more, in which the game sees it let go. */
export function point(session: Session, path: readonly Point[], ticksPerPoint: number): void {
  const { picture, driver } = session;
  const { element } = picture;
  const canvas = [...element.querySelectorAll("canvas")].at(-1) ?? element;

  function send(type: string, at: Point, { button = -1, buttons = 0 } = {}): void {
    const { x: clientX, y: clientY } = picture.toClient(at.x, at.y);
    const mouse = { pointerId: 1, pointerType: "mouse", isPrimary: true, button, buttons, clientX, clientY };
    canvas.dispatchEvent(new PointerEvent(type, { ...mouse, bubbles: true, cancelable: true, composed: true }));
  }

  function run(ticks: number): void {
    for (let count = 0; count < ticks; count++) driver.stepOnce();
    // Hit tests and the camera go by what was last drawn, and a hidden tab draws nothing by itself.
    drawNow(session);
  }

  const wasPaused = driver.paused;
  let at = path[0];
  drawNow(session);
  expectInView(session, at);
  send("pointermove", at);
  send("pointerdown", at, { button: 0, buttons: 1 });
  try {
    run(ticksPerPoint);
    for (at of path.slice(1)) {
      send("pointermove", at, { buttons: 1 });
      run(ticksPerPoint);
    }
  } finally {
    send("pointerup", at, { button: 0 });
  }
  run(1);
  if (!wasPaused) driver.resume();
}

function expectInView(session: Session, at: Point): void {
  const { picture } = session;
  const { left, top, right, bottom } = picture.element.getBoundingClientRect();
  const { x, y } = picture.toClient(at.x, at.y);
  if (x >= left && x <= right && y >= top && y <= bottom) return;
  const shown = (place: Point): string => `(${Math.round(place.x)}, ${Math.round(place.y)})`;
  const { topLeft, bottomRight } = viewOf(session);
  fail("bad-value", `${shown(at)} is outside the view, which shows ${shown(topLeft)} to ${shown(bottomRight)}`);
}
