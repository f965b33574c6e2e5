/**
 * From a mismatch at a tick to its system and fields. Both whole runs are repeated with that tick watched, because
 * running the one tick again would disturb the very state that is being hunted.
 */
import { firstMismatch, partingAt, type Trace } from "../../src/replay/internal.ts";
import { withLine } from "../host/lines/parting-line.ts";
import type { Mismatch } from "./finding.ts";
import type { Trial } from "./trials.ts";

/** A game with a random input may part at another tick each time. */
const MAX_REPEATS = 4;

export interface Earliest {
  readonly tick: number;
  readonly trace: Trace;
}

export function earliestMismatch(baseline: Trace, traces: readonly Trace[]): Earliest | undefined {
  let earliest: Earliest | undefined;
  for (const trace of traces) {
    const tick = firstMismatch(baseline, trace);
    if (tick !== undefined && (!earliest || tick < earliest.tick)) earliest = { tick, trace };
  }
  return earliest;
}

/** A minified run's systems go by the names that they have in the source. */
function namedAs({ watched: originals = [] }: Trace, trace: Trace): Trace {
  const watched = trace.watched?.map((result) => ({
    ...result,
    system: originals.find(({ order }) => order === result.order)?.system ?? result.system,
  }));
  return { ...trace, watched };
}

/** The stacks of code that was bundled, minified or rewritten do not lead to the saved files' lines. */
function runsTheFiles({ experiment }: Trial): boolean {
  return experiment !== undefined && !experiment.after?.some((step) => step === "minified" || step === "skewed-powers");
}

function withoutStacks(trace: Trace): Trace {
  return { ...trace, writes: trace.writes?.map((system) => ({ ...system, stacks: [] })) };
}

interface Located extends Mismatch {
  /** The externals that the crash is about. It is no part of the finding. */
  readonly failedExternals?: Trace["failedExternals"];
}

export async function locate(plain: Trial, failed: readonly Trial[], firstTick: number): Promise<Located> {
  const [trial] = failed;
  const found = { kind: "mismatch", cause: trial.cause, when: failed.map(({ when }) => when) } as const;
  let tick = firstTick;
  for (let repeat = 0; repeat < MAX_REPEATS; repeat++) {
    const [expected, actual] = await Promise.all([plain.run(tick), trial.run(tick)]);
    const again = expected.value && actual.value && earliestMismatch(expected.value[0], actual.value);
    if (!again) continue;
    const crash = again.trace.crash?.tick === tick ? again.trace.crash : undefined;
    if (again.tick === tick) {
      const named = trial.cause === "names" ? namedAs(expected.value[0], again.trace) : again.trace;
      const parting = partingAt(tick, expected.value[0], runsTheFiles(trial) ? named : withoutStacks(named));
      const failedExternals = crash && again.trace.failedExternals;
      return { ...found, ...withLine(parting, { isSameCode: true }), crash, failedExternals };
    }
    tick = again.tick;
  }
  return { ...found, tick: firstTick, differences: [] };
}
