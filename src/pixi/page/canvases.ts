/** A canvas's size, its kind of context, and the ways to read it whole. */

import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { beforeCall, replaceMethod, replaceSetter } from "./patches.ts";
import { type Canvas, Surface, surfaces } from "./surfaces.ts";

const KINDS = ["2d", "webgl", "webgl2", "bitmaprenderer"];

export function takeCanvases(page: Page): void {
  const kinds = new WeakMap<Canvas, string>();

  /** Libraries fall back to another kind in silence, and every draw would then differ for no reason that shows. */
  function contextOf(kind: string, make: () => object | null): object | null {
    let context: object | null | undefined;
    const hasKind = page.ask(`context ${kind}`, () => {
      context = make();
      return context !== null;
    });
    if (!hasKind) return null;
    context ??= make();
    if (!context)
      page.refuse(
        `the page was recorded with a "${kind}" context, and this browser gives none. Install a driver for it (on Debian or Ubuntu: apt install libegl1 libgl1-mesa-dri), or use another browser`,
      );
    return context;
  }

  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas] as (typeof HTMLCanvasElement)[]) {
    replaceMethod(prototype, "getContext", (original, canvas, [name, options]: unknown[]) => {
      const kind = String(name).replace("experimental-", "");
      // A replay draws in software, which is such a caveat.
      const given = options && !page.isRecording ? { ...options, failIfMajorPerformanceCaveat: false } : options;
      const make = (): object | null => Reflect.apply(original, canvas, [name, given]);
      const surface = Surface.of(page, canvas);
      if (!surface || kinds.has(canvas) || !KINDS.includes(kind)) return make();
      const context = contextOf(kind, make);
      if (!context) return null;
      kinds.set(canvas, kind);
      surfaces.set(context, surface);
      surface.isWiped = kind.startsWith("webgl") && !(options as WebGLContextAttributes)?.preserveDrawingBuffer;
      // A page that draws only when something changes may still show a frame that was skipped.
      if (surface.isWiped && page.start.shownTick)
        page.on("look", () => {
          if (page.tick === page.start.shownTick && (canvas as Element).isConnected) surface.needsFrame();
        });
      // Libraries lose the context of a trial canvas on purpose.
      native.listen(canvas, "webglcontextlost", () => {
        if (canvas instanceof Element && canvas.isConnected) page.noteUncontrolled("a lost WebGL context");
      });
      surface.note("getContext", [kind, canvas.width, canvas.height]);
      return context;
    });
    for (const side of ["width", "height"] as const)
      replaceSetter(prototype, side, (canvas, _, original) => {
        original();
        if (kinds.get(canvas) === "2d") surfaces.get(canvas)?.forget();
        surfaces.get(canvas)?.note(`${side} =`, [canvas[side]]);
      });
    for (const name of ["toBlob", "convertToBlob", "captureStream"])
      beforeCall(prototype, name as "toBlob", (canvas) => surfaces.get(canvas)?.readsUnrecorded(name));
  }

  replaceMethod(HTMLCanvasElement.prototype, "toDataURL", (original, canvas, args) => {
    const read = (): string => Reflect.apply(original, canvas, args);
    return surfaces.get(canvas)?.readText("toDataURL", args, read) ?? read();
  });
  // A bitmap may be read later, or elsewhere.
  beforeCall(OffscreenCanvas.prototype, "transferToImageBitmap", (canvas) => surfaces.get(canvas)?.needsPixels());
  beforeCall(window, "createImageBitmap", (_, [image]) => surfaces.get(image)?.needsPixels());
  beforeCall(ImageBitmapRenderingContext.prototype, "transferFromImageBitmap", (context, args) =>
    surfaces.get(context)?.note("transferFromImageBitmap", args),
  );
}
