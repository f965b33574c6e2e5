/**
 * Judges the comparators that a game sorts with. Engines ask about different pairs in different orders, so they agree
 * only if every answer follows from one order of the items, and asking changes nothing.
 */
import { createRng, type Rng } from "../../src/core/index.ts";
import { attempt } from "../../src/values/internal.ts";

type Compare = (a: unknown, b: unknown) => unknown;
type Sort = (this: unknown, compare?: unknown) => ArrayLike<unknown>;
type Replace = (owner: object, key: string, descriptor: PropertyDescriptor) => void;

const DRAWS = "a comparator that draws a number";

export function watchSorts(replace: Replace, onFault: (name: string) => void, isWatching: () => boolean): void {
  /** The sort whose comparator is running. A stream that the comparator starts afresh gives a key, not a draw. */
  let current: { fault?: string; readonly fresh: WeakSet<Rng> } | undefined;

  function blame(fault: string): void {
    if (!current || current.fault) return;
    current.fault = fault;
    onFault(fault);
  }

  const rng: Rng = Object.getPrototypeOf(createRng(0));
  const { next, int, fresh, fork } = rng;
  const watchedRng: Partial<Rng> & ThisType<Rng> = {
    next() {
      if (current && !current.fresh.has(this)) blame(DRAWS);
      return next.call(this);
    },
    int(min, max) {
      if (current && !current.fresh.has(this)) blame(DRAWS);
      return int.call(this, min, max);
    },
    fresh(label) {
      const stream = fresh.call(this, label);
      current?.fresh.add(stream);
      return stream;
    },
    fork(label) {
      const stream = fork.call(this, label);
      if (current?.fresh.has(this)) current.fresh.add(stream);
      return stream;
    },
  };
  for (const [key, value] of Object.entries(watchedRng)) replace(rng, key, { writable: true, value });

  const watched = (sort: Sort): Sort =>
    function (compare) {
      if (typeof compare !== "function" || !isWatching()) return sort.call(this, compare);
      const outer = current;
      current = { fresh: new WeakSet() };
      try {
        const sorted = sort.call(this, (a: unknown, b: unknown) => {
          const answer = compare(a, b);
          if (typeof answer === "boolean") blame("a comparator that returns a boolean");
          else if (Number.isNaN(Number(answer))) blame("a comparator that returns NaN");
          return answer;
        });
        if (!current.fault) {
          const verdict = attempt(() => isOneOrder(sorted, compare as Compare));
          if (verdict.ok && !verdict.value) blame("a comparator that contradicts itself");
        }
        return sorted;
      } finally {
        current = outer;
      }
    };
  for (const owner of [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)])
    for (const key of ["sort", "toSorted"]) replace(owner, key, { writable: true, value: watched(owner[key]) });
}

/** Asks again about a few pairs for each item. Neighbours give each item a rank, and other pairs must agree with it. */
function isOneOrder(sorted: ArrayLike<unknown>, compare: Compare): boolean {
  // A sort puts undefined last without asking, and no order can tell an item from itself.
  const items = Array.from(sorted).filter(
    (item, at) => item !== undefined && (at === 0 || !Object.is(item, sorted[at - 1])),
  );
  const sign = (a: number, b: number): number => Math.sign(Number(compare(items[a], items[b])));
  const ranks = [0];
  for (let at = 1; at < items.length; at++) {
    const step = sign(at, at - 1);
    if (step < 0 || sign(at - 1, at) !== -step) return false;
    ranks.push(ranks[at - 1] + step);
  }
  for (let gap = 2; gap < items.length; gap += Math.ceil(gap / 4))
    for (let at = gap; at < items.length; at += gap < 5 ? 1 : gap)
      if (sign(at, at - gap) !== Math.sign(ranks[at] - ranks[at - gap])) return false;
  return true;
}
