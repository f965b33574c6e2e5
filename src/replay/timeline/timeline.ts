/**
 * What today's code makes of a replay, learnt in one pass that its owner runs a slice at a time: checkpoints to seek
 * from, the ticks of inputs and events, where it leaves the recording, and how it ends.
 */
import type { Game } from "../../core/declare/game.ts";
import { type Result, reading, unwrap } from "../../core/failure.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import type { Outcome } from "../../core/state/outcome.ts";
import { low32 } from "../../core/xxh64.ts";
import { type CrashReport, crashReportOf, systemFailureOf } from "../crash.ts";
import { lastTickOf, type Replay, withCrashTick } from "../replay.ts";
import { readScript, type Script } from "../script.ts";
import { Checkpoints } from "./checkpoints.ts";
import { Lane, Lanes } from "./lane.ts";

/** Fails if the replay does not fit the game, or the game's `setup` throws. */
export function openTimeline(game: Game, replay: Replay): Result<Timeline> {
  return reading("bad-replay", () => new Timeline(replay, unwrap(readScript(game, replay))));
}

export class Timeline {
  readonly replay: Replay;
  readonly script: Script;
  readonly firstTick: number;
  /** The recording's last tick, or the one that crashed in it. */
  readonly lastTick: number;
  readonly checkpoints: Checkpoints;
  /** Today's check at each tick from the first. */
  readonly checks: Uint32Array;
  /** An input is marked at the tick that takes it, which is the one after it was given. */
  readonly inputs: Lanes;
  readonly events: Lanes;
  /** Every tick whose state is not the recorded one. */
  readonly mismatches: Lane;
  /** The furthest tick that can be sought. Once indexed, it is where the run ends, which may be a tick that crashed. */
  reached: number;
  isIndexed = false;
  /** The first of the mismatches. */
  divergence: number | undefined;
  outcome: Outcome | null = null;
  crash: CrashReport | undefined;
  readonly #sim: Simulation;

  constructor(replay: Replay, script: Script) {
    this.replay = replay;
    this.script = script;
    this.firstTick = this.reached = script.firstTick;
    this.lastTick = lastTickOf(withCrashTick(replay));
    this.checks = new Uint32Array(replay.length + 1);
    this.inputs = new Lanes(this.firstTick, this.lastTick);
    this.events = new Lanes(this.firstTick, this.lastTick);
    this.mismatches = new Lane("differs", this.firstTick, this.lastTick);
    for (const { type, name, tick } of replay.actions) {
      this.inputs.mark(type === "pose" ? `pose ${name}` : name, Math.min(tick + 1, this.lastTick));
    }
    this.#sim = script.begin();
    this.checkpoints = new Checkpoints(this.#sim);
    this.#guarded(() => this.#note());
  }

  /** Indexes up to `ticks` more ticks. */
  index(ticks = Number.POSITIVE_INFINITY): void {
    this.#guarded(() => {
      for (let left = ticks; left > 0 && !this.isIndexed; left--) {
        if (++this.reached > this.script.lastTick) {
          // The tick that crashed in the recording has no check to compare.
          this.#sim.step();
          this.#close();
        } else {
          this.script.advance(this.#sim);
          this.checkpoints.offer(this.#sim);
          this.#note();
        }
      }
    });
  }

  #guarded(work: () => void): void {
    const error = systemFailureOf(work);
    if (!error) return;
    this.crash = { ...crashReportOf(error), tick: this.reached };
    this.#close();
  }

  #note(): void {
    const sim = this.#sim;
    const { checks, finalHash } = this.replay.expected;
    const at = this.reached - this.firstTick;
    this.checks[at] = low32(sim.digest());
    let matches = this.checks[at] === checks[at];
    if (this.reached === this.script.lastTick) {
      this.script.feed(sim);
      matches &&= sim.hash() === finalHash;
    }
    if (!matches) {
      this.divergence ??= this.reached;
      this.mismatches.mark(this.reached);
    }
    this.#markEvents();
    if (sim.outcome || this.reached === this.lastTick) this.#close();
  }

  #markEvents(): void {
    for (const { type } of this.#sim.drainEvents()) this.events.mark(type, this.reached);
  }

  #close(): void {
    this.#markEvents();
    this.outcome = this.#sim.outcome;
    this.isIndexed = true;
  }
}
