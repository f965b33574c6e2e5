/** JSON for people and for git: a line per key, a line per item of a list, and each item whole on its line. */
import stringify from "fast-json-stable-stringify";
import { isPlainObject } from "../../values/internal.ts";
import { checkExtent } from "./json-text.ts";

/**
 * Spreads over lines the top object, the objects in `opened`, and any that is a key's value and has a list in it, but not
 * those in `whole`. Keys whose value is `undefined` are left out.
 */
export function layOut(value: object, opened: readonly unknown[] = [], whole: readonly unknown[] = []): string {
  const isOpened = (item: unknown): item is object =>
    isPlainObject(item) && opened.includes(item) && Object.keys(item).length > 0;
  const isSpread = (item: unknown): item is object => isOpened(item) || (isLong(item) && !whole.includes(item));
  function spread(holder: object, indent: string): string {
    const inner = `${indent}  `;
    if (Array.isArray(holder)) return `[\n${holder.map((item) => inner + stringify(item)).join(",\n")}\n${indent}]`;
    const lines = Object.entries(holder)
      .filter(([, item]) => item !== undefined)
      .map(
        ([key, item]) => `${inner}${JSON.stringify(key)}: ${isSpread(item) ? spread(item, inner) : stringify(item)}`,
      );
    return `{\n${lines.join(",\n")}\n${indent}}`;
  }
  const text = `${spread(value, "")}\n`;
  checkExtent(text);
  return text;
}

function isLong(value: unknown): value is object {
  return Array.isArray(value) ? value.length > 0 : isPlainObject(value) && Object.values(value).some(Array.isArray);
}
