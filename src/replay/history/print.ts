/** Prints: 48-bit hashes, held in plain numbers, that can be chained and added up. These bits are part of the file format. */

import type { Json, JsonObject } from "../../core/index.ts";
import { hashText } from "../../core/internal.ts";
import { endTickOf, firstTickOf, MARKS, type Replay } from "../file/replay.ts";

export type Print = number;

const WORD = 0x1_0000_0000;
const MODULUS = 0x1_0000_0000_0000;
const MAX_CACHED_TEXTS = 0x10000;
const MAX_CACHED_LENGTH = 128;

/** Of two whole numbers below 2^53, in that order. */
export function mix(a: number, b: number): Print {
  const low = stir(stir(a ^ 0x9e3779b9) + (b | 0));
  const high = stir(stir(((a / WORD) | 0) + low) + ((b / WORD) | 0));
  return (stir(high + (a | 0)) >>> 16) * WORD + (stir(low ^ high) >>> 0);
}

/** The finaliser of MurmurHash3: every bit of the input moves every bit of the result. */
function stir(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** In any order. */
export function add(a: Print, b: Print): Print {
  return (a + b) % MODULUS;
}

export function sum(prints: Iterable<Print>): Print {
  let total = 0;
  for (const print of prints) total = add(total, print);
  return total;
}

export function hexOf(print: Print, digits = 12): string {
  return print.toString(16).padStart(12, "0").slice(-digits);
}

/** The ticks of a recording's marks, but for the last, which is taken wherever a run ends. */
export function markTicksOf(replay: Replay): number[] {
  const first = firstTickOf(replay);
  const length = endTickOf(replay) - first;
  return Array.from({ length: MARKS - 1 }, (_, mark) => first + Math.floor((mark * length) / (MARKS - 1)));
}

export function marksText(prints: readonly Print[]): string {
  return prints.map((print, mark) => hexOf(print, mark < MARKS - 1 ? 4 : 12)).join("");
}

/** Of what never happened. */
export const NO_MARKS = marksText(new Array<Print>(MARKS).fill(0));

/** The first mark at which two histories differ, if they do. */
export function firstDifferingMark(a: string, b: string): number | undefined {
  if (a === b) return undefined;
  return Math.min(Math.floor([...a].findIndex((digit, index) => digit !== b[index]) / 4), MARKS - 1);
}

/** The print of a value is that of what it is, however its field stores it. */
export class ValuePrints {
  readonly #number = new Float64Array(1);
  readonly #words = new Uint32Array(this.#number.buffer);
  readonly #texts = new Map<string, Print>();

  of(value: Json): Print {
    if (typeof value === "number") {
      // Engines differ in which NaN they store.
      if (Number.isNaN(value)) return 1;
      this.#number[0] = value;
      return mix(this.#words[0], this.#words[1]);
    }
    if (typeof value === "string") return this.#ofText(value);
    if (typeof value !== "object" || value === null) return value === null ? 2 : value ? 3 : 4;
    let print = Array.isArray(value) ? 5 : 6;
    // Objects in the state and in events have their keys sorted.
    for (const key in value) print = mix(mix(print, this.#ofText(key)), this.of((value as JsonObject)[key]));
    return print;
  }

  #ofText(text: string): Print {
    let print = this.#texts.get(text);
    if (print !== undefined) return print;
    print = Number(BigInt.asUintN(48, hashText(JSON.stringify(text))));
    if (this.#texts.size === MAX_CACHED_TEXTS) this.#texts.clear();
    if (text.length <= MAX_CACHED_LENGTH) this.#texts.set(text, print);
    return print;
  }
}
