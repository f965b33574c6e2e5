/** The window's size, scrolling, pointer lock and fullscreen. A replay asks the browser for no lock: its inputs say when one came. */
import { ancestryOf, elementOf, fire, inputAt, intercept } from "./copies.ts";
import type { Page } from "./page.ts";
import { replaceGetter, replaceMethod } from "./patches.ts";
import type { PageInput } from "./protocol.ts";

const holders: Record<string, Element | undefined> = {};
const styleOf = getComputedStyle.bind(window);

export function lockedElement(): Element | undefined {
  return holders.pointerlock;
}

/** Their getters are taken before anything answers for them from a recording. */
const [scrollLeftOf, scrollTopOf] = ["scrollLeft", "scrollTop"].map((key) => {
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, key) as { get(): number };
  return (element: Element): number => get.call(element);
});

function scrolls(element: Element): boolean {
  return /auto|scroll/.test(styleOf(element).overflow);
}

/** As a key or the wheel does: it moves the nearest thing that can move. */
export function scrollFrom(target: Element, left: number, top: number): void {
  const isPageFixed = [document.documentElement, document.body].some((root) =>
    /hidden|clip/.test(styleOf(root).overflow),
  );
  for (const element of [...ancestryOf(target).filter(scrolls), isPageFixed ? null : document.scrollingElement]) {
    if (!element) return;
    const [fromLeft, fromTop] = [scrollLeftOf(element), scrollTopOf(element)];
    element.scrollBy({ left, top, behavior: "instant" });
    if (scrollLeftOf(element) !== fromLeft || scrollTopOf(element) !== fromTop) return;
  }
}

export function takeScreen(page: Page): void {
  // No tick runs while a page is hidden.
  replaceGetter(Document.prototype, "hidden", () => false);
  replaceGetter(Document.prototype, "visibilityState", () => "visible");
  takeSize(page);
  takeScrolling(page);
  takeLock(page, "pointerlock", "PointerLock", "pointerLockElement");
  takeLock(page, "fullscreen", "Fullscreen", "fullscreenElement");
}

function takeSize(page: Page): void {
  const { width, height, pixelRatio } = page.start.setting;
  const size = { width, height, pixelRatio };
  const readers = [
    replaceGetter(window, "innerWidth", () => size.width),
    replaceGetter(window, "innerHeight", () => size.height),
    replaceGetter(window, "devicePixelRatio", () => size.pixelRatio),
  ];
  intercept(page, ["resize"], undefined, ({ target }) => target !== window);
  page.sample(() => {
    const [width, height, pixelRatio] = readers.map((read) => read(window));
    const isSame = width === size.width && height === size.height && pixelRatio === size.pixelRatio;
    return isSame || width * height === 0 ? [] : [{ type: "resize", target: "", init: { width, height, pixelRatio } }];
  });
  page.deliver(["resize"], ({ init }) => {
    Object.assign(size, init);
    fire(window, new Event("resize"));
  });
}

function takeScrolling(page: Page): void {
  // A headless browser's bars take no room, and coordinates must mean the same there.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root { scrollbar-width: none }");
  document.adoptedStyleSheets = [sheet];

  const scrolled = new Set<Node>();
  intercept(page, ["scroll"], (_, target) => scrolled.add(target));
  page.sample(() => {
    const inputs = [...scrolled].map((node): PageInput => {
      const element = node instanceof Element ? node : (document.scrollingElement as Element);
      const init = { left: scrollLeftOf(element), top: scrollTopOf(element) };
      return node === document ? { type: "scroll", target: "", init } : inputAt("scroll", element, init);
    });
    scrolled.clear();
    return inputs;
  });
  page.deliver(["scroll"], (input) => {
    const isPage = !input.target && input.init.clientX === undefined;
    const element = isPage ? document.scrollingElement : elementOf(input, scrolls);
    if (!element) return;
    // While a person plays it is there already, and may be gliding on.
    if (!page.isRecording) element.scrollTo({ ...input.init, behavior: "instant" });
    fire(isPage ? document : element, new Event("scroll", { bubbles: isPage }));
  });
}

function takeLock(page: Page, kind: "pointerlock" | "fullscreen", name: string, key: keyof Document): void {
  let asker: Element | undefined;
  const waiting: (() => void)[] = [];
  function ask(original: () => unknown, self: object, args: never[]): Promise<void> {
    if (self instanceof Element) asker = self;
    // A refusal comes as an event too, and this promise then waits on.
    if (page.isRecording) Promise.resolve(Reflect.apply(original, self, args)).catch(() => {});
    return new Promise((resolve) => waiting.push(resolve));
  }
  replaceMethod(Element.prototype, `request${name}` as "requestFullscreen", ask);
  replaceMethod(Document.prototype, `exit${name}` as "exitFullscreen", ask);
  const trueHolder = replaceGetter(Document.prototype, key, () => holders[kind] ?? null);

  const types = [`${kind}change`, `${kind}error`] as const;
  intercept(page, types, ({ type }) =>
    page.give({ type: type as (typeof types)[number], target: "", init: { isOn: trueHolder(document) !== null } }),
  );
  page.deliver(types, ({ type, init }) => {
    if (type === types[0]) {
      holders[kind] = init.isOn ? asker : undefined;
      for (const resolve of waiting.splice(0)) resolve();
    }
    fire(kind === "fullscreen" && asker?.isConnected ? asker : document, new Event(type, { bubbles: true }));
  });
}
