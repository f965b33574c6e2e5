/** Everything that decides a sim's future, and its copy in memory. */
import type { CheckedAction } from "../declare/action.ts";
import type { Game } from "../declare/game.ts";
import type { Gate } from "../gate.ts";
import type { JsonObject } from "../json-value.ts";
import type { LevelChange } from "../sim/level.ts";
import { advanced, type Clocks } from "../time/clock-state.ts";
import { Store } from "../world/store.ts";
import { captureStore, restoreStore, type StoreImage } from "../world/store-image.ts";
import { Controls } from "./input.ts";
import type { Outcome } from "./outcome.ts";
import { type Draws, Streams } from "./rng.ts";

/** The small parts of the state. The record is replaced, never changed, so a copy can share it. */
export interface Facts {
  readonly config: JsonObject;
  readonly level: string | null;
  readonly outcome: Outcome | null;
  readonly clocks: Clocks;
}

export interface StateImage {
  readonly tick: number;
  readonly seed: number;
  readonly facts: Facts;
  readonly store: StoreImage;
  readonly draws: Draws;
  readonly held: readonly CheckedAction[];
  readonly pending: readonly CheckedAction[];
}

export class State {
  readonly game: Game;
  readonly gate: Gate = { open: false };
  readonly store: Store;
  readonly streams: Streams;
  readonly controls: Controls;
  tick = 0;
  facts: Facts;
  /** Only within a tick: the clocks before it began. */
  clocksBefore: Clocks | undefined;
  /** Only within a tick or a pose: the level to open when it ends. */
  levelChange: LevelChange | undefined;

  constructor(game: Game, seed: number, facts: Facts) {
    this.game = game;
    this.facts = facts;
    this.store = new Store(game.components, game.resources, this.gate);
    this.streams = new Streams(seed, this.gate);
    this.controls = new Controls(game);
  }

  /** `pre_advance`: moves to the next tick, with its input and its clocks. Returns the actions that it took. */
  beginTick(): readonly CheckedAction[] {
    this.tick++;
    this.clocksBefore = this.facts.clocks;
    const clocks = advanced(this.clocksBefore);
    if (clocks !== this.clocksBefore) this.facts = { ...this.facts, clocks };
    return this.controls.inject();
  }

  capture(reuse?: StateImage): StateImage {
    return {
      tick: this.tick,
      seed: this.streams.seed,
      facts: this.facts,
      store: captureStore(this.store, reuse?.store),
      draws: this.streams.drawn(),
      held: this.controls.held(),
      pending: this.controls.pending.slice(),
    };
  }

  restore(image: StateImage): void {
    this.tick = image.tick;
    this.facts = image.facts;
    restoreStore(this.store, image.store);
    this.streams.restore(image.seed, image.draws);
    this.controls.restore(image.held, image.pending);
  }
}
