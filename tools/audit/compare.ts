/** Makes trials and holds them against the plain run. A cause is named only on the evidence of its own trial. */
import { firstMismatch, partingAt, type Trace } from "../../src/replay/internal.ts";
import { withLine } from "../host/lines/parting-line.ts";
import type { Answer } from "../host/runner/runner.ts";
import type { AuditFinding, Cause, Mismatch } from "./finding.ts";
import type { PlainRun } from "./plain-run-task.ts";
import type { Trial } from "./trials.ts";

/** A game with a random input may part at another tick each time. */
const MAX_REPEATS = 4;
/** How often a result must come again before it is not put down to luck. */
const REPEATS = 3;
/** Each of these is a fault of its own. The other causes mostly follow from one another. */
const SEPARATE_CAUSES: readonly Cause[] = ["locale", "names", "math", "rows", "load-order", "browser"];

/** `failedExternals` are those that the crash is about. They are no part of the finding. */
type Located = Mismatch & Pick<Trace, "failedExternals">;

export interface Attempt extends Omit<Answer<Trace[]>, "value"> {
  readonly trial: Trial;
  /** Of its first mismatch. Infinite if it has none. */
  readonly tick: number;
}

export function attemptAll(baseline: Trace, trials: readonly Trial[]): Promise<Attempt[]> {
  return Promise.all(
    trials.map(async (trial) => {
      const { value = [], stop } = await trial.run();
      return { trial, stop, tick: earliestMismatch(baseline, value)?.tick ?? Number.POSITIVE_INFINITY };
    }),
  );
}

export function hasFailed({ tick, stop }: Attempt): boolean {
  return stop !== undefined || Number.isFinite(tick);
}

/**
 * Reports the earliest mismatch of each separate cause and of the rest, and the first stop. `hasChance` says that
 * the game reads a clock or a random source, which can match by luck in one trial and not in the next.
 */
export async function findingsOf(
  { trace, externals }: PlainRun,
  plain: Trial,
  attempts: readonly Attempt[],
  hasChance = false,
): Promise<AuditFinding[]> {
  const rowsTick = attempts.find(({ trial }) => trial.cause === "rows")?.tick ?? Number.POSITIVE_INFINITY;
  // A load moves rows too, so from that tick on it is no evidence of anything else.
  const failed = attempts.filter(
    ({ trial, tick }) => tick < (trial.name === "load" ? rowsTick : Number.POSITIVE_INFINITY),
  );
  const isUnrepeatable =
    failed.some(({ trial }) => trial === plain) ||
    (hasChance && failed.length > 0 && !(await isRepeatable(trace, plain, earliestOf(failed)[0])));
  const separate = isUnrepeatable ? [] : SEPARATE_CAUSES;
  const groups = [
    failed.filter(({ trial }) => !separate.includes(trial.cause)),
    ...separate.map((cause) => failed.filter(({ trial }) => trial.cause === cause)),
  ];
  const findings: AuditFinding[] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const earliest = earliestOf(group);
    const trials = earliest.map(({ trial }) => trial);
    const { failedExternals, ...mismatch } = await locate(plain, trials, earliest[0].tick);
    findings.push(
      isUnrepeatable
        ? { ...mismatch, cause: plain.cause }
        : withWaivable(withSuspects(mismatch, externals, failedExternals), trials, externals),
    );
  }
  const stopped = attempts.find(({ stop }) => stop);
  if (stopped?.stop) findings.push({ kind: "stopped", when: stopped.trial.when, ...stopped.stop });
  return findings;
}

function earliestOf(attempts: readonly Attempt[]): Attempt[] {
  const first = Math.min(...attempts.map(({ tick }) => tick));
  return attempts.filter(({ tick }) => tick === first);
}

/** Whether plain runs always agree and the trial always fails at the same tick, which chance would not bring about. */
async function isRepeatable(baseline: Trace, plain: Trial, failed: Attempt): Promise<boolean> {
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const [alone, again] = await attemptAll(baseline, [plain, failed.trial]);
    if (hasFailed(alone) || again.tick !== failed.tick) return false;
  }
  return true;
}

function withWaivable(mismatch: Mismatch, failed: readonly Trial[], externals: readonly string[]): Mismatch {
  const waivable = (["twice", "interleaved"] as const).filter((run) => failed.some(({ name }) => name === run));
  return externals.length > 0 && waivable.length > 0 ? { ...mismatch, waivable } : mismatch;
}

/** Names the externals that differ or failed after a restore. If none does, what any of them lost may have spread. */
function withSuspects(
  mismatch: Mismatch,
  externals: readonly string[],
  failed: Trace["failedExternals"] = [],
): Mismatch {
  const { cause, differences } = mismatch;
  if (cause !== "unsaved-state" || externals.length === 0) return mismatch;
  const named = externals.filter(
    (name) =>
      differences.some(({ path }) => `${path}.`.startsWith(`${name}.`) || path.startsWith(`${name}[`)) ||
      failed.some((external) => external.name === name),
  );
  return { ...mismatch, externals: named.length > 0 ? named : externals };
}

function earliestMismatch(baseline: Trace, traces: readonly Trace[]): { tick: number; trace: Trace } | undefined {
  const mismatches = traces.flatMap((trace) => {
    const tick = firstMismatch(baseline, trace);
    return tick === undefined ? [] : { tick, trace };
  });
  return mismatches.sort((a, b) => a.tick - b.tick)[0];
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

/**
 * From a mismatch at a tick to its system and fields. Both whole runs are repeated with that tick watched, because
 * running the one tick again would disturb the very state that is being hunted.
 */
async function locate(plain: Trial, failed: readonly Trial[], firstTick: number): Promise<Located> {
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
