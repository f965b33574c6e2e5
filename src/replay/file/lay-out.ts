/** JSON for people and for git: a line per key, a line per item of a list, and each item whole on its line. */
import stringify from "fast-json-stable-stringify";
import { isPlainObject } from "../../core/internal.ts";
import { checkExtent } from "./json-text.ts";

/** Spreads the top object, and any object with a list in it, over lines. Keys whose value is `undefined` are left out. */
export function layOut(value: object): string {
  const text = `${spread(value, "")}\n`;
  checkExtent(text);
  return text;
}

function spread(value: object, indent: string): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + stringify(item)).join(",\n")}\n${indent}]`;
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${inner}${JSON.stringify(key)}: ${isLong(item) ? spread(item, inner) : stringify(item)}`);
  return `{\n${lines.join(",\n")}\n${indent}}`;
}

function isLong(value: unknown): value is object {
  return Array.isArray(value) ? value.length > 0 : isPlainObject(value) && Object.values(value).some(Array.isArray);
}
