/**
 * Arrays that keep a gap of unused places before their first item, so that a change near the front moves only the items
 * before it. An engine's own `splice` and `unshift` move all those after it.
 */

/** An engine moves items about this many times as fast as a loop does. */
const ENGINE_ADVANTAGE = 32;

/** As `splice`, where `start` counts from the end of the gap. Returns the gap's new size, at most twice the items. */
export function spliceAfterGap<T>(places: T[], gap: number, start: number, count: number, added: readonly T[]): number {
  const length = places.length - gap - count + added.length;
  let first = gap;
  if (length < ENGINE_ADVANTAGE * (start + 1)) places.splice(gap + start, count, ...added);
  else {
    const from = gap + count < added.length ? gap + widenGap(places, length, added[0]) : gap;
    first = from + count - added.length;
    places.copyWithin(first, from, from + start);
    for (let index = 0; index < added.length; index++) places[first + start + index] = added[index];
  }
  if (first <= 2 * length) return first;
  places.splice(0, first);
  return 0;
}

/** `filler` is like the items, so that an array of numbers stays one. */
function widenGap<T>(places: T[], extra: number, filler: T): number {
  const { length } = places;
  for (let left = extra; left > 0; left--) places.push(filler);
  places.copyWithin(extra, 0, length);
  return extra;
}
