/** Compares two headers, and two streams of events or actions tick by tick. Order within a tick counts, since a game can tell it. */

import stringify from "fast-json-stable-stringify";
import type { Json } from "../../../src/core/index.ts";
import { grouped } from "../../../src/values/internal.ts";
import type { HeaderDifference, Unshared } from "./result.ts";

/** How many differing ticks are listed in full. */
export const LISTED_TICKS = 100;

type Timed = { readonly tick: number };

/** Of two records with the same keys. */
export function headerDifferences([a, b]: readonly Record<string, unknown>[]): HeaderDifference[] {
  return Object.keys(a)
    .map((field) => ({ field, a: (a[field] ?? null) as Json, b: (b[field] ?? null) as Json }))
    .filter((difference) => stringify(difference.a) !== stringify(difference.b));
}

export function unsharedIn<T extends Timed>(a: readonly T[], b: readonly T[]): Unshared<T> | undefined {
  const [left, right] = [a, b].map((stream) => grouped(stream, ({ tick }) => tick));
  const ticks = [...new Set([...left.keys(), ...right.keys()])]
    .filter((tick) => stringify(left.get(tick)) !== stringify(right.get(tick)))
    .sort((early, late) => early - late);
  if (ticks.length === 0) return undefined;
  return { firstTick: ticks[0], ticks: ticks.length, ...unsharedAt(ticks.slice(0, LISTED_TICKS), a, b) };
}

/** At each of `ticks`, what is left once the shared beginning and end are taken off. */
export function unsharedAt<T extends Timed>(
  ticks: readonly number[],
  a: readonly T[],
  b: readonly T[],
): { onlyA: T[]; onlyB: T[] } {
  const streams = [a, b].map((stream) => grouped(stream, ({ tick }) => tick));
  const rests = ticks.map((at) => {
    const [left, right] = streams.map((stream) => stream.get(at) ?? []);
    const shortest = Math.min(left.length, right.length);
    const agree = (index: number): boolean => stringify(left.at(index)) === stringify(right.at(index));
    let [head, tail] = [0, 0];
    while (head < shortest && agree(head)) head++;
    while (head + tail < shortest && agree(-1 - tail)) tail++;
    return [left, right].map((items) => items.slice(head, items.length - tail));
  });
  return { onlyA: rests.flatMap(([left]) => left), onlyB: rests.flatMap(([, right]) => right) };
}
