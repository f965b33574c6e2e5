/** Pictures for an agent. None waits for an animation frame, which a hidden tab never gets. */
import type { Point } from "../../../../src/core/index.ts";
import type { Session } from "../../../../src/pixi/host/index.ts";

export interface Capture {
  /** In base64. */
  readonly png: string;
  /** The points of the world at the picture's corners. A corner that shows none, such as sky, is null. */
  readonly view: { readonly topLeft: Point | null; readonly bottomRight: Point | null };
}

/** A page can copy its canvases. The rest takes a screenshot, by whoever runs the browser. */
export interface PageCapture extends Pick<Capture, "view"> {
  /** Of the canvases, if there are any. */
  readonly png?: string;
  /** Where the game is in the document, in CSS pixels, if it has more than canvases. */
  readonly area?: Point & { readonly width: number; readonly height: number };
}

export const MAX_CAPTURE_SIDE_PIXELS = 1024;
export const MAX_CAPTURE_BASE64_LENGTH = 1_000_000;

export function drawNow({ picture }: Session): void {
  picture.draw({ alpha: 1, delta: 0 });
}

export function viewOf({ picture }: Session): Capture["view"] {
  const { left, top, right, bottom } = picture.element.getBoundingClientRect();
  const corner = (clientX: number, clientY: number): Point | null => {
    const { x, y } = picture.toWorld(clientX, clientY);
    return Number.isFinite(x + y) ? { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 } : null;
  };
  return { topLeft: corner(left, top), bottomRight: corner(right, bottom) };
}

export function capture(session: Session): PageCapture {
  // WebGL keeps a frame only until the task that drew it ends.
  drawNow(session);
  const { element } = session.picture;
  const box = element.getBoundingClientRect();
  const canvases = element instanceof HTMLCanvasElement ? [element] : [...element.querySelectorAll("canvas")];
  const isAllCanvas = canvases.length > 0 && !element.querySelector(":not(canvas)");
  return {
    view: viewOf(session),
    png: canvases.length > 0 ? copyCanvases(canvases, box) : undefined,
    area: isAllCanvas ? undefined : { x: box.x + scrollX, y: box.y + scrollY, width: box.width, height: box.height },
  };
}

/** A picture too noisy to compress is made smaller until it fits. */
function copyCanvases(canvases: readonly HTMLCanvasElement[], view: DOMRect): string {
  const copy = document.createElement("canvas");
  for (
    let scale = Math.min(devicePixelRatio, MAX_CAPTURE_SIDE_PIXELS / Math.max(view.width, view.height));
    ;
    scale *= 0.75
  ) {
    [copy.width, copy.height] = [view.width, view.height].map((side) => Math.max(1, Math.round(side * scale)));
    for (const canvas of canvases) {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const [x, y] = [left - view.left, top - view.top];
      if (width > 0) copy.getContext("2d")?.drawImage(canvas, x * scale, y * scale, width * scale, height * scale);
    }
    const [, png] = copy.toDataURL("image/png").split(",");
    if (png.length <= MAX_CAPTURE_BASE64_LENGTH) return png;
  }
}
