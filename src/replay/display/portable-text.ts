/** For people: the JSON of a value in its portable spelling, with its special numbers as a program writes them. */
import type { Json } from "../../core/index.ts";

export function portableText(value: Json): string {
  return JSON.stringify(value).replace(/\{"\$":"(-0|NaN|-?Infinity)"\}/g, "$1");
}
