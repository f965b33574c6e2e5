/** Where the viewer stands and how it moves: along the replay or, after a take-over, on live input. */

import { createFrameDriver, type FrameDriver } from "../../../../src/core/index.ts";
import type { Simulation } from "../../../../src/core/internal.ts";
import type { Replay } from "../../../../src/replay/index.ts";
import {
  type Branch,
  Cursor,
  canBranch,
  startBranch,
  systemFailureOf,
  type Timeline,
} from "../../../../src/replay/internal.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Screen } from "./screen.ts";
import { approach } from "./slices.ts";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class Playhead {
  readonly driver: FrameDriver;
  cursor: Cursor;
  branch: Branch | undefined;
  readonly #screen: Screen;
  readonly #page: PageFrame | undefined;
  /** A seek waits for the next frame, so that a fast scrub costs one, and for the index to get there. */
  #wanted: number | undefined;

  constructor(timeline: Timeline, sim: Simulation, screen: Screen, page?: PageFrame) {
    this.cursor = new Cursor(timeline, timeline.firstTick, sim);
    this.#screen = screen;
    this.#page = page;
    this.driver = createFrameDriver({ sim, clock: () => performance.now(), step: () => this.#step() });
    this.driver.pause();
  }

  get tick(): number {
    const { sim, tick } = this.cursor;
    return this.branch ? (sim.crash?.tick ?? sim.tick) : tick;
  }

  /** Where it is, or is about to be. */
  get target(): number {
    return this.#wanted ?? this.tick;
  }

  get canTakeOver(): boolean {
    return !this.branch && canBranch(this.cursor);
  }

  /** Whether there is a branch with a tick of its own, which would be lost with it. */
  get hasPlayedBranch(): boolean {
    return this.branch !== undefined && this.tick > this.branch.from;
  }

  get isBranchPaused(): boolean {
    return this.branch !== undefined && this.driver.paused;
  }

  /** Whether the branch has come to an outcome or a crash, and so cannot go on. */
  get hasBranchEnded(): boolean {
    const { crash, outcome } = this.cursor.sim;
    return this.branch !== undefined && Boolean(crash || outcome);
  }

  seek(tick: number): void {
    if (this.branch) return;
    const { firstTick, lastTick } = this.cursor.timeline;
    this.driver.pause();
    this.#wanted = Math.min(Math.max(tick, firstTick), lastTick);
  }

  /** Carries out the latest seek, as far as the index goes and the frame allows. */
  settle(): void {
    if (this.#wanted === undefined) return;
    const { cursor } = this;
    const tick = Math.min(this.#wanted, cursor.timeline.reached);
    if (tick === cursor.tick + 1) this.driver.stepOnce();
    else if (tick !== cursor.tick) {
      this.#screen.jump();
      if (!approach(cursor, tick)) return;
    }
    if (tick === this.#wanted || cursor.timeline.isIndexed) this.#wanted = undefined;
  }

  stepForward(): void {
    // Two steps within a frame are two steps, and no jump.
    this.settle();
    if (this.branch) this.driver.stepOnce();
    else this.seek(this.target + 1);
  }

  togglePlay(): void {
    if (!this.driver.paused || this.hasBranchEnded) {
      this.driver.pause();
      return;
    }
    this.#stay();
    if (!this.branch && this.#isAtEnd) this.cursor.seek(this.cursor.timeline.firstTick);
    this.driver.resume();
  }

  takeOver(): void {
    this.#stay();
    if (!this.canTakeOver) return;
    this.branch = startBranch(this.cursor, navigator.userAgent);
    this.driver.speed = Math.min(this.driver.speed, 1);
    // With no devices to play on, input comes from the panel, a tick at a time.
    if (this.#screen.attachDevices()) this.driver.resume();
    else this.driver.pause();
  }

  /** Returns to the replay, at the tick of the take-over. */
  endBranch(): Replay {
    const branch = this.branch as Branch;
    const replay = branch.finish();
    this.open(this.cursor.timeline, branch.from);
    return replay;
  }

  open(timeline: Timeline, tick = timeline.firstTick): void {
    this.#screen.detachDevices();
    this.driver.pause();
    this.branch = this.#wanted = undefined;
    this.#screen.jump();
    this.cursor = new Cursor(timeline, timeline.firstTick, this.cursor.sim);
    if (!approach(this.cursor, tick)) this.#wanted = tick;
  }

  get #isAtEnd(): boolean {
    const { tick, timeline } = this.cursor;
    return timeline.isIndexed && tick === timeline.reached;
  }

  #stay(): void {
    this.settle();
    // Playing or taking over must not begin halfway through a seek.
    if (this.#wanted !== undefined) this.cursor.seek(this.#wanted);
    this.#wanted = undefined;
  }

  #step(): void {
    const { sim } = this.cursor;
    if (this.branch) {
      this.#screen.sampleDevices();
      systemFailureOf(() => sim.step());
    } else if (this.driver.paused || !this.#page?.isSeeking) this.cursor.step();
    if (this.branch ? this.hasBranchEnded : this.#isAtEnd) this.driver.pause();
  }
}
