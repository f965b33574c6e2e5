/**
 * The check of some events: 32 bits that stand for their types, their payloads and their order, and are 0 if there are
 * none. These bits are part of the replay format, and docs/formats.md defines them.
 */
import type { Json, JsonObject } from "../../values/internal.ts";

const TAGS = { null: 1, false: 2, true: 3, NaN: 4, number: 5, string: 6, array: 7, object: 8 } as const;

// ticktape-allow module-state: scratch space, which is written before each read
const NUMBER = new Float64Array(1);
const WORDS = new Int32Array(NUMBER.buffer);

/** The check of the events that `check` stands for, and then this one. The payload's keys are in the journal's order. */
export function withEvent(check: number, type: string, payload: Json): number {
  return withValue(withValue(check, type), payload) >>> 0 || 1;
}

function withValue(check: number, value: Json): number {
  if (typeof value === "number") {
    // Engines differ in which NaN they store.
    if (Number.isNaN(value)) return withWord(check, TAGS.NaN);
    NUMBER[0] = value;
    return withWord(withWord(withWord(check, TAGS.number), WORDS[0]), WORDS[1]);
  }
  if (value === null) return withWord(check, TAGS.null);
  if (typeof value === "boolean") return withWord(check, value ? TAGS.true : TAGS.false);
  if (typeof value === "string") {
    let next = withWord(withWord(check, TAGS.string), value.length);
    for (let index = 0; index < value.length; index++) next = withWord(next, value.charCodeAt(index));
    return next;
  }
  if (Array.isArray(value)) return value.reduce(withValue, withWord(withWord(check, TAGS.array), value.length));
  const keys = Object.keys(value);
  let next = withWord(withWord(check, TAGS.object), keys.length);
  for (const key of keys) next = withValue(withValue(next, key), (value as JsonObject)[key]);
  return next;
}

/** One round of MurmurHash3. Two sequences that differ in a single word never give the same result. */
function withWord(check: number, word: number): number {
  const scrambled = Math.imul(word, 0xcc9e2d51);
  const mixed = check ^ Math.imul((scrambled << 15) | (scrambled >>> 17), 0x1b873593);
  return (Math.imul((mixed << 13) | (mixed >>> 19), 5) + 0xe6546b64) | 0;
}
