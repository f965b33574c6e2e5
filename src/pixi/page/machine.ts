/** What a page can learn of the machine, the browser and the window. It is told the recording's. */
// Not through the core's entry points, which await WebAssembly.
import { running } from "../../core/kernel/running.ts";
import { mulberry32, OUTCOMES } from "../../core/math/mulberry32.ts";
import "../host/portable.ts";
import type { Json } from "../../values/internal.ts";
import type { Page } from "./page.ts";
import { afterCall, replaceGetter, replaceMethod, swallow } from "./patches.ts";
import { PORT } from "./protocol.ts";

const NAVIGATOR = [
  ...["userAgent", "appVersion", "platform", "vendor", "product", "productSub", "oscpu", "language", "languages"],
  ...["hardwareConcurrency", "deviceMemory", "maxTouchPoints", "onLine", "cookieEnabled", "doNotTrack", "webdriver"],
];
/** Only Chromium has these, so every page can do without them. */
const HIDDEN = ["userAgentData", "connection"];
const SCREEN = ["width", "height", "availWidth", "availHeight", "colorDepth", "pixelDepth"];

/** The page's time and randomness, through the same `Math`, `Date` and `performance` that an adapted game has. */
export function takeClock(page: Page): void {
  let draws = 0;
  // ticktape-allow module-state: a page has no sim, and a replay of it runs this too
  running.current = { now: () => page.now, random: () => mulberry32(page.start.seed, ++draws) / OUTCOMES };
}

export function takeMachine(page: Page): void {
  // Nothing can watch or replace `location`, so any page may have read it.
  if (page.isRecording || PORT in page.start.setting.answers) page.ask(PORT, () => Number(location.port));
  function answer(name: string, owner: object, keys: string[]): void {
    for (const key of keys) {
      const original = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(owner), key)?.get;
      const get = (): Json | undefined => page.ask(`${name}.${key}`, () => original?.call(owner) ?? null) ?? undefined;
      Object.defineProperty(Object.getPrototypeOf(owner), key, { get, configurable: true, enumerable: true });
    }
  }
  answer("navigator", navigator, NAVIGATOR);
  answer("screen", screen, SCREEN);
  answer("screen.orientation", screen.orientation, ["type", "angle"]);
  for (const key of HIDDEN) Reflect.deleteProperty(Navigator.prototype, key);

  const abilities = [
    [HTMLMediaElement.prototype, "canPlayType"],
    [window.MediaSource ?? {}, "isTypeSupported"],
    [CSS, "supports"],
  ] as [typeof CSS, "supports"][];
  for (const [owner, name] of abilities)
    replaceMethod(owner, name, (original, self, args) =>
      page.ask(`${name} ${args.join(" ")}`, () => Reflect.apply(original, self, args)),
    );
  replaceMethod(window, "matchMedia", (original, _, [query]) => {
    const list = original.call(window, query);
    swallow(list, ["change"]);
    const get = (): boolean =>
      page.ask(`media ${query} at ${innerWidth}x${innerHeight}`, () => original.call(window, query).matches);
    return Object.defineProperty(list, "matches", { get });
  });

  fixWindow();
  seedCrypto(page.start.seed);
}

/** The window is all page, wherever it stands on the screen. */
function fixWindow(): void {
  replaceGetter(window, "outerWidth", () => innerWidth);
  replaceGetter(window, "outerHeight", () => innerHeight);
  for (const key of ["screenX", "screenY", "screenLeft", "screenTop"] as const) replaceGetter(window, key, () => 0);
  replaceGetter(VisualViewport.prototype, "width", () => innerWidth);
  replaceGetter(VisualViewport.prototype, "height", () => innerHeight);
  swallow(screen.orientation, ["change"]);
  if (window.visualViewport) swallow(window.visualViewport, ["resize"]);
}

/** A stream of its own, so that a library which makes ids does not shift `Math.random`. */
function seedCrypto(seed: number): void {
  let draws = 0;
  const nextByte = (): number => mulberry32(~seed >>> 0, ++draws) & 0xff;
  afterCall(Crypto.prototype, "getRandomValues", (array: Uint8Array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(nextByte));
  });
  replaceMethod(Crypto.prototype, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      (digit === "x" ? nextByte() % 16 : 8 + (nextByte() % 4)).toString(16),
    ),
  );
}
