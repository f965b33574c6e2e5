/**
 * One sort for all engines. They agree only while a comparator is consistent, and `() => Math.random() - 0.5` is a common
 * shuffle. They also call it a different number of times, which moves every later random number.
 */
import { replaceMethod } from "./patches.ts";

type Compare = (a: unknown, b: unknown) => number;

export function takeSort(): void {
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)] as unknown[][]) {
    const { slice } = prototype;
    replaceMethod(prototype, "sort", (original, self, [compare]) =>
      typeof compare === "function" ? sort(self, compare) : original.call(self, compare),
    );
    replaceMethod(prototype, "toSorted", (original, self, [compare]) => {
      if (typeof compare !== "function") return original.call(self, compare);
      return sort(ArrayBuffer.isView(self) ? slice.call(self) : Array.from(self), compare);
    });
  }
}

/** As the language asks: stable, with `undefined` after all values and holes after that. */
function sort(list: unknown[], compare: Compare): unknown[] {
  const { length } = list;
  const values: unknown[] = [];
  let filled = 0;
  for (let index = 0; index < length; index++) {
    const value = list[index];
    if (value !== undefined) values.push(value);
    if (value !== undefined || index in list) filled++;
  }
  mergeSort(values, values.slice(), 0, values.length, compare);
  for (let index = 0; index < filled; index++) list[index] = values[index];
  for (let index = filled; index < length; index++) delete list[index];
  return list;
}

/** `into` and `from` start with the same items in this range. */
function mergeSort(into: unknown[], from: unknown[], start: number, end: number, compare: Compare): void {
  if (end - start < 2) return;
  const middle = (start + end) >>> 1;
  mergeSort(from, into, start, middle, compare);
  mergeSort(from, into, middle, end, compare);
  for (let at = start, left = start, right = middle; at < end; at++) {
    const takesRight = left === middle || (right < end && compare(from[left], from[right]) > 0);
    into[at] = takesRight ? from[right++] : from[left++];
  }
}
