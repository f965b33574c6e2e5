/** Pictures for an agent. None waits for an animation frame, which a hidden tab never gets. */
import type { Point } from "../../../src/core/index.ts";
import type { Session } from "../../../src/pixi/draw/index.ts";
import type { Capture } from "../bridge/messages.ts";

const MAX_SIDE_PIXELS = 1024;
const MAX_BASE64_LENGTH = 1_000_000;

export function drawNow({ picture }: Session): void {
  picture.draw({ alpha: 1, delta: 0 });
}

export function viewOf({ picture }: Session): Capture["view"] {
  const { left, top, right, bottom } = picture.app.canvas.getBoundingClientRect();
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
  const { canvas } = session.picture.app;
  const copy = document.createElement("canvas");
  for (let scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(canvas.width, canvas.height)); ; scale *= 0.75) {
    [copy.width, copy.height] = [canvas.width, canvas.height].map((side) => Math.max(1, Math.round(side * scale)));
    copy.getContext("2d")?.drawImage(canvas, 0, 0, copy.width, copy.height);
    const [, png] = copy.toDataURL("image/png").split(",");
    if (png.length <= MAX_BASE64_LENGTH) return { png, view: viewOf(session) };
  }
}
