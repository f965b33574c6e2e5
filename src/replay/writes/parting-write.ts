/** The write that made two runs differ: the first at which their writes to a place that differs part for good. */
import type { Json } from "../../core/index.ts";
import { isPlainObject } from "../../values/internal.ts";
import type { Parting } from "../playback/compare.ts";
import type { Place, SystemWrites } from "../playback/system-writes.ts";
import { isWithin, overlaps, placeOf } from "./places.ts";

const MAX_PLACES = 200;

/** A stack is absent for a run that made no change there. */
export interface PartingWrite {
  readonly place: Place;
  readonly expected?: string;
  readonly actual?: string;
}

/** One run's change to the place in question. */
interface Step {
  /** How far the system had got. */
  readonly index: number;
  readonly stack?: string;
  /** What was written, as text. */
  readonly value: string;
  /** Whether that is all that the place then held. */
  readonly isWhole: boolean;
}

/** The same text for the same statement of either run, if it is known. */
export type StatementOf = (stack: string) => string | undefined;

/** Nothing, where the writes leave room for doubt. A side with no stacks gives only its values. */
export function partingWrite(
  { differences, writes = [] }: Parting,
  statementOf: StatementOf,
): PartingWrite | undefined {
  const [left, right] = writes;
  if (!left || !right) return undefined;
  let first: (PartingWrite & { readonly index: number }) | undefined;
  for (const difference of differences.slice(0, MAX_PLACES)) {
    // A list whose items have another order is spelled `Deck.cards[].id`.
    const place = { ...placeOf(difference), path: difference.path.replace(/\[\].*/, "") };
    const [was, now] = [left, right].map((side) => stepsAt(place, side));
    // In a list that lacks its end, a write that seems to be missing may only come later.
    const isDoubtful = (left.isCut || right.isCut) && was.length !== now.length;
    const [expected, actual] = isDoubtful ? [] : partingSteps(was, now, statementOf);
    const step = actual ?? expected;
    if (step && step.index < (first?.index ?? Number.POSITIVE_INFINITY) && (actual?.stack ?? expected?.stack))
      first = { place, expected: expected?.stack, actual: actual && (actual.stack ?? ""), index: step.index };
  }
  return first;
}

function stepsAt(place: Place, { writes, stacks }: SystemWrites): Step[] {
  return writes.flatMap((write, index): Step | [] => {
    if (!overlaps(write, place)) return [];
    const stack = write.by === undefined ? undefined : stacks[write.by];
    if (!isWithin(place, write))
      return { index, stack, value: JSON.stringify([write.path, write.now]), isWhole: false };
    const steps = place.path.slice(write.path.length);
    const [was, value] = [write.was, write.now].map((whole) => JSON.stringify([partOf(whole, steps)]));
    return was === value ? [] : { index, stack, value, isWhole: true };
  });
}

/** It goes as far as the steps are plain names and indices. */
function partOf(whole: Json | undefined, steps: string): Json | undefined {
  let value = whole;
  for (const [, name, index] of steps.matchAll(/\.([\w$]+)|\[(\d+)\]/gy)) {
    if (index && Array.isArray(value)) value = value[Number(index)];
    else if (name && isPlainObject(value)) value = (value as Record<string, Json>)[name];
    else break;
  }
  return value;
}

function partingSteps(was: Step[], now: Step[], statementOf: StatementOf): (Step | undefined)[] {
  if (was.length === now.length) {
    // What came before a value that both held has done no harm.
    const agreed = was.findLastIndex(({ value, isWhole }, index) => isWhole && value === now[index].value);
    const index = was.findIndex(({ value }, index) => index > agreed && value !== now[index].value);
    return index < 0 ? [] : [was[index], now[index]];
  }
  // The values do not tell which write is the extra one: a counter goes 1, 2 and 3 whichever line comes first.
  const [few, many] = was.length < now.length ? [was, now] : [now, was];
  const [short, long] = [few, many].map((steps) => steps.map(({ stack }) => stack && statementOf(stack)));
  if (short.includes(undefined) || long.includes(undefined))
    return many[0].stack
      ? [many === was ? onlyWriter(was) : undefined, many === now ? onlyWriter(now) : undefined]
      : [];
  for (const [index, step] of many.entries()) {
    const other = few.at(index);
    const isExtra = !other || (short[index] !== long[index] && long.includes(short[index], index));
    if (isExtra) return many === was ? [step] : [undefined, step];
    if (other.value !== step.value) return [was[index], now[index]];
  }
  return [];
}

function onlyWriter(steps: readonly Step[]): Step | undefined {
  return steps.every(({ stack }) => stack === steps[0].stack) ? steps.at(0) : undefined;
}
