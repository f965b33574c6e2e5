/**
 * What the page has made of an element, in words that are the same in every browser. Browsers spell a style differently, so
 * it is taken as the page wrote it. Nothing here gives the value of a password field.
 */

import { withoutOrigin } from "./digest.ts";
import { isSecret } from "./fields.ts";
import { beforeCall, replaceCalls, replaceGetter } from "./patches.ts";

/** They show nothing, and a server may add to them or rewrite them. */
const UNSHOWN = new Set(["script", "style", "link", "meta", "base", "noscript", "template"]);
const STYLE_STEPS = 100;

const styles = new WeakMap<Element, Map<string, string>>();

export function isOurs(element: Element): boolean {
  const root = element.getRootNode();
  return element.closest("[data-ticktape]") !== null || (root instanceof ShadowRoot && isOurs(root.host));
}

export function isShown(element: Element): boolean {
  return !UNSHOWN.has(element.localName) && !element.hasAttribute("data-ticktape");
}

/** Its attributes and the properties of its style, in order of name. */
export function attributesOf(element: Element): Map<string, string> {
  const found: [string, string][] = [];
  const written = styles.get(element);
  for (const name of element.getAttributeNames()) {
    const value = withoutOrigin(element.getAttribute(name) ?? "");
    if (name === "style") {
      if (!written && value) found.push(["style", rounded(value)]);
    } else if (name !== "value" || !isSecret(element)) found.push([name, value]);
  }
  for (const entry of written ?? []) found.push(entry);
  return new Map(found.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** `onWrite` hears of each write to a style, since one that this browser rejects is no mutation. */
export function watchStyles(onWrite: (element: Element) => void): void {
  const proxies = new WeakMap<Element, CSSStyleDeclaration>();
  const owners = new WeakMap<object, readonly [Element, CSSStyleDeclaration]>();

  function write(element: Element, property: string, value: unknown): void {
    const isWhole = property === "cssText";
    const first = isWhole || styles.has(element) ? undefined : element.getAttribute("style");
    const written =
      (!isWhole && styles.get(element)) || new Map(first ? [["style", rounded(withoutOrigin(first))]] : []);
    const [key, text] = [isWhole ? "style" : keyOf(property), rounded(withoutOrigin(String(value ?? "")))];
    if (text || written.has("style")) written.set(key, text);
    else written.delete(key);
    styles.set(element, written);
    onWrite(element);
  }

  for (const { prototype } of [HTMLElement, SVGElement])
    replaceGetter(prototype as HTMLElement, "style", (element, original) => {
      if (proxies.has(element)) return proxies.get(element);
      const style: CSSStyleDeclaration = original();
      const proxy = new Proxy(style, {
        get: (_, key) => Reflect.get(style, key),
        set(_, key, value) {
          write(element, String(key), value);
          return Reflect.set(style, key, value);
        },
      });
      owners.set(proxy, [element, style]);
      proxies.set(element, proxy);
      return proxy;
    });
  replaceCalls(CSSStyleDeclaration.prototype, (name, original) => {
    const writes = name === "setProperty" || name === "removeProperty";
    return function (...args) {
      const [element, style = this] = owners.get(this as object) ?? [];
      if (element && writes) write(element, String(args[0]), args[1]);
      return original.apply(style, args);
    };
  });
  for (const name of ["setAttribute", "removeAttribute"] as const)
    beforeCall(Element.prototype, name, (element, args) => {
      if (args[0] === "style") write(element, "cssText", args[1]);
      // It must be seen as a password field once, to stay secret.
      if (args[0] === "type") isSecret(element);
    });
}

const keys = new Map<string, string>();

/** A page may use whichever prefix this browser has. */
function keyOf(property: string): string {
  if (!keys.has(property)) {
    const dashed = property.startsWith("--") ? property : property.replace(/[A-Z]/g, (big) => `-${big.toLowerCase()}`);
    keys.set(property, `style.${dashed.replace(/^-?(webkit|moz|ms|o)-/, "")}`);
  }
  return keys.get(property) as string;
}

/** A number that the page read back from a style has as many digits as this browser keeps. */
function rounded(text: string): string {
  return text.replace(/-?\d*\.\d+(e-\d+)?|-?\d+e-\d+/g, (number) =>
    String(Math.round(Number(number) * STYLE_STEPS) / STYLE_STEPS),
  );
}
