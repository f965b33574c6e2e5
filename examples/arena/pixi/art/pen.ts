/** The few strokes that all the art is made of, on a 2D canvas, where a glow is paid for once and not in each frame. */
import { CanvasSource } from "pixi.js";

export const INK = "#120d22";
export const GOLD = "#ffd35c";
export const ICE = "#a5ecff";
export const BLOOD = "#ff4f6d";
export const PAPER = "#f6eedb";

export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly #resolution: number;

  constructor(width: number, height: number, resolution: number) {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: width * resolution,
      height: height * resolution,
    });
    // This keeps the canvas in memory, from which its one upload is quickest.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("the browser has no 2D canvas to draw the arena's art on");
    context.scale(resolution, resolution);
    this.context = Object.assign(context, { lineJoin: "round", lineCap: "round" });
    this.#resolution = resolution;
  }

  /** Fills an SVG path, with an outline unless `edge` is 0. */
  shape(path: string, color: string, edge = 3): void {
    if (edge > 0) this.line(path, INK, edge);
    this.context.fillStyle = color;
    this.context.fill(new Path2D(path));
  }

  line(path: string, color: string, width: number): void {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width });
    this.context.stroke(new Path2D(path));
  }

  glow(x: number, y: number, radius: number, inner: string, outer = `${inner.slice(0, 7)}00`): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, inner);
    gradient.addColorStop(1, outer);
    this.context.fillStyle = gradient;
    this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  /** Draws one half of something, and then its mirror image. */
  mirror(half: (side: 1 | -1) => void): void {
    half(1);
    this.context.scale(-1, 1);
    half(-1);
    this.context.scale(-1, 1);
  }

  toSource(): CanvasSource {
    return new CanvasSource({ resource: this.context.canvas, resolution: this.#resolution, ...this.#size() });
  }

  #size(): { width: number; height: number } {
    const { width, height } = this.context.canvas;
    return { width: width / this.#resolution, height: height / this.#resolution };
  }
}

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
}

export function box(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}Z`;
}
