/** Where elements are, how large, and in what style. That depends on the browser and its fonts, so the recording answers. */
import type { Json } from "../../values/internal.ts";
import { askNow } from "./changing-answers.ts";
import { hashOf, withoutOrigin } from "./digest.ts";
import { attributesOf, isOurs, isShown } from "./dom-state.ts";
import type { Page } from "./page.ts";
import { replaceGetter, replaceMethod } from "./patches.ts";

const SIZES = [
  ...["offsetLeft", "offsetTop", "offsetWidth", "offsetHeight"],
  ...["clientLeft", "clientTop", "clientWidth", "clientHeight", "scrollWidth", "scrollHeight"],
];

type Box = [x: number, y: number, width: number, height: number];

export function takeLayout(page: Page): void {
  function ask<T extends Json>(what: string, element: Element | null, askMachine: () => T): T {
    if (!element || isOurs(element)) return askMachine();
    return askNow(
      page,
      `${what} of ${element.localName} ${hashOf(innerWidth, innerHeight, madeOf(element))}`,
      askMachine,
    );
  }
  const boxOf = ({ x, y, width, height }: DOMRect): Box => [x, y, width, height];
  const rectOf = (box: Box): DOMRect => new DOMRect(...box);

  for (const { prototype } of [Element, HTMLElement])
    for (const key of SIZES)
      replaceGetter(prototype, key as "clientWidth", (element, original) => ask(key, element, original));
  for (const key of ["width", "height"] as const)
    replaceGetter(HTMLImageElement.prototype, key, (image, original) =>
      image.isConnected ? ask(key, image, original) : original(),
    );

  for (const prototype of [Element.prototype, Range.prototype, SVGGraphicsElement.prototype] as Element[]) {
    for (const name of ["getBoundingClientRect", "getBBox"] as "getBoundingClientRect"[])
      if (Object.hasOwn(prototype, name))
        replaceMethod(prototype, name, (original, self) =>
          rectOf(ask(...subjectOf("rectangle", name, self), () => boxOf(original.call(self)))),
        );
    if (Object.hasOwn(prototype, "getClientRects"))
      replaceMethod(prototype, "getClientRects", (original, self) => {
        const rects = ask(...subjectOf("rectangles", "", self), () => Array.from(original.call(self), boxOf)).map(
          rectOf,
        );
        return Object.assign(rects, { item: (index: number) => rects[index] ?? null });
      });
  }

  replaceMethod(window, "getComputedStyle", (original, _, [element, pseudo]) => {
    const style = original.call(window, element, pseudo);
    const read = (key: string, askMachine: () => string): string =>
      ask(`style ${key}${pseudo ?? ""}`, element, () => withoutOrigin(askMachine()));
    return new Proxy(style, {
      get(_, key) {
        if (key === "getPropertyValue") return (name: string) => read(name, () => style.getPropertyValue(name));
        // To read a property's value would lay the page out.
        const member = typeof key === "string" && Object.getOwnPropertyDescriptor(CSSStyleDeclaration.prototype, key);
        if (typeof key === "string" && !member && key in style && !(key in Object.prototype))
          return read(key, () => Reflect.get(style, key));
        const value = Reflect.get(style, key);
        return typeof value === "function" && key !== "constructor" ? value.bind(style) : value;
      },
    });
  });
}

function subjectOf(what: string, method: string, self: Element | Range): [string, Element | null] {
  if (self instanceof Element) return [method === "getBBox" ? "box" : what, self];
  const node = self.commonAncestorContainer;
  return [`${what} ${self.startOffset}-${self.endOffset}`, node instanceof Element ? node : node.parentElement];
}

/** Which element it is, and what the page has made of it and of those that hold it. */
function madeOf(element: Element): string[] {
  const parts = [element.childElementCount === 0 ? (element.textContent ?? "") : ""];
  for (let at: Element | null = element; at; at = at.parentElement) {
    let place = 0;
    // A button of ours, or a script that a server adds, must not move it.
    for (let before = at.id ? null : at.previousElementSibling; before; before = before.previousElementSibling)
      if (isShown(before)) place++;
    parts.push(`${at.localName} ${place} ${[...attributesOf(at)]}`);
  }
  return parts;
}
