/** Notes what is drawn on a 2D canvas, and answers for its fonts and its pixels. */

import { askNow } from "./changing-answers.ts";
import { hashOf } from "./digest.ts";
import type { Page } from "./page.ts";
import {
  afterCall,
  afterNew,
  type Method,
  replaceCalls,
  replaceGetter,
  replaceMethod,
  replaceSetter,
} from "./patches.ts";
import { surfaces } from "./surfaces.ts";

/** Questions, and what a page sets only in the browsers that have it. */
const UNNOTED = /^(get|is|measureText|createImageData|moz|webkit|imageSmoothingQuality|lang )/;
const PAINTS = /^(fill|stroke|(fill|stroke|clear)Rect|(fill|stroke)Text|drawImage)$/;
const METRICS = Object.keys(TextMetrics.prototype);

export function takeCanvas2d(page: Page): void {
  for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const prototype = kind.prototype as CanvasRenderingContext2D;
    takeFonts(page, prototype);
    replaceCalls(prototype, (name, original) => (UNNOTED.test(name) ? undefined : noting(name, original)));
    afterCall(prototype, "getImageData", ({ data }: ImageData, context, args) =>
      surfaces.get(context)?.readBytes("getImageData", args, data),
    );
  }

  for (const { prototype } of [Path2D, CanvasGradient, CanvasPattern])
    replaceCalls(
      prototype,
      (name, original) =>
        function (...args) {
          page.note("draws", name, [this, ...args]);
          return original.apply(this, args);
        },
    );
  afterNew("Path2D", (path, args) => page.note("draws", "new", [path, ...args]));
}

function noting(name: string, original: Method): Method {
  const paints = PAINTS.test(name);
  const takesImage = name === "drawImage" || name === "createPattern";
  return function (...args) {
    const surface = surfaces.get(this as object);
    surface?.note(name, args);
    if (takesImage) surface?.take(args[0]);
    // A call that may throw is always made, so that it throws in every run.
    const isSound = paints && args.length >= original.length && (!takesImage || isDrawable(args[0]));
    return isSound && surface?.skips() ? undefined : original.apply(this, args);
  };
}

function isDrawable(image: unknown): boolean {
  if (image instanceof HTMLImageElement) return image.naturalWidth > 0;
  const isSized =
    image instanceof HTMLCanvasElement || image instanceof OffscreenCanvas || image instanceof ImageBitmap;
  return isSized && image.width > 0 && image.height > 0;
}

function takeFonts(page: Page, prototype: CanvasRenderingContext2D): void {
  const spell = Object.getOwnPropertyDescriptor(prototype, "font")?.get as () => string;
  /** Browsers spell a font differently, so it goes by what the page wrote. */
  const written = new Map<string, string>();
  const fontOf = (context: object): string => written.get(spell.call(context)) ?? spell.call(context);
  replaceSetter(prototype, "font", (context, font, original) => {
    const before = spell.call(context);
    original();
    if (spell.call(context) !== before) written.set(spell.call(context), String(font));
  });
  replaceGetter(prototype, "font", (context, original) =>
    surfaces.has(context) ? page.ask(`font ${fontOf(context)}`, original) : original(),
  );

  replaceMethod(prototype, "measureText", (original, context, args) => {
    const metrics: TextMetrics = Reflect.apply(original, context, args);
    if (!surfaces.has(context)) return metrics;
    // Safari has no spacing.
    const styles = ["textAlign", "textBaseline", "letterSpacing", "wordSpacing"].map((key) =>
      Reflect.get(context, key),
    );
    const question = `${fontOf(context)} ${hashOf(String(args[0]), ...styles)}`;
    const answers = Object.create(TextMetrics.prototype);
    // Only what the page reads goes into the file. It changes when a font has loaded.
    for (const key of METRICS) {
      const get = (): number => askNow(page, `text ${key} ${question}`, () => Reflect.get(metrics, key));
      Object.defineProperty(answers, key, { get, enumerable: true });
    }
    return answers;
  });
}
