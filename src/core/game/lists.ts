/** Checks on the two kinds of list in a game's definition. */
import { expectArray, expectFunction, expectObject, refuse } from "../values/expect.ts";
import { fail } from "../values/failure.ts";
import { byName } from "../values/order.ts";

export function functionsByName<T>(functions: unknown = {}, key: string): ReadonlyMap<string, T> {
  const entries = Object.entries(expectObject(functions, key));
  return new Map(entries.map(([name, value]) => [name, expectFunction(value as T, `${key}.${name}`)]));
}

/** Sorted by name, so that the order of declaration can never matter. */
export function declarations<T extends { readonly kind: string; readonly name: string }>(
  list: readonly T[] = [],
  key: string,
  kinds: readonly string[],
): readonly T[] {
  expectArray(list, key);
  const names = new Set<string>();
  for (const [index, item] of list.entries()) {
    if (!kinds.includes(item?.kind)) refuse(`${key}[${index}]`, `a declared ${kinds.join(" or ")}`, item?.name ?? item);
    if (names.has(item.name)) fail("bad-definition", `${key} lists "${item.name}" twice; each needs its own name`);
    names.add(item.name);
  }
  return Object.freeze(list.toSorted(byName));
}
