/** Runs a replay and compares every tick. It keeps one state, however long the replay is. */
import type { Game } from "../core/declare/game.ts";
import { attempt, type TicktapeError } from "../core/failure.ts";
import type { Probe } from "../core/sim/run-systems.ts";
import type { Simulation } from "../core/sim/simulation.ts";
import { type Difference, diffSnapshots } from "../core/snapshot/diff.ts";
import type { Outcome } from "../core/state/outcome.ts";
import { low32 } from "../core/xxh64.ts";
import { systemFailureOf } from "./crash.ts";
import { unpackKeyframe } from "./keyframe.ts";
import type { Expected, Keyframe, Replay } from "./replay.ts";
import { readScript, type Script } from "./script.ts";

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
  /** How many ticks were compared, after the first state. */
  readonly ticks: number;
  /** The last tick that the run finished. */
  readonly endTick: number;
  readonly outcome: Outcome | null;
  /** Whether the outcome has the recorded `result`. */
  readonly endsAsRecorded: boolean;
  readonly divergence?: Divergence;
  /** Set if the start state is from another version of the game, which can explain a divergence at the first tick. */
  readonly startVersion?: { readonly recorded: number; readonly current: number };
}

export type Verification =
  | ({ readonly ok: true; readonly status: "passed" } & Comparison)
  | ({ readonly ok: false; readonly status: "diverged"; readonly tick: number } & Comparison)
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
  const script = readScript(game, replay);
  if (!script.ok) return { ok: false, status: "refused", error: script.error };
  const run = new ComparedRun(script.value, replay.expected);
  const error = systemFailureOf(() => run.play(probes, replay.crash !== null));
  const { ticks, endTick, outcome, divergence } = run;
  const endsAsRecorded = !error && outcome?.result === replay.expected.outcome?.result;
  const recorded = replay.start?.game.version ?? game.version;
  const comparison = {
    ticks,
    endTick,
    outcome,
    endsAsRecorded,
    ...(divergence && { divergence }),
    ...(recorded !== game.version && { startVersion: { recorded, current: game.version } }),
  };
  if (error)
    return { ok: false, status: "crashed", tick: divergence?.tick ?? (error.tick as number), error, ...comparison };
  if (divergence) return { ok: false, status: "diverged", tick: divergence.tick, ...comparison };
  return { ok: true, status: "passed", ...comparison };
}

class ComparedRun {
  ticks = 0;
  endTick: number;
  outcome: Outcome | null = null;
  divergence: Divergence | undefined;
  readonly #script: Script;
  readonly #expected: Expected;
  #awaited: Keyframe | undefined;

  constructor(script: Script, expected: Expected) {
    this.#script = script;
    this.#expected = expected;
    this.endTick = script.firstTick;
  }

  play(probes: readonly Probe[], thenTheCrashTick: boolean): void {
    const script = this.#script;
    const { checks, finalHash, outcome } = this.#expected;
    const sim = script.begin(probes);
    // Counted here, not by the sim: a run that has ended stays at its tick while the replay goes on.
    for (let tick = script.firstTick; tick <= script.lastTick; tick++) {
      if (tick > script.firstTick) script.advance(sim);
      if (!this.divergence) this.ticks = tick - script.firstTick;
      this.#compare(tick, () => low32(sim.digest()) === checks[this.ticks]);
      if (tick === script.lastTick) {
        script.feed(sim);
        this.#compare(tick, () => sim.hash() === finalHash && sameOutcome(sim.outcome, outcome));
      }
      sim.drainEvents();
      this.endTick = sim.tick;
      this.outcome = sim.outcome;
      if (this.#awaited?.tick === tick) this.#diffKeyframe(sim, this.#awaited);
    }
    if (thenTheCrashTick) sim.step();
  }

  #compare(tick: number, matches: () => boolean): void {
    if (this.divergence || matches()) return;
    this.divergence = { tick };
    this.#awaited = this.#expected.keyframes.find((keyframe) => keyframe.tick >= tick);
  }

  #diffKeyframe(sim: Simulation, keyframe: Keyframe): void {
    this.divergence = { ...(this.divergence as Divergence), keyframe: diffKeyframe(sim, keyframe) };
  }
}

/** `sim` is at the keyframe's tick. */
export function diffKeyframe(sim: Simulation, keyframe: Keyframe): KeyframeDiff {
  const diff = attempt(() => diffSnapshots(unpackKeyframe(keyframe), sim.snapshot()));
  return { tick: keyframe.tick, differences: diff.ok ? diff.value : null };
}

function sameOutcome(a: Outcome | null, b: Outcome | null): boolean {
  return a?.result === b?.result && a?.cause === b?.cause && a?.phase === b?.phase;
}
