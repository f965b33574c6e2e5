/** A Pixi application whose canvas fits its element and stays sharp, while its coordinates stay world units. */
// Pixi otherwise generates code, which a content security policy without unsafe-eval refuses.
import "pixi.js/unsafe-eval";
import { Application, loadTextures } from "pixi.js";
import type { RendererDefinition } from "./renderer.ts";

// Pixi otherwise decodes images in a worker made from a blob, and waits for ever if the policy refuses one. This is set
// on import, since a page may load images before it mounts. The page of a game with no renderer has an empty Pixi.
if (loadTextures?.config) loadTextures.config.preferWorkers = false;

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

  let pixelRatio = devicePixelRatio;
  function resize(): void {
    pixelRatio = devicePixelRatio;
    const scale = Math.min(box.clientWidth / width, box.clientHeight / height);
    if (scale === 0) return;
    app.renderer.resize(width, height, scale * pixelRatio);
    Object.assign(app.canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    app.render();
  }
  const sizes = new ResizeObserver(resize);
  sizes.observe(box);
  resize();

  /** A move to another display changes the ratio and no size. Under device emulation, no media query tells of it. */
  function followPixelRatio(): void {
    request = requestAnimationFrame(followPixelRatio);
    if (pixelRatio !== devicePixelRatio) resize();
  }
  let request = requestAnimationFrame(followPixelRatio);

  return {
    app,
    box,
    destroy() {
      sizes.disconnect();
      cancelAnimationFrame(request);
      app.destroy({ removeView: true }, { children: true });
      box.remove();
    },
  };
}
