/** Compares two streams of events or actions tick by tick. Order within a tick counts, since a game can tell it. */
import stringify from "fast-json-stable-stringify";

/** How many differing ticks are listed in full. */
export const LISTED_TICKS = 100;

type Timed = { readonly tick: number };
type TextByTick = Readonly<Record<number, string>>;

export function differingTicks(a: TextByTick, b: TextByTick): number[] {
  return Object.keys({ ...a, ...b })
    .map(Number)
    .filter((tick) => a[tick] !== b[tick])
    .sort((left, right) => left - right);
}

export function textByTick(stream: readonly Timed[]): TextByTick {
  const texts: Record<number, string> = {};
  for (const item of stream) texts[item.tick] = (texts[item.tick] ?? "") + stringify(item);
  return texts;
}

/** At each of `ticks`, what is left once the shared beginning and end are taken off. */
export function unsharedAt<T extends Timed>(
  ticks: readonly number[],
  a: readonly T[],
  b: readonly T[],
): { onlyA: T[]; onlyB: T[] } {
  const wanted = new Set(ticks);
  const streams = [a, b].map((stream) => stream.filter(({ tick }) => wanted.has(tick)));
  const rests = ticks.map((at) => {
    const [left, right] = streams.map((stream) => stream.filter(({ tick }) => tick === at));
    const shortest = Math.min(left.length, right.length);
    const agree = (index: number): boolean => stringify(left.at(index)) === stringify(right.at(index));
    let [head, tail] = [0, 0];
    while (head < shortest && agree(head)) head++;
    while (head + tail < shortest && agree(-1 - tail)) tail++;
    return [left, right].map((items) => items.slice(head, items.length - tail));
  });
  return { onlyA: rests.flatMap(([left]) => left), onlyB: rests.flatMap(([, right]) => right) };
}
