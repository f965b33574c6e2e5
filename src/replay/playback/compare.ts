/** The one comparison of runs, recorded or live: the tick from their checks, and the rest from a watched tick. */

import stringify from "fast-json-stable-stringify";
import type { Difference } from "../../core/index.ts";
import { diffSnapshots, type Simulation } from "../../core/internal.ts";
import { systemsSlot, ticksAtSlot } from "../file/event-checks.ts";
import type { Crash } from "../file/replay.ts";
import type { CheckedInputs } from "./checked-inputs.ts";
import type { SystemHash } from "./system-watch.ts";
import type { SystemWrites } from "./system-writes.ts";
import {
  type Emission,
  type FinalState,
  type SystemResult,
  type Trace,
  TracedPlayback,
  type TraceOptions,
} from "./trace.ts";

export interface Parting {
  readonly tick: number;
  /** Absent if the two were already apart when the tick's first system began. */
  readonly system?: string;
  /** Between the two states right after that system. Empty if one of them threw there. */
  readonly differences: readonly Difference[];
  /** Set if the states agree and the events do not: the first that differs, of each run that has one there. */
  readonly events?: { readonly expected?: Emission; readonly actual?: Emission };
  /** What that system wrote in each run, where that is known. */
  readonly writes?: readonly (SystemWrites | undefined)[];
}

/** Whether the states can be told apart at `tick`. A crash agrees only with a crash, and a tick that one lacks with any. */
function differAt(tick: number, a: Trace, b: Trace): boolean {
  const left = a.checks[tick - a.firstTick];
  const right = b.checks[tick - b.firstTick];
  if (left !== undefined && right !== undefined && left !== right) return true;
  if (a.crash?.tick === tick) return b.crash?.tick !== tick && right !== undefined;
  if (b.crash?.tick === tick) return left !== undefined;
  return (isOverAt(tick, a, b) || isOverAt(tick, b, a)) && !isSameFinalState(a.final, b.final);
}

/** Whether the other run must be over too. It need not be if this one's inputs have merely run out sooner. */
function isOverAt(tick: number, { final }: Trace, other: Trace): boolean {
  if (final?.tick !== tick) return false;
  const otherGoesOn = other.checks[tick + 1 - other.firstTick] !== undefined;
  return other.final?.tick === tick || (final.outcome !== null && otherGoesOn);
}

function isSameFinalState(a: FinalState | undefined, b: FinalState | undefined): boolean {
  return a?.hash === b?.hash && stringify(a?.outcome) === stringify(b?.outcome);
}

/** The first tick that both cover and on which they disagree, in state or in events. */
export function firstMismatch(a: Trace, b: Trace): number | undefined {
  return earlierOf(firstStateMismatch(a, b), eventMismatches(a, b).at(0));
}

function earlierOf(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
}

/** Each tick from `from` on whose events both runs know, and in which those differ, if only in their order. */
export function eventMismatches(a: Trace, b: Trace, from = 0): number[] {
  const ticks: number[] = [];
  const { eventChecks: left = [] } = a;
  const { eventChecks: right = [] } = b;
  const shift = systemsSlot(a.firstTick - b.firstTick);
  const first = Math.max(a.isResumed ? 1 : 0, (b.isResumed ? 1 : 0) - shift, systemsSlot(from - a.firstTick));
  for (let slot = first; slot < left.length && slot + shift < right.length; slot++) {
    const tick = a.firstTick + ticksAtSlot(slot);
    if (left[slot] !== right[slot + shift] && ticks.at(-1) !== tick) ticks.push(tick);
  }
  return ticks;
}

export function firstStateMismatch(a: Trace, b: Trace): number | undefined {
  const end = Math.min(a.firstTick + a.checks.length, b.firstTick + b.checks.length);
  for (let tick = Math.max(a.firstTick, b.firstTick); tick <= end; tick++) if (differAt(tick, a, b)) return tick;
  return undefined;
}

/** A playback that compares its states and events with those expected as it goes. A crash is its fault, and no divergence. */
export class ComparedPlayback extends TracedPlayback {
  /** The first tick whose state is not the expected one. */
  statesDifferAt: number | undefined;
  /** The first tick whose events are not the expected ones. */
  eventsDifferAt: number | undefined;
  /** Whether the state at the tick reached is not the expected one. */
  differs = false;
  readonly #expected: Trace;

  constructor(inputs: CheckedInputs, expected: Trace, options: TraceOptions = {}) {
    super(inputs, options);
    this.#expected = { ...expected, crash: undefined };
    this.#compare();
  }

  /** The first tick at which anything is not as expected. */
  get divergedAt(): number | undefined {
    return earlierOf(this.statesDifferAt, this.eventsDifferAt);
  }

  override step(sim?: Simulation): void {
    super.step(sim);
    this.#compare();
  }

  #compare(): void {
    const trace = this.uncopiedTrace;
    this.differs = differAt(this.tick, this.#expected, trace.crash ? { ...trace, crash: undefined } : trace);
    if (this.differs) this.statesDifferAt ??= this.tick;
    // A step begins with the poses of the tick before.
    this.eventsDifferAt ??= eventMismatches(this.#expected, trace, this.tick - 1).at(0);
  }
}

/** For two traces that both watched `tick`. Their schedules may differ, as those of two revisions do. */
export function partingAt(tick: number, expected: Trace, actual: Trace): Parting {
  if (!differAt(tick, expected, actual) && eventMismatches(expected, actual, tick).at(0) === tick)
    return { tick, ...partingOfEvents(expected.emitted ?? [], actual.emitted ?? []), differences: [] };
  const { results, ...place } = placeOfParting(tick, expected, actual);
  if (!results) return { tick, ...place, differences: [] };
  const differences = diffSnapshots(results[0].snapshot, results[1].snapshot);
  return {
    tick,
    ...place,
    differences,
    ...(place.system &&
      (expected.writes || actual.writes) && { writes: writesOf(place.system, [expected, actual], results) }),
  };
}

/** In a run where the system left the state as it was, its result is an earlier system's, and it may be missing altogether. */
function writesOf(system: string, traces: readonly Trace[], results: readonly SystemResult[]): Parting["writes"] {
  const indices = traces.map(({ watched = [] }, side) => watched.indexOf(results[side]));
  return traces.map(({ writes }, side) => {
    const { order } = results[side];
    const isOwn = indices[side] === Math.max(...indices);
    const found = writes?.find((run) => (isOwn ? run.order === order : run.order > order && run.system === system));
    return found ?? (writes && { system, order, writes: [], stacks: [] });
  });
}

/** The system is that of the event which one run has to spare there, if the rest shows which run that is. */
export function partingOfEvents(
  left: readonly Emission[],
  right: readonly Emission[],
): Pick<Parting, "system" | "events"> {
  const textOf = (event: Emission | undefined): string => JSON.stringify([event?.type, event?.payload]);
  let index = 0;
  while (index < left.length && textOf(left[index]) === textOf(right[index])) index++;
  const [expected, actual] = [left.at(index), right.at(index)];
  return { system: (left.length > right.length ? expected : actual)?.system, events: { expected, actual } };
}

/** A watched tick. Its results need no snapshots to show where two runs part. */
export interface Outline<Result = SystemHash> {
  readonly watched?: readonly Result[];
  readonly crash?: Pick<Crash, "tick" | "system">;
}

/** The system, and each side's state right after it. */
export function placeOfParting<Result extends SystemHash>(
  tick: number,
  expected: Outline<Result>,
  actual: Outline<Result>,
): { readonly system?: string; readonly results?: readonly Result[] } {
  const sides = [expected.watched ?? [], actual.watched ?? []];
  let index = 0;
  while (index < sides[0].length && sides[0][index].hash === sides[1][index]?.hash) index++;
  const [left, right] = sides.map((results) => results.at(index));
  const crash = [actual, expected].find(
    (trace) => trace.crash?.tick === tick && trace.watched?.length === index,
  )?.crash;
  if (index === 0 && !crash) return left && right ? { results: [left, right] } : {};

  const first = left && right && left.order < right.order ? left : (right ?? left);
  if (crash || !first) return { system: crash?.system };
  // In a run where that system changed nothing, its result is the state before it.
  const isSame = left?.system === right?.system || left?.order === right?.order;
  const results = [left, right].map((change, side) =>
    change && (isSame || change === first) ? change : sides[side][index - 1],
  );
  return { system: first.system, results };
}
