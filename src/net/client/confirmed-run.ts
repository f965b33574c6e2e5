/** The run that all clients share. It takes only closed frames, so it is never rolled back, and its recording is the match's replay. */
import { disposingAfter, low32, readSnapshot, type Simulation, snapshotOf } from "../../core/internal.ts";
import type { RecordOptions } from "../../replay/index.ts";
import {
  BoundedRecording,
  checkSnapshotLimits,
  type LiveRecording,
  type Packed,
  packJson,
  startRecording,
  unpackJson,
} from "../../replay/internal.ts";
import { fail } from "../../values/internal.ts";
import { blockTicksOf, checkText } from "../protocol/checks.ts";
import type { AgreedOn, Entry, InputFrame } from "../protocol/messages.ts";
import { giveFrame } from "./give-frame.ts";
import { KeptStates } from "./kept-states.ts";
import { Reports } from "./reports.ts";

/** A client that has strayed is given a state of up to 20 s ago, and runs the frames since once more. */
const KEPT_FRAME_SECONDS = 30;
const NO_ENTRIES: readonly Entry[] = [];

export class ConfirmedRun {
  readonly sim: Simulation;
  readonly kept: KeptStates;
  readonly reports: Reports;
  /** The last frame that has come. */
  received = 0;
  readonly #blockTicks: number;
  readonly #live: LiveRecording<BoundedRecording>;
  readonly #frames = new Map<number, readonly Entry[]>();

  constructor(sim: Simulation, source: RecordOptions) {
    this.sim = sim;
    this.#blockTicks = blockTicksOf(sim.game.tickRate);
    this.#live = startRecording(sim, source, BoundedRecording);
    this.kept = new KeptStates(this.#blockTicks);
    this.reports = new Reports(this.#blockTicks);
    const ticked = (): void => {
      this.kept.keep(sim);
      this.reports.ticked(sim, this.recording.checkAt(sim.tick) as number);
    };
    sim.observers.add({ ticked, crashed: () => this.reports.crashed(sim.tick + 1) });
    ticked();
  }

  get recording(): BoundedRecording {
    return this.#live.recording();
  }

  get hasEnded(): boolean {
    return this.sim.outcome !== null || this.sim.crash !== undefined;
  }

  receive(upTo: number, frames: readonly InputFrame[]): void {
    this.received = Math.max(this.received, upTo);
    for (const { tick, entries } of frames) this.#frames.set(tick, entries);
  }

  /** Gives the sim the frame of its next tick, and returns that. */
  feed(): readonly Entry[] {
    const tick = this.sim.tick + 1;
    const entries = this.#frames.get(tick) ?? NO_ENTRIES;
    this.#frames.delete(tick - KEPT_FRAME_SECONDS * this.sim.game.tickRate);
    giveFrame(this.sim, entries);
    return entries;
  }

  /** Goes on from another client's state. Throws unless that is the one whose check the players agreed on. */
  jumpTo({ packed, check }: AgreedOn): void {
    const { sim } = this;
    const snapshot = unpackJson(packed, "the state");
    checkSnapshotLimits(snapshot);
    const image = disposingAfter(readSnapshot(sim.game, snapshot), (loaded) => {
      if (checkText(low32(loaded.digest())) !== check || loaded.controls.pending.length > 0)
        fail("bad-snapshot", "the state is not the one that the players agreed on");
      return loaded.capture();
    });
    sim.restore(image);
    this.received = Math.max(this.received, sim.tick);
    for (const tick of this.#frames.keys()) if (tick <= sim.tick) this.#frames.delete(tick);
    this.kept.clear();
    this.kept.keep(sim);
    this.reports.startAfter(sim.tick);
  }

  /** The latest state that ends a block or the run, for a client that is behind or has strayed. */
  offerState(): { readonly block: number; readonly packed: Packed } | undefined {
    const image = this.kept.lastBlockEnd;
    if (!image) return undefined;
    const snapshot = snapshotOf(this.sim.game, image, { isWhole: true });
    return { block: Math.floor(image.tick / this.#blockTicks), packed: packJson(JSON.stringify(snapshot)) };
  }
}
