/** The one `step` that browsers, tests, the CLI and bots all share, and all else that moves a sim. */

import { expectInteger, fail, raise, refuse, type TicktapeError } from "../../values/internal.ts";
import { expectSavable } from "../game/external.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import { CellWriter } from "../kernel/cell-writer.ts";
import { checkAction } from "../kernel/check-action.ts";
import type { Controls } from "../kernel/input.ts";
import { runSystems } from "../kernel/run-systems.ts";
import type { Surroundings } from "../kernel/running.ts";
import type { ScheduledSystem } from "../kernel/schedule.ts";
import { State, type StateImage } from "../kernel/state.ts";
import { type Snapshot, takeWholeSnapshot } from "../snapshot/snapshot.ts";
import { Ancestry } from "./ancestry.ts";
import { expectCheckpoint, type FullCheckpoint, takeCheckpoint } from "./checkpoint.ts";
import { disposingAfter } from "./disposing.ts";
import { surroundingsOf } from "./externals.ts";
import { changingSystems, openingSystems } from "./level.ts";
import { type AnySurface, checkPose, createSurface, type Pose, poserFor } from "./poses.ts";
import { ReadableSim } from "./readable-sim.ts";
import type { Checkpoint, ReadonlySim, Sim } from "./sim-api.ts";
import type { InputOwner, Observer, Opening, Probe, Remote, SimReader } from "./tool-api.ts";

/** The members beyond `Sim` are for this package's own recorder, player and tools. One that only looks takes a `SimReader`. */
export class Simulation extends ReadableSim implements Sim, SimReader {
  /** Input that has been checked goes in here, even while `ignoresInput` is set. */
  readonly controls: Pick<Controls, "give" | "dropPending" | "held" | "pending" | "onRead">;
  readonly debug: AnySurface | null;
  readonly observers = new Set<Observer>();
  readonly #ancestry = new Ancestry();
  #probes: readonly Probe[] = [];
  #opening: Opening | undefined;
  #posesAtTick = 0;
  #crash: TicktapeError | undefined;
  #inputOwner: InputOwner = "player";
  readonly #surroundings: Surroundings;
  readonly #makePose: (pose: Pose) => void;

  constructor(state: State<Game>, cells = new CellWriter()) {
    super(state, cells);
    this.controls = state.controls;
    this.#surroundings = surroundingsOf(state);
    this.#makePose = poserFor(this, state);
    this.debug = createSurface(this);
  }

  /** Those that are attached. The game may have others. */
  get probes(): readonly Probe[] {
    return this.#probes;
  }
  get opening(): Opening | undefined {
    return this.#opening;
  }
  get posesAtTick(): number {
    return this.#posesAtTick;
  }
  get crash(): TicktapeError | undefined {
    return this.#crash;
  }
  /** True during playback, when the replay is the only source of input. */
  get ignoresInput(): boolean {
    return this.#inputOwner === "replay";
  }
  /** The match that moves this sim and takes its input, if one does. */
  get remote(): Remote | undefined {
    return typeof this.#inputOwner === "object" ? this.#inputOwner : undefined;
  }

  /** Returns a function that takes these probes off again. A fork has none of them. */
  attach(...probes: readonly Probe[]): () => void {
    this.#probes = [...this.#probes, ...probes];
    return () => {
      this.#probes = this.#probes.filter((probe) => !probes.includes(probe));
    };
  }

  takeInputFrom(owner: InputOwner): void {
    this.#inputOwner = owner;
  }

  /** Runs `systems`, unrecorded, and then opens the level that they asked for, if any. */
  run(systems: readonly ScheduledSystem<Context>[]): TicktapeError | undefined {
    const { state } = this;
    this.journal.check = 0;
    let error = this.#runSystems(systems);
    state.clocksBefore = undefined;
    for (let changes = 0; state.levelChange; changes++) {
      const change = state.levelChange;
      state.levelChange = undefined;
      if (error || state.status.outcome) break;
      error = this.#runSystems(changingSystems(state, change, changes));
    }
    for (let index = 0; index < state.parts.length; index++) state.parts[index].settle?.();
    return error;
  }

  /**
   * The one way to put a sim in another state. `from` says where the image came from:
   * - a checkpoint, which also knows the events and poses on the way to it;
   * - `"past"`: this sim was in that state on its way to the present, so the events up to that tick stay;
   * - `"blank"`: nothing has run on it, and the opening systems now do. This needs no save;
   * - `"elsewhere"`: anything else. No event stays.
   */
  restore(image: StateImage, from: FullCheckpoint | "past" | "blank" | "elsewhere" = "elsewhere"): void {
    if (from === "blank") this.#expectOwn("start over");
    const checkpoint = typeof from === "object" ? from : undefined;
    const own = checkpoint?.journal === this.journal.identity ? checkpoint : undefined;
    this.state.restore(image);
    if (checkpoint || from === "past") this.journal.rewind(this.tick, own?.events);
    else this.journal.clear();
    this.#opening = checkpoint?.opening;
    this.#posesAtTick = checkpoint?.posesAtTick ?? 0;
    this.#crash = undefined;
    const isPast = this.#ancestry.goTo(own?.moment) || from === "past";
    if (from === "blank") this.open();
    for (const observer of this.observers) observer.rewound?.(isPast);
  }

  step(ticks = 1): void {
    expectInteger(ticks, "the number of ticks to step", 0);
    this.#expectOwn("step");
    if (this.crash) raise(this.crash);
    for (let left = ticks; left > 0 && this.outcome === null; left--) this.advance();
  }

  /** One tick of a run that has neither ended nor crashed. */
  advance(): void {
    const { state } = this;
    this.#opening = undefined;
    this.#posesAtTick = 0;
    const { status } = state;
    const actions = state.beginTick();
    this.#crash = this.run(this.game.schedule);
    state.controls.endTick();
    if (this.crash) {
      state.tick--;
      state.status = status;
      for (const observer of this.observers) observer.crashed?.(actions, this.crash);
      raise(this.crash);
    }
    for (const observer of this.observers) observer.ticked?.(actions);
  }

  /** A pose from outside. Like input, it is ignored during playback. */
  pose(name: string, args: readonly unknown[]): void {
    const pose = checkPose(this.game, name, args);
    if (!this.ignoresInput) this.applyPose(pose);
  }

  /** Does all of it, or throws and does none. */
  applyPose(pose: Pose): void {
    this.#expectWhole("pose");
    this.#expectOwn("pose");
    if (this.outcome) fail("bad-call", `cannot pose ${pose.name}: the run ended at tick ${this.tick}; rewind first`);
    this.#makePose(pose);
    this.#opening = undefined;
    this.#posesAtTick++;
    for (const observer of this.observers) observer.posed?.(pose);
  }

  act(action: unknown): void {
    this.#expectIdle("give input");
    const checked = checkAction(this.game, action, this.entities.names.resolve);
    if (this.remote) this.remote.act(checked);
    else if (!this.ignoresInput && !this.crash && this.outcome === null) this.state.controls.give(checked);
  }
  press(name: string, player?: number): void {
    this.act({ type: "press", name, player });
  }
  release(name: string, player?: number): void {
    this.act({ type: "release", name, player });
  }
  setAxis(name: string, value: number, player?: number): void {
    this.act({ type: "axis", name, value, player });
  }
  setPointer(name: string, x: number, y: number, player?: number): void {
    this.act({ type: "pointer", name, x, y, player });
  }
  dispatch(name: string, payload?: unknown, player?: number): void {
    this.act({ type: "intent", name, payload, player });
  }

  snapshot(): Snapshot {
    this.#expectWhole("take a snapshot");
    expectSavable(this.game, "save");
    return takeWholeSnapshot(this.state);
  }

  fork(): Simulation {
    this.#expectWhole("fork");
    expectSavable(this.game, "fork");
    return this.forkFrom(this.capture());
  }

  /** `image` is a capture of the present state. A caller that forks at every tick can use one image for all. */
  forkFrom(image: StateImage): Simulation {
    const fork = new Simulation(State.from(this.game, image), this.cells);
    fork.#opening = this.#opening;
    fork.#posesAtTick = this.#posesAtTick;
    return fork;
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    this.#expectWhole("take a checkpoint");
    expectSavable(this.game, "take a checkpoint");
    return takeCheckpoint(this, this.#ancestry.mark(), reuse);
  }

  rewind(checkpoint: Checkpoint): void {
    this.#expectOwn("rewind");
    expectSavable(this.game, "rewind");
    const full = expectCheckpoint(this.game, checkpoint);
    this.restore(full.image, full);
  }

  /** Takes on the state and the events of `origin`, and disposes of that. If it throws, nothing has changed. */
  copyFrom(origin: Simulation): void {
    this.rewind(disposingAfter(origin, () => origin.checkpoint()));
    // The count stays, or a page would take these for new events and play their effects.
    const { total } = this.journal;
    this.journal.clear();
    for (const { tick, type, payload } of origin.events()) this.journal.emit(tick, type, payload);
    this.journal.total = total;
  }

  /** Runs the opening systems on a blank state. If they throw, the sim is left as a crash leaves it. */
  open(): void {
    const { level } = this;
    this.#crash = this.run(openingSystems(this.game, level));
    if (this.#crash) raise(this.#crash);
    this.#opening = { level, events: this.journal.check, isFresh: this.level === level };
  }

  dispose(): void {
    this.#expectIdle("dispose of a sim");
    this.externals.dispose();
  }

  #runSystems(systems: readonly ScheduledSystem<Context>[]): TicktapeError | undefined {
    return runSystems(this.externals.around(systems), this.state, this.context, this, this.#surroundings);
  }

  #expectIdle(what: string): void {
    if (this.state.gate.open) fail("bad-call", `cannot ${what} while this sim's own game code is running`);
  }

  #expectOwn(what: string): void {
    this.#expectIdle(what);
    if (this.remote) fail("bad-call", `cannot ${what}: this sim belongs to a match, and only match.update() moves it`);
  }

  #expectWhole(what: string): void {
    this.#expectIdle(what);
    if (this.crash)
      fail("bad-call", `cannot ${what}: the last tick is half run, so rewind first. ${this.crash.message}`);
  }
}

/** The engine's side of a sim that a user handed in. */
export function internalsOf<G extends Game>(sim: ReadonlySim<G>): Simulation {
  const simulation = sim as unknown as Simulation | undefined;
  return simulation?.observers ? simulation : refuse("the sim", "from createSim, restoreSim or fork", sim);
}
