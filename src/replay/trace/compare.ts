/** Where two traces part: the tick from their checks, and the system and the fields from a watched tick. */
import { type Difference, diffSnapshots } from "../../core/snapshot/diff.ts";
import type { Trace } from "./trace.ts";

export interface Parting {
  readonly tick: number;
  /** Absent if the two were already apart when the tick's first system began. */
  readonly system?: string;
  /** Between the two states right after that system. Empty if one of them threw there. */
  readonly differences: readonly Difference[];
}

/** The first tick that both cover and on which they disagree. A crash agrees only with a crash. */
export function firstMismatch(expected: Trace, actual: Trace): number | undefined {
  for (let tick = Math.max(expected.firstTick, actual.firstTick); ; tick++) {
    const [left, right] = [expected, actual].map((trace) =>
      trace.crash?.tick === tick ? -1 : trace.checks[tick - trace.firstTick],
    );
    if (left === undefined || right === undefined) return undefined;
    if (left !== right) return tick;
    const [leftPosed, rightPosed] = [closingCheckAt(expected, tick), closingCheckAt(actual, tick)];
    if (leftPosed !== undefined && rightPosed !== undefined && leftPosed !== rightPosed) return tick;
  }
}

function closingCheckAt({ firstTick, checks, closingCheck }: Trace, tick: number): number | undefined {
  return tick === firstTick + checks.length - 1 ? closingCheck : undefined;
}

/** For two traces that both watched `tick`. Their schedules may differ, as those of two revisions do. */
export function partingAt(tick: number, expected: Trace, actual: Trace): Parting {
  const [lefts, rights] = [expected.changes, actual.changes];
  let index = 0;
  while (index < lefts.length && lefts[index].hash === rights[index]?.hash) index++;
  const [left, right] = [lefts.at(index), rights.at(index)];
  if (index === 0) return { tick, differences: left && right ? diffSnapshots(left.snapshot, right.snapshot) : [] };

  const crash = [actual, expected].find((trace) => trace.crash?.tick === tick && trace.changes.length === index)?.crash;
  const first = left && right && left.order < right.order ? left : (right ?? left);
  if (crash || !first) return { tick, system: crash?.system, differences: [] };
  // In a run where that system changed nothing, its result is the state before it.
  const isSame = left?.system === right?.system || left?.order === right?.order;
  const [before, after] = [left, right].map((change) =>
    change && (isSame || change === first) ? change : lefts[index - 1],
  );
  return { tick, system: first.system, differences: diffSnapshots(before.snapshot, after.snapshot) };
}
