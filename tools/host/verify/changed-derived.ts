/**
 * Finds a derived value that is no longer what its builder gives, by playing with it built afresh, as after a load.
 * That sees into typed arrays, private fields and closures alike, and a change that alters no run is never blamed.
 */
import { derivedValuesOf, type SimReader } from "../../../src/core/internal.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { type CheckedInputs, firstMismatch, type Trace, TracedPlayback } from "../../../src/replay/internal.ts";
import { openInputs } from "../runner/open-inputs.ts";
import { defineTask } from "../runner/task.ts";

/** Its multiples fall evenly between whole numbers, and keep step with none of a game's periods. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface ChangedDerived {
  /** More than one only if none changes the run alone. */
  readonly names: readonly string[];
  /** The first that differs. */
  readonly tick: number;
}

/** Builds afresh after every tick, or after about `rebuilds` of them. */
export function findChangedDerived(
  inputs: CheckedInputs,
  rebuilds = Number.POSITIVE_INFINITY,
): ChangedDerived | undefined {
  const share = rebuilds / (inputs.lastTick - inputs.firstTick);
  /** Each comes after its sources. */
  const used = new Set<string>();
  function play(afresh: readonly string[]): Trace {
    function onTick({ world, tick }: SimReader): void {
      const values = derivedValuesOf(world);
      for (const declared of values.declared) {
        used.add(declared.name);
        if ((tick * GOLDEN_RATIO) % 1 < share && afresh.includes(declared.name)) values.forget(declared);
      }
    }
    return new TracedPlayback(inputs, { onTick }).finish().trace;
  }
  const plain = play([]);
  function tryAfresh(names: readonly string[]): ChangedDerived | undefined {
    const tick = firstMismatch(plain, play(names));
    return tick === undefined ? undefined : { names, tick };
  }
  const together = used.size > 0 ? tryAfresh([...used]) : undefined;
  // Where two plain runs differ, a difference proves nothing.
  if (!together || tryAfresh([])) return undefined;
  for (const name of together.names) {
    const alone = tryAfresh([name]);
    if (alone) return alone;
  }
  return together;
}

export default defineTask(import.meta.url, async (inputs: ReplayInputs, subject) =>
  findChangedDerived((await openInputs(subject, inputs)).inputs),
);
