/** Who listens to what: by `addEventListener`, by an `on...` property, or by a prop of React's, whose root hears everything. */
import { ancestryOf } from "./copies.ts";
import type { Page } from "./page.ts";
import { replaceMethod } from "./patches.ts";

/** The page gets none of these. */
const UNRECORDED = ["deviceorientation", "devicemotion"];

const added = new WeakMap<EventTarget, Map<string, Set<unknown>>>();

export function takeListeners(page: Page): void {
  // A bare call has no `this`, and means the window.
  replaceMethod(EventTarget.prototype, "addEventListener", (add, self, args) => {
    const [target, type, listener] = [self ?? window, args[0], args[1]];
    if (UNRECORDED.includes(type)) return page.noteUncontrolled(`the ${type} event`);
    Reflect.apply(add, target, args);
    const byType = added.get(target) ?? new Map();
    if (listener) added.set(target, byType.set(type, (byType.get(type) ?? new Set()).add(listener)));
  });
  replaceMethod(EventTarget.prototype, "removeEventListener", (remove, self, args) => {
    const target = self ?? window;
    Reflect.apply(remove, target, args);
    added.get(target)?.get(args[0])?.delete(args[1]);
  });
}

export function listenersOf(target: EventTarget, types: readonly string[]): unknown[] {
  const keys = Object.keys(target instanceof Node ? target : {});
  const isReactRoot = target !== document && keys.some((key) => key.startsWith("_reactListening"));
  const ofReact = keys.filter((key) => /^__react(Props|EventHandlers|InternalInstance)/.test(key));
  const props = ofReact.flatMap((key) => {
    const held = Reflect.get(target, key);
    return Object.entries(held?._currentElement?.props ?? held ?? {});
  });
  const listeners = types.flatMap((type) => [
    ...((!isReactRoot && added.get(target)?.get(type)) || []),
    Reflect.get(target, `on${type}`),
    ...props.filter(([name]) => name.toLowerCase() === `on${type}`).map(([, listener]) => listener),
  ]);
  return listeners.filter(Boolean);
}

/** Whether an event of this type at the element would meet a listener. */
export function isHeard(type: string, element: Element): boolean {
  return [...ancestryOf(element), document, window].some((target) => listenersOf(target, [type]).length > 0);
}
