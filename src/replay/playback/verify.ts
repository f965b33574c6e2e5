/** Runs a replay, compares every tick and asks the invariants. It keeps one state, however long the replay is. */
import type { Difference, Game, Outcome, TicktapeError } from "../../core/index.ts";
import { attempt, diffSnapshots, type Probe, type Simulation } from "../../core/internal.ts";
import { unpackKeyframe } from "../file/keyframe.ts";
import type { Keyframe, Replay } from "../file/replay.ts";
import { checkInputs } from "./checked-inputs.ts";
import { ComparedPlayback } from "./compare.ts";
import type { PlaybackFault } from "./fault.ts";
import { recordedTrace } from "./trace.ts";

export interface KeyframeDiff {
  readonly tick: number;
  /** Empty if the states agree again by then, and `null` if the keyframe is damaged. */
  readonly differences: readonly Difference[] | null;
}

export interface Divergence {
  /** The first tick whose state is not the recorded one. */
  readonly tick: number;
  /** The first keyframe from that tick on, if the run got that far. */
  readonly keyframe?: KeyframeDiff;
}

/** What running a replay showed. */
export interface Comparison {
  /** How many ticks ran and were compared, after the first state. */
  readonly ticks: number;
  /** The last tick that the run finished. */
  readonly endTick: number;
  readonly outcome: Outcome | null;
  /** Whether the outcome has the recorded `result`. */
  readonly endsAsRecorded: boolean;
  readonly divergence?: Divergence;
  /** The first broken invariant and the crash, of those that the run has. */
  readonly faults: readonly PlaybackFault[];
  /** Set if the start state is from another version of the game, which can explain a divergence at the first tick. */
  readonly startVersion?: { readonly recorded: number; readonly current: number };
}

export type Verification =
  | ({ readonly ok: true; readonly status: "passed" } & Comparison)
  | ({ readonly ok: false; readonly status: "diverged"; readonly tick: number } & Comparison)
  /** Every tick is as recorded, and one of them breaks an invariant. */
  | ({ readonly ok: false; readonly status: "broken"; readonly tick: number } & Comparison)
  /** A system threw. `tick` is the first that went wrong, which is earlier if the run diverged first. */
  | ({
      readonly ok: false;
      readonly status: "crashed";
      readonly tick: number;
      readonly error: TicktapeError;
    } & Comparison)
  /** The replay does not fit the game, and was not run. */
  | { readonly ok: false; readonly status: "refused"; readonly error: TicktapeError };

export function verifyReplay(game: Game, replay: Replay): Verification {
  return verifyUnder([], game, replay);
}

export function verifyUnder(probes: readonly Probe[], game: Game, replay: Replay): Verification {
  const inputs = checkInputs(game, replay);
  if (!inputs.ok) return { ok: false, status: "refused", error: inputs.error };
  const run = new ComparedPlayback(inputs.value, recordedTrace(replay), { probes, lookFor: ["invariant"] });
  while (!run.done && run.divergedAt === undefined) {
    run.sim.journal.clear();
    run.step();
  }
  const divergence = run.divergedAt === undefined ? undefined : divergenceOf(run, run.divergedAt, replay);
  const { error, faults, trace } = run.playTo();

  const { firstTick, lastTick } = run.inputs;
  const endTick = Math.min(firstTick + Math.max(trace.checks.length - 1, 0), lastTick);
  const outcome = trace.final?.outcome ?? null;
  const recorded = replay.start?.game.version ?? game.version;
  const comparison = {
    ticks: (divergence?.tick ?? endTick) - firstTick,
    endTick,
    outcome,
    endsAsRecorded: !error && outcome?.result === replay.expected.outcome?.result,
    ...(divergence && { divergence }),
    faults,
    ...(recorded !== game.version && { startVersion: { recorded, current: game.version } }),
  };
  const tick = Math.min(...[divergence, ...faults].flatMap((found) => found?.tick ?? []));
  if (error) return { ok: false, status: "crashed", tick, error, ...comparison };
  if (divergence) return { ok: false, status: "diverged", tick, ...comparison };
  if (faults.length > 0) return { ok: false, status: "broken", tick, ...comparison };
  return { ok: true, status: "passed", ...comparison };
}

/** Plays on to the next keyframe. A run that has ended before it is compared as it ended. */
function divergenceOf(run: ComparedPlayback, tick: number, { expected }: Replay): Divergence {
  const keyframe = expected.keyframes.find((keyframe) => keyframe.tick >= tick);
  if (!keyframe || run.playTo(keyframe.tick).error) return { tick };
  return { tick, keyframe: diffKeyframe(run.sim, keyframe) };
}

/** `sim` is at the keyframe's tick. */
export function diffKeyframe(sim: Simulation, keyframe: Keyframe): KeyframeDiff {
  const diff = attempt(() => diffSnapshots(unpackKeyframe(keyframe), sim.snapshot()));
  return { tick: keyframe.tick, differences: diff.ok ? diff.value : null };
}
