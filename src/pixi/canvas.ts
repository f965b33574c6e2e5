/** A Pixi application whose canvas fits its element and stays sharp, while its coordinates stay world units. */
// Pixi otherwise generates code, which a content security policy without unsafe-eval refuses.
import "pixi.js/unsafe-eval";
import { Application } from "pixi.js";
import type { RendererDefinition } from "./renderer.ts";

export interface Canvas {
  readonly app: Application;
  /** The box around the canvas, in which panels can be laid over it. */
  readonly box: HTMLElement;
  destroy(): void;
}

export async function createCanvas(
  element: HTMLElement,
  { width, height, background = 0 }: Omit<RendererDefinition, "setup" | "bindings">,
): Promise<Canvas> {
  const app = new Application();
  await app.init({ width, height, background, antialias: true, autoStart: false, preference: "webgl" });
  const box = document.createElement("div");
  // In an element with a height of its own the box fills it. In one without, the ratio gives it a height.
  Object.assign(box.style, {
    position: "relative",
    width: "100%",
    height: "100%",
    maxHeight: "100vh",
    aspectRatio: `${width} / ${height}`,
    overflow: "hidden",
  });
  Object.assign(app.canvas.style, { position: "absolute", inset: "0", margin: "auto", touchAction: "none" });
  box.append(app.canvas);
  element.append(box);

  function resize(): void {
    const scale = Math.min(box.clientWidth / width, box.clientHeight / height);
    if (scale === 0) return;
    app.renderer.resize(width, height, scale * devicePixelRatio);
    Object.assign(app.canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    app.render();
  }
  const sizes = new ResizeObserver(resize);
  sizes.observe(box);
  resize();

  return {
    app,
    box,
    destroy() {
      sizes.disconnect();
      app.destroy({ removeView: true }, { children: true });
      box.remove();
    },
  };
}
