/** Everything that decides a sim's future, and its copy in memory. */

import type { Game } from "../game/game.ts";
import type { LevelChange } from "../sim/level.ts";
import { Store } from "../store/store.ts";
import { captureStore, restoreStore, type StoreImage } from "../store/store-image.ts";
import type { Gate } from "../values/gate.ts";
import type { JsonObject } from "../values/json-value.ts";
import type { CheckedAction } from "./action.ts";
import { advanced, type Clocks } from "./clock-state.ts";
import { Controls } from "./input.ts";
import type { Outcome } from "./outcome.ts";
import { type Draws, Streams } from "./rng.ts";

/** The small parts of the state. The record is replaced, never changed, so a copy can share it. */
export interface RunStatus {
  readonly config: JsonObject;
  readonly level: string | null;
  readonly outcome: Outcome | null;
  readonly clocks: Clocks;
}

export interface StateImage {
  readonly tick: number;
  readonly seed: number;
  readonly status: RunStatus;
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
  status: RunStatus;
  /** Only within a tick: the clocks before it began. */
  clocksBefore: Clocks | undefined;
  /** Only within a tick or a pose: the level to open when it ends. */
  levelChange: LevelChange | undefined;

  constructor(game: Game, seed: number, status: RunStatus) {
    this.game = game;
    this.status = status;
    this.store = new Store(game.components, game.resources, this.gate);
    this.streams = new Streams(seed, this.gate);
    this.controls = new Controls(game);
  }

  /** `pre_advance`: moves to the next tick, with its input and its clocks. Returns the actions that it took. */
  beginTick(): readonly CheckedAction[] {
    this.tick++;
    this.clocksBefore = this.status.clocks;
    const clocks = advanced(this.clocksBefore);
    if (clocks !== this.clocksBefore) this.status = { ...this.status, clocks };
    return this.controls.inject();
  }

  capture(reuse?: StateImage): StateImage {
    return {
      tick: this.tick,
      seed: this.streams.seed,
      status: this.status,
      store: captureStore(this.store, reuse?.store),
      draws: this.streams.drawn(),
      held: this.controls.held(),
      pending: this.controls.pending.slice(),
    };
  }

  restore(image: StateImage): void {
    this.tick = image.tick;
    this.status = image.status;
    restoreStore(this.store, image.store);
    this.streams.restore(image.seed, image.draws);
    this.controls.restore(image.held, image.pending);
  }
}
