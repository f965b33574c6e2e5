/** Finds the elements that load something, whether the parser or a script made them, in an order that timing cannot change. */
import { replaceMethod, replaceSetter } from "./patches.ts";

const watchers = new Map<string, (element: never) => void>();
let selector = "";

new MutationObserver((records) => {
  // The parser's batches vary in size, but each element is met first in the order of the text.
  const found = new Set<Element>();
  for (const record of records)
    for (const node of record.addedNodes) {
      if (!(node instanceof Element)) continue;
      if (watchers.has(node.localName)) found.add(node);
      if (node.firstElementChild) for (const inner of node.querySelectorAll(selector)) found.add(inner);
    }
  for (const element of found) if (element instanceof HTMLElement) watchers.get(element.localName)?.(element as never);
}).observe(document, { childList: true, subtree: true });

/** `seen` is called in a microtask after such an element joins the document, perhaps more than once. */
export function onAdded<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  seen: (element: HTMLElementTagNameMap[Name]) => void,
): void {
  watchers.set(name, seen);
  selector = [...watchers.keys()].join();
}

/** Stands before both ways to set an attribute: as a property, and by `setAttribute`. */
export function onSet<Kind extends Element>(
  prototype: Kind,
  name: string,
  set: (element: Kind, value: string, original: () => void) => void,
): void {
  replaceSetter(prototype, name, (self, value, original) => set(self, String(value), original));
  replaceMethod(prototype, "setAttribute", (original, self, args) => {
    const apply = (): void => Reflect.apply(original, self, args);
    if (String(args[0]).toLowerCase() === name) set(self, String(args[1]), apply);
    else apply();
  });
}
