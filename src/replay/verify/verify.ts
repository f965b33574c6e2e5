/** Runs a replay, compares every tick and every event, and checks its health. If it differs, says whether it plays the same. */
import type { Difference, Game, Outcome } from "../../core/index.ts";
import { diffSnapshots, disposingAfter, disposingOnFailure, type SimReader } from "../../core/internal.ts";
import { allSteps, attemptAs, TicktapeError, unlessThrows, unwrap } from "../../values/internal.ts";
import { goalOf, parseClaim } from "../claims/claims.ts";
import { NOTHING_REACHED, type Reached, reachedAfter } from "../claims/reached.ts";
import { unpackKeyframe } from "../file/keyframe.ts";
import type { Keyframe, Replay } from "../file/replay.ts";
import { findReferences } from "../history/references.ts";
import { type CheckedInputs, checkInputs, upTo } from "../playback/checked-inputs.ts";
import { ComparedPlayback } from "../playback/compare.ts";
import type { NaNFault, PlaybackFault } from "../playback/fault.ts";
import { inputMigrationsFor } from "../playback/migrate-replay.ts";
import { Playback } from "../playback/playback.ts";
import { recordedTrace } from "../playback/trace.ts";
import { eventSumsFor } from "./event-sums.ts";
import { judgeInSteps, type Verdict } from "./verdict.ts";

/** How long a run may go on past its inputs, to reach an ending or a crash that has moved. */
const PLAY_ON_SECONDS = 5;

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
  /** The first tick whose events are not the recorded ones, or not in their order, if the states agree that far. */
  readonly eventsDifferAt?: number;
  /** How many ticks it played past its inputs, in search of the recorded ending or crash. */
  readonly playedOn?: number;
  /** The first NaN, the first broken invariant and the crash, of those that the run has. */
  readonly faults: readonly PlaybackFault[];
  /** What the file says that it proves, and its run does not. Only an edit of the file leads to that. */
  readonly unproved?: readonly string[];
  /** Set if the start state is from another version of the game, which can explain a divergence at the first tick. */
  readonly startVersion?: { readonly recorded: number; readonly current: number };
  /** The version of the game that recorded it, if a migration of inputs has run. */
  readonly migratedFrom?: number;
}

export type Verification =
  /** `oldNaN` is in a run that was recorded before format 3, when a NaN failed no replay. */
  | ({ readonly ok: true; readonly status: "passed"; readonly oldNaN?: NaNFault } & Comparison)
  /** If only events differ there is no `divergence`, and in a file with no event checks `tick` is the earliest at which they can. */
  | ({ readonly ok: false; readonly status: "diverged"; readonly tick: number } & Comparison & Verdict)
  /** Every tick is as recorded, and one of them holds a NaN or breaks an invariant, or something is `unproved`. */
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

export function verifyReplay(game: Game, recorded: Replay): Verification {
  const inputs = checkInputs(game, recorded);
  if (!inputs.ok) return { ok: false, status: "refused", error: inputs.error };
  const claims = attemptAs("bad-replay", () => recorded.proves?.filter((text) => parseClaim(text).kind !== "code"));
  if (!claims.ok) return { ok: false, status: "refused", error: claims.error };
  let compared = compare(inputs.value, recorded);
  let replay = recorded;
  // For as long as every state is the recorded one, so is every entity number.
  if (compared.divergence && recorded.references) {
    compared.run.dispose();
    const { inputs: renumbered, lost } = findReferences(game, recorded);
    if (lost) {
      const message = `it diverged at tick ${compared.divergence.tick}, and then ${lost.reason}`;
      return { ok: false, status: "refused", error: new TicktapeError("no-entity", message, { tick: lost.tick }) };
    }
    replay = renumbered;
    compared = compare(unwrap(checkInputs(game, replay)), replay);
  }
  const { run, divergence, haveOtherSums, reached: attained } = compared;
  const eventsDifferAt = run.divergedAt === run.statesDifferAt ? undefined : run.eventsDifferAt;
  // Before the verdict's own run, as a game may allow only one at a time.
  const playedOn = disposingAfter(run, () => (divergence && !run.error ? playOn(run, replay) : undefined));
  const verdict =
    !run.error && (run.divergedAt !== undefined || haveOtherSums) ? allSteps(judgeInSteps(game, replay)) : undefined;
  const further = verdict?.playsTheSame ? undefined : playedOn;

  const { firstTick, lastTick } = run.inputs;
  const trace = run.uncopiedTrace;
  const reached = Math.min(firstTick + Math.max(trace.checks.length - 1, 0), lastTick);
  const error = run.error ?? further?.error;
  const found = run.faults.map((fault) => (fault.kind === "nan" ? withWriter(fault, run.inputs) : fault));
  const faults = [
    ...found,
    ...(further?.faults ?? []).filter(({ kind }) => !found.some((fault) => fault.kind === kind)),
  ];
  const outcome = further ? further.sim.outcome : (trace.final?.outcome ?? null);
  const startVersion = replay.start?.game.version ?? game.version;
  const comparison = {
    ticks: (run.divergedAt ?? reached) - firstTick,
    endTick: further?.sim.tick ?? reached,
    outcome,
    endsAsRecorded:
      !error && (replay.crash ? trace.final?.outcome : outcome)?.result === replay.expected.outcome?.result,
    ...(divergence && { divergence }),
    ...(eventsDifferAt !== undefined && { eventsDifferAt }),
    ...(further && { playedOn: further.sim.tick - lastTick }),
    faults,
    ...(startVersion !== game.version && { startVersion: { recorded: startVersion, current: game.version } }),
    ...(inputMigrationsFor(game, recorded).length > 0 && { migratedFrom: recorded.game.version }),
  };
  const tick = Math.min(run.divergedAt ?? Number.POSITIVE_INFINITY, ...faults.map((fault) => fault.tick));
  if (error) return { ok: false, status: "crashed", tick, error, ...comparison };
  if (verdict) {
    const first = run.divergedAt !== undefined ? tick : Math.min(tick, verdict.changes.at(0)?.from ?? firstTick);
    return { ok: false, status: "diverged", tick: first, ...comparison, ...verdict };
  }
  const unproved = claims.value?.filter((text) => !goalOf(game, text, firstTick)(attained, run.sim)) ?? [];
  if (unproved.length > 0)
    return { ok: false, status: "broken", tick: Math.min(tick, reached), ...comparison, unproved };
  const { eventChecks, holdsNaN } = replay.expected;
  if (faults.length === 1 && faults[0].kind === "nan" && (holdsNaN || !eventChecks))
    return { ok: true, status: "passed", ...comparison, faults: [], oldNaN: faults[0] };
  if (faults.length > 0) return { ok: false, status: "broken", tick, ...comparison };
  return { ok: true, status: "passed", ...comparison };
}

/** Plays to the end, and leaves the run to be disposed of. */
function compare(
  inputs: CheckedInputs,
  replay: Replay,
): { run: ComparedPlayback; divergence?: Divergence; haveOtherSums: boolean; reached: Reached } {
  const sums = eventSumsFor(replay);
  let [seen, reached] = [0, NOTHING_REACHED];
  function onFed(sim: SimReader): void {
    if (sums) for (const event of sim.journal.since(seen)) sums.note(event);
    seen = sim.journal.total;
    reached = reachedAfter(reached, sim);
  }
  const run = new ComparedPlayback(inputs, recordedTrace(replay), { health: "quick", onFed });
  return disposingOnFailure(run, () => {
    while (!run.done && run.statesDifferAt === undefined) run.step();
    const divergence = run.statesDifferAt === undefined ? undefined : divergenceOf(run, run.statesDifferAt, replay);
    run.playTo();
    return { run, divergence, haveOtherSums: sums?.differ() === true, reached };
  });
}

/** Plays to the NaN again, and this time searches after each system. A tick's poses are made by the step after it. */
function withWriter(fault: NaNFault, inputs: CheckedInputs): NaNFault {
  const { faults } = new Playback(inputs, { health: "exact" }).finish(fault.tick + 1);
  return faults.find((again): again is NaNFault => again.kind === "nan") ?? fault;
}

/**
 * A run that has left its recording may reach its crash or its ending a little later. It goes on with what is held.
 * For an ending, the result is returned only if it gets there.
 */
function playOn({ sim, inputs }: Playback, { crash, expected }: Replay): Playback | undefined {
  if (sim.outcome || !(crash || expected.outcome)) return undefined;
  const idle = { ...upTo(inputs, inputs.lastTick + PLAY_ON_SECONDS * sim.game.tickRate), feed() {} };
  const further = new Playback(idle, { sim, health: "exact" }).playTo();
  return crash || (!further.error && further.sim.outcome?.result === expected.outcome?.result) ? further : undefined;
}

/** Plays on to the next keyframe. A run that has ended before it is compared as it ended. */
function divergenceOf(run: ComparedPlayback, tick: number, { expected }: Replay): Divergence {
  const keyframe = expected.keyframes.find((keyframe) => keyframe.tick >= tick);
  if (!keyframe || run.playTo(keyframe.tick).error) return { tick };
  return { tick, keyframe: diffKeyframe(run.sim, keyframe) };
}

/** `sim` is at the keyframe's tick. */
export function diffKeyframe(sim: SimReader, keyframe: Keyframe): KeyframeDiff {
  const differences = unlessThrows(() => diffSnapshots(unpackKeyframe(keyframe), sim.reader.snapshot()));
  return { tick: keyframe.tick, differences: differences ?? null };
}
