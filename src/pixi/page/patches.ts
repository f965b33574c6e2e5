/** Ways to stand between the page and an object of the browser's. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";

export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Replaces a method with one that is given the original. It keeps its name, which libraries look at. */
export function replaceMethod<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  apply: (original: Owner[Key], self: Owner, args: never[]) => unknown,
): void {
  const original = owner[key];
  if (typeof original === "function") owner[key] = new Proxy<Owner[Key] & object>(original, { apply });
}

/** The method works as it did, and `see` hears of each call first. */
export function beforeCall<Owner extends object>(
  owner: Owner,
  key: keyof Owner,
  see: (self: Owner, args: never[]) => unknown,
): void {
  replaceMethod(owner, key, (original, self, args) => {
    see(self, args);
    return Reflect.apply(original as Method, self, args);
  });
}

/** The method works as it did, and `see` gets its result before the page does. */
export function afterCall<Owner extends object, Made>(
  owner: Owner,
  key: keyof Owner,
  see: (made: Made, self: Owner, args: never[]) => unknown,
): void {
  replaceMethod(owner, key, (original, self, args) => {
    const made = Reflect.apply(original as Method, self, args) as Made;
    see(made, self, args);
    return made;
  });
}

/** Replaces each of the owner's methods and setters for which `replacementOf` gives one. A setter's name ends in " =". */
export function replaceCalls(
  owner: object,
  replacementOf: (name: string, original: Method) => Method | undefined,
): void {
  for (const [key, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (set) Object.defineProperty(owner, key, { set: replacementOf(`${key} =`, set) ?? set });
    else if (typeof value === "function" && key !== "constructor")
      Object.defineProperty(owner, key, { value: replacementOf(key, value) ?? value });
  }
}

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

/** `see` gets each new object of the class before the page does. */
export function afterNew<Made extends object>(name: string, see: (made: Made, args: never[]) => unknown): void {
  replaceConstructor<Made>(name, (make, args) => {
    const made = make(...args);
    see(made, args);
    return made;
  });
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
