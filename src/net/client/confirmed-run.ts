/** The run that all clients share. It takes only closed frames, so it is never rolled back, and its recording is the match's replay. */
import {
  disposingAfter,
  fail,
  low32,
  readSnapshot,
  type Simulation,
  snapshotOf,
  takeWholeSnapshot,
} from "../../core/internal.ts";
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
import { blockTicksOf, COMPARED_BLOCKS, CRASHED, checkText } from "../protocol/checks.ts";
import type { ClientMessage, Entry, InputFrame, Start } from "../protocol/messages.ts";
import { giveFrame } from "./give-frame.ts";
import { KeptStates } from "./kept-states.ts";

const NO_ENTRIES: readonly Entry[] = [];

export class ConfirmedRun {
  readonly sim: Simulation;
  readonly kept: KeptStates;
  /** The last frame that has come. */
  received = 0;
  readonly #blockTicks: number;
  readonly #live: LiveRecording<BoundedRecording>;
  readonly #frames = new Map<number, readonly Entry[]>();
  /** The first block whose checks this run has, and the first that the relay lacks. */
  #firstBlock = 0;
  #nextBlock = 0;

  constructor(sim: Simulation, source: RecordOptions) {
    this.sim = sim;
    this.#blockTicks = blockTicksOf(sim.game.tickRate);
    this.#live = startRecording(sim, source, BoundedRecording);
    this.kept = new KeptStates(this.#blockTicks);
    sim.observers.add({ ticked: () => this.kept.keep(sim) });
    this.kept.keep(sim);
  }

  get recording(): BoundedRecording {
    return this.#live.recording();
  }

  get hasEnded(): boolean {
    return this.sim.outcome !== null || this.sim.crash !== undefined;
  }

  receive(upTo: number, frames: readonly InputFrame[]): void {
    this.received = upTo;
    if (!this.hasEnded) for (const { tick, entries } of frames) this.#frames.set(tick, entries);
  }

  /** Gives the sim the frame of its next tick, and returns that. */
  feed(): readonly Entry[] {
    const tick = this.sim.tick + 1;
    const entries = this.#frames.get(tick) ?? NO_ENTRIES;
    this.#frames.delete(tick);
    giveFrame(this.sim, entries);
    return entries;
  }

  /** Goes on from another client's state. Throws unless that is the one whose check the players agreed on. */
  jumpTo({ packed, check }: NonNullable<Start["state"]>): void {
    const { sim } = this;
    const snapshot = unpackJson(packed, "the state");
    checkSnapshotLimits(snapshot);
    const image = sim.externals.shielded(() =>
      disposingAfter(readSnapshot(sim.game, snapshot), (loaded) => {
        if (checkText(low32(loaded.digest())) !== check || loaded.controls.pending.length > 0)
          fail("bad-snapshot", "the state is not the one that the players agreed on");
        return loaded.capture();
      }),
    );
    sim.takeOn(image, false);
    this.received = sim.tick;
    this.#frames.clear();
    this.kept.clear();
    this.kept.keep(sim);
    this.#firstBlock = this.#blockOf(sim.tick) + 1;
  }

  /** The latest state that ends a block, for a latecomer. */
  offerState(): { readonly block: number; readonly packed: Packed } | undefined {
    const image = this.kept.lastBlockEnd;
    if (!image) return undefined;
    const snapshot = snapshotOf(this.sim.game, image, takeWholeSnapshot);
    return { block: this.#blockOf(image.tick), packed: packJson(JSON.stringify(snapshot)) };
  }

  reportFrom(block: number): void {
    this.#nextBlock = block;
  }

  /** The blocks that have been finished since the last call, of those that the relay can still compare. */
  takeReports(): Extract<ClientMessage, { type: "checks" }>[] {
    const { tick, crash } = this.sim;
    const lastTick = crash ? tick + 1 : tick;
    const end = this.#blockOf(lastTick + 1 + (this.hasEnded ? this.#blockTicks - 1 : 0));
    const first = Math.max(this.#nextBlock, this.#firstBlock, this.#blockOf(this.received) - COMPARED_BLOCKS);
    const reports: Extract<ClientMessage, { type: "checks" }>[] = [];
    for (let block = first; block < end; block++) {
      let checks = "";
      for (let at = block * this.#blockTicks; at <= lastTick && this.#blockOf(at) === block; at++)
        checks += at > tick ? CRASHED : checkText(this.recording.checkAt(at) as number);
      reports.push({ type: "checks", block, checks });
      this.#nextBlock = block + 1;
    }
    return reports;
  }

  #blockOf(tick: number): number {
    return Math.floor(tick / this.#blockTicks);
  }
}
