/** One unbroken line of a sim's ticks: its actions, and what they gave. Any stretch up to the present is a replay. */
import {
  type CheckedAction,
  expectSavable,
  type Pose,
  type Simulation,
  type StateImage,
  snapshotOf,
  whyUnsavable,
} from "../../core/internal.ts";
import { chosenIn } from "../file/config-overrides.ts";
import { inStreamOrder, type Replay, type ReplayInputs, type TimedAction } from "../file/replay.ts";
import { timedAction } from "../playback/checked-inputs.ts";
import { crashOf } from "../playback/fault.ts";
import { Expectations } from "./expectations.ts";

export type Source = Pick<ReplayInputs, "recordedOn" | "build">;

interface AfterPose {
  readonly check: number;
  readonly posesAtTick: number;
  /** The check of the events of its tick's poses, up to this one. */
  readonly events: number;
}

export class Recording {
  protected readonly sim: Simulation;
  protected readonly expectations: Expectations;
  /** The state at the first tick, before its poses. */
  protected first: StateImage;
  /** Whether the seed, level and config alone lead to that state. */
  #isFresh: boolean;
  readonly #firstLevel: string | null | undefined;
  readonly #source: Source;
  #actions: TimedAction[] = [];
  /** Where each pose left the sim, to tell how many of a tick's poses a rewind has kept. */
  readonly #afterPose = new WeakMap<TimedAction, AfterPose>();

  constructor(sim: Simulation, source: Source) {
    // With no start state to be had, a run whose first level opened another is recorded from that first level.
    const { opening } = sim;
    const isRedirected = opening?.isFresh === false && whyUnsavable(sim.game) !== undefined;
    this.#firstLevel = isRedirected ? opening.level : undefined;
    this.#isFresh = opening?.isFresh || isRedirected;
    if (!this.#isFresh && this.standsAlone) expectSavable(sim.game, "record from the middle of a run");
    this.sim = sim;
    this.first = sim.capture();
    this.#source = source;
    this.expectations = new Expectations(sim);
  }

  crashed(actions: readonly CheckedAction[]): void {
    for (const action of actions) this.add(timedAction(this.sim.tick, action));
  }

  ticked(actions: readonly CheckedAction[]): void {
    for (const action of actions) this.add(timedAction(this.sim.tick - 1, action));
    this.expectations.note();
  }

  posed(made: Pose): void {
    const pose = timedAction(this.sim.tick, made);
    this.add(pose);
    const { expectations, sim } = this;
    this.#afterPose.set(pose, {
      check: expectations.look(),
      posesAtTick: sim.posesAtTick,
      events: expectations.notePose(),
    });
  }

  /** After a rewind: forgets what came later. Returns false if the sim is now in a state that this recording never saw. */
  backUp(): boolean {
    const { tick, posesAtTick } = this.sim;
    const check = this.expectations.look();
    const matches = this.actionsFrom(tick).filter(
      (action) => action.tick === tick && this.#afterPose.get(action)?.check === check,
    );
    const isBeforePoses = this.expectations.checkAt(tick) === check;
    // Poses that only emit share a check, and the count tells them apart. A loaded save has no count.
    const lastPose =
      matches.find((pose) => this.#afterPose.get(pose)?.posesAtTick === posesAtTick) ??
      (isBeforePoses ? undefined : matches.at(-1));
    if (!isBeforePoses && !lastPose) return false;
    this.#actions.length = this.#actions.findLastIndex((action) => action === lastPose || action.tick < tick) + 1;
    this.expectations.forgetAfter(tick, lastPose && this.#afterPose.get(lastPose)?.events);
    return true;
  }

  /** From `first`, which is the state at one of this recording's ticks, before its poses. */
  toReplay(first = this.first): Replay {
    return { ...this.inputsFrom(first), expected: this.expectations.expected(first) };
  }

  /** Whether its replays must hold the state that they start in, where a seed does not lead to it. */
  protected get standsAlone(): boolean {
    return true;
  }

  protected add(action: TimedAction): void {
    this.#actions.push(action);
  }

  protected actionsFrom(tick: number): TimedAction[] {
    return this.#actions.slice(this.#actions.findLastIndex((action) => action.tick < tick) + 1);
  }

  protected forgetBefore(first: StateImage): void {
    this.first = first;
    this.#isFresh = false;
    this.#actions = this.actionsFrom(first.tick);
    this.expectations.forgetBefore(first);
  }

  protected inputsFrom(first: StateImage): ReplayInputs {
    const { game, tick, controls, crash } = this.sim;
    const pending = controls.pending.map((action) => timedAction(tick, action));
    const needsStart = this.standsAlone && !(first === this.first && this.#isFresh);
    const start = needsStart ? snapshotOf(game, first, { isWhole: true }) : null;
    return {
      game: { id: game.id, version: game.version },
      tickRate: game.tickRate,
      seed: first.seed,
      level: this.#firstLevel ?? first.status.level,
      config: start?.config ?? chosenIn(game, first.status.config),
      start,
      length: this.expectations.lastTick - first.tick,
      actions: inStreamOrder([...this.actionsFrom(first.tick), ...pending]),
      crash: crash ? crashOf(crash) : null,
      ...this.#source,
    };
  }
}
