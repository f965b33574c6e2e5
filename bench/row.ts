/** A line of the results, and the two ways to state a ratio: how much faster than a peer, or how close to a floor. */

export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly against: string;
  readonly ratio: string;
  /** Left out where a figure is only shown. */
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

export type Suite = () => Iterable<Row> | AsyncIterable<Row>;

export interface Comparison {
  readonly work: string;
  readonly ours: number;
  readonly peer: readonly [name: string, amount: number];
  /** Default: microseconds. */
  readonly unit?: string;
  readonly target?: number;
}

/** Met when the peer takes at least `target` times as much. */
export function fasterThan(comparison: Comparison): Row {
  const { ours, peer, target } = comparison;
  const ratio = peer[1] / ours;
  return {
    ...amountsOf(comparison),
    ratio: ratio >= 1 ? `${figure(ratio)}x faster` : `${figure(1 / ratio)}x slower`,
    target: target === undefined ? undefined : { text: `at least ${target}x`, isMet: ratio >= target },
  };
}

/** Met when ours takes at most `target` times as much. */
export function within(comparison: Comparison): Row {
  const { ours, peer, target } = comparison;
  const ratio = ours / peer[1];
  return {
    ...amountsOf(comparison),
    ratio: `${figure(ratio)}x as much`,
    target: target === undefined ? undefined : { text: `at most ${target}x`, isMet: ratio <= target },
  };
}

export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function amountsOf({ work, ours, peer, unit = "µs" }: Comparison): Pick<Row, "work" | "ours" | "against"> {
  return { work, ours: `${figure(ours)} ${unit}`, against: `${peer[0]}: ${figure(peer[1])} ${unit}` };
}
