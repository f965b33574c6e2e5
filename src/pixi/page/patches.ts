/** Ways to stand between the page and an object of the browser's that works in its own time. */
import { native, replaceMethod } from "./natives.ts";
import type { Page } from "./page.ts";

/** Returns the browser's own getter. */
export function replaceGetter<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  get: (self: Owner, original: () => Owner[Key]) => unknown,
): (self: Owner) => Owner[Key] {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  const original = (self: Owner): Owner[Key] => descriptor?.get?.call(self);
  function replaced(this: Owner): unknown {
    return get(this, () => original(this));
  }
  if (descriptor) Object.defineProperty(owner, key, { ...descriptor, get: replaced });
  return original;
}

export function replaceSetter<Owner extends object>(
  owner: Owner,
  key: string,
  set: (self: Owner, value: unknown, original: () => void) => void,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  function replaced(this: Owner, value: unknown): void {
    set(this, value, () => descriptor?.set?.call(this, value));
  }
  if (descriptor) Object.defineProperty(owner, key, { ...descriptor, set: replaced });
}

/** For a global class, if this browser has it. `make` takes the arguments for the original. */
export function replaceConstructor<Made extends object>(
  name: string,
  construct: (make: (...args: unknown[]) => Made, args: never[]) => Made,
): void {
  const Original = Reflect.get(window, name);
  if (!Original) return;
  const Replaced = new Proxy(Original, {
    construct: (_, args, Kind) => construct((...given) => Reflect.construct(Original, given, Kind), args as never[]),
  });
  Reflect.set(window, name, Replaced);
  if (Original.prototype.constructor === Original) Original.prototype.constructor = Replaced;
}

/** The promises that these methods give settle in their turn. */
export function holdMethods(page: Page, owner: object | undefined, names: readonly string[]): void {
  for (const name of owner ? names : [])
    replaceMethod(owner as Record<string, () => Promise<unknown>>, name, (original, self, args) =>
      page.hold(Reflect.apply(original, self, args), `a call of ${name}`),
    );
}

/**
 * Keeps the browser's own events of these types from the page, if `keeps` does not say `false`. Outside the DOM, Chromium
 * calls listeners in the order added, capturing or not. So call this before the page has the target.
 */
export function swallow<E extends Event>(
  target: EventTarget,
  types: readonly string[],
  keeps?: (event: E) => unknown,
): void {
  const listener = (event: E): void => {
    if (event.isTrusted && keeps?.(event) !== false) event.stopImmediatePropagation();
  };
  for (const type of types) native.listen(target, type, listener, { capture: true });
}
