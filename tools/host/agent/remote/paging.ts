/** Keeps a reply small, however large the world: lists are paged, and a value that is too long is cut and says so. */

import type { Json } from "../../../../src/core/index.ts";
import { expectInteger } from "../../../../src/values/internal.ts";

export const MAX_PAGE_ITEMS = 200;
export const DEFAULT_PAGE_ITEMS = 50;
/** Both count the characters of JSON text. */
const PAGE_CHARACTERS = 16_000;
const VALUE_CHARACTERS = 8000;
const SHOWN_CHARACTERS = 1000;

export interface Paging {
  readonly offset?: number;
  readonly limit?: number;
}

export interface Page<T> {
  readonly total: number;
  readonly items: readonly T[];
  /** Absent on the last page. */
  readonly nextOffset?: number;
}

/** `show` runs only for the items on the page, and should pass what the game made through `bounded`. */
export function pageOf<T, Shown>(all: readonly T[], paging: Paging, show: (item: T) => Shown): Page<Shown> {
  const { offset, limit } = windowOf(paging);
  return pageFrom(all.slice(offset, offset + limit), offset, all.length, show);
}

export function windowOf(paging: Paging): Required<Paging> {
  return {
    offset: expectInteger(paging.offset ?? 0, "offset", 0),
    limit: expectInteger(paging.limit ?? DEFAULT_PAGE_ITEMS, "limit", 1, MAX_PAGE_ITEMS),
  };
}

/** As many of `window` as fit. It begins at `offset` in a list of `total`. */
export function pageFrom<T, Shown>(
  window: readonly T[],
  offset: number,
  total: number,
  show: (item: T) => Shown,
): Page<Shown> {
  const items: Shown[] = [];
  let characters = 0;
  for (const item of window) {
    const shown = show(item);
    characters += JSON.stringify(shown).length;
    if (characters > PAGE_CHARACTERS && items.length > 0) break;
    items.push(shown);
  }
  const end = offset + items.length;
  return { total, items, ...(end < total && { nextOffset: end }) };
}

export function isSmall(value: Json): boolean {
  return JSON.stringify(value).length <= VALUE_CHARACTERS;
}

/** The value, or a `$cut` in its place. No portable value has that key. */
export function bounded(value: Json): Json {
  if (isSmall(value)) return value;
  const text = JSON.stringify(value);
  return { $cut: { characters: text.length, begins: text.slice(0, SHOWN_CHARACTERS) } };
}
