/** Pictures for an agent. None waits for an animation frame, which a hidden tab never gets. */
import type { Point } from "../../../src/core/index.ts";
import { fail } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import type { Capture } from "../bridge/messages.ts";

const MAX_SIDE_PIXELS = 1024;
const MAX_BASE64_LENGTH = 1_000_000;

export function drawNow({ picture }: Session): void {
  picture.draw({ alpha: 1, delta: 0 });
}

export function viewOf({ picture }: Session): Capture["view"] {
  const { left, top, right, bottom } = picture.element.getBoundingClientRect();
  const corner = (clientX: number, clientY: number): Point => {
    const { x, y } = picture.toWorld(clientX, clientY);
    return { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 };
  };
  return { topLeft: corner(left, top), bottomRight: corner(right, bottom) };
}

/** A picture too noisy to compress is made smaller until it fits. */
export function capture(session: Session): Capture {
  // WebGL keeps a frame only until the task that drew it ends.
  drawNow(session);
  const { element } = session.picture;
  const canvases = element instanceof HTMLCanvasElement ? [element] : [...element.querySelectorAll("canvas")];
  if (canvases.length === 0)
    fail("bad-call", "the game is not drawn on a canvas, so its page cannot take a picture of it");
  const view = element.getBoundingClientRect();
  const copy = document.createElement("canvas");
  for (let scale = Math.min(devicePixelRatio, MAX_SIDE_PIXELS / Math.max(view.width, view.height)); ; scale *= 0.75) {
    [copy.width, copy.height] = [view.width, view.height].map((side) => Math.max(1, Math.round(side * scale)));
    for (const canvas of canvases) {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const [x, y] = [left - view.left, top - view.top];
      if (width > 0) copy.getContext("2d")?.drawImage(canvas, x * scale, y * scale, width * scale, height * scale);
    }
    const [, png] = copy.toDataURL("image/png").split(",");
    if (png.length <= MAX_BASE64_LENGTH) return { png, view: viewOf(session) };
  }
}
