/** Stands between a page and every call that it can make on a class of the browser's. */

export type Method = (this: unknown, ...args: unknown[]) => unknown;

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
