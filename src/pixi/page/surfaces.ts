/**
 * What each canvas holds, whatever draws on it. A replay that nobody looks at skips rasterising, and the canvas then lacks
 * pixels. A small readback needs none, since the recording has its answer. For any other, the run is made again with paint.
 */
import { hashOf, mix, nameOf } from "./digest.ts";
import { isOurs } from "./dom-state.ts";
import type { Page } from "./page.ts";

/** The most that a readback may have, and the most that it may add to the file, in bytes. */
const [MAX_READ, MAX_KEPT] = [1 << 20, 16 << 10];
/** Sprites and texts are drawn once, and often read. So only a canvas that is drawn on in more ticks than this is skipped. */
const PAINTED_TICKS = 3;
/** Frames are painted from this many ticks before a picture, since not every game draws in each. */
const LEAD_TICKS = 4;

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** By a canvas, and by its context. */
export const surfaces = new WeakMap<object, Surface>();

let latest: Surface | undefined;

export class Surface {
  readonly canvas: Canvas;
  /** Whether the browser wipes it after each frame, as it does with WebGL unless told not to. */
  isWiped = false;
  /** Whether WebGL draws into a texture now. */
  isRedirected = false;
  readonly #page: Page;
  #history = 0;
  #lacksPixels = false;
  #lacksFrame = false;
  #tick = -1;
  #ticks = 0;

  private constructor(page: Page, canvas: Canvas) {
    this.#page = page;
    this.canvas = canvas;
  }

  /** One of the tools' own canvases has none. */
  static of(page: Page, canvas: Canvas): Surface | undefined {
    if (!surfaces.has(canvas) && !(canvas instanceof Element && isOurs(canvas)))
      surfaces.set(canvas, new Surface(page, canvas));
    return surfaces.get(canvas);
  }

  note(name: string, args: ArrayLike<unknown>): void {
    const page = this.#page;
    if (latest !== this || this.#tick !== page.tick) page.note("draws", "on", [this.canvas]);
    if (this.#tick !== page.tick) this.#ticks++;
    latest = this;
    this.#tick = page.tick;
    this.#history = mix(this.#history, page.note("draws", name, args));
  }

  /** Says that an image, which may be another canvas, goes into this one. */
  take(image: unknown): void {
    const source = surfaces.get(image as object);
    if (!source) return;
    source.needsFrame();
    this.#history = mix(this.#history, source.#history);
    this.#lacksPixels ||= source.#lacksPixels;
  }

  /** Whether the caller should leave out the draw that it is about to make. A costly one is left out from the first tick. */
  skips(isCostly = false): boolean {
    if (this.#page.start.paints) return this.#skipsFrame();
    if (!isCostly && this.#ticks <= PAINTED_TICKS) return false;
    this.#lacksPixels = true;
    return true;
  }

  /** A frame that is wiped before the picture leaves no trace in it, and drawing in software can take a second a frame. */
  #skipsFrame(): boolean {
    if (!this.isWiped || this.isRedirected) return false;
    this.#lacksFrame = this.#page.tick < (this.#page.start.shownTick ?? 0) - LEAD_TICKS;
    return this.#lacksFrame;
  }

  needsFrame(): void {
    if (this.#lacksFrame) this.#page.askForPaint();
  }

  /** After a change of size, which empties a 2D canvas. */
  forget(): void {
    this.#lacksPixels = false;
    this.#ticks = 0;
    this.#history = mix(mix(0, this.canvas.width), this.canvas.height);
  }

  needsPixels(): void {
    if (this.#lacksPixels || this.#lacksFrame) this.#page.askForPaint();
  }

  /** For a readback that the file cannot hold. */
  readsUnrecorded(name: string): void {
    this.needsPixels();
    this.#page.noteUncontrolled(`pixels read back by ${name}`);
  }

  /** `read` gives this machine's answer, or null if that is too large to keep. */
  readText(name: string, args: unknown[], read: () => string | null): string | null {
    const answer = this.#page.ask(`${name} of ${nameOf(this.canvas)} ${hashOf(this.#history, args)}`, () => {
      this.needsPixels();
      const text = read();
      return text !== null && text.length <= MAX_KEPT ? text : null;
    });
    if (answer === null) this.readsUnrecorded(name);
    return answer;
  }

  /** `bytes` has what this machine read, and is given what the recording's did. */
  readBytes(name: string, args: unknown[], bytes: Uint8Array | Uint8ClampedArray): void {
    if (bytes.length > MAX_READ) return void this.readsUnrecorded(name);
    const packed = this.readText(name, args, () => pack(bytes));
    if (packed !== null) unpack(packed, bytes);
  }
}

/** Runs of equal pixels, each as a count and four bytes, in base64. */
function pack(bytes: Uint8Array | Uint8ClampedArray): string | null {
  const runs: number[] = [];
  for (let at = 0; at < bytes.length && runs.length <= MAX_KEPT; at += 4) {
    const pixel = [0, 1, 2, 3].map((part) => bytes[at + part] ?? 0);
    const count = runs.length - 5;
    if (runs[count] < 255 && pixel.every((part, index) => part === runs[count + 1 + index])) runs[count]++;
    else runs.push(1, ...pixel);
  }
  return runs.length > MAX_KEPT ? null : btoa(String.fromCharCode(...runs));
}

function unpack(packed: string, bytes: Uint8Array | Uint8ClampedArray): void {
  const runs = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  for (let run = 0, at = 0; run < runs.length; run += 5)
    for (let part = 0; part < 4 * runs[run]; part++) bytes[at++] = runs[run + 1 + (part % 4)];
}
