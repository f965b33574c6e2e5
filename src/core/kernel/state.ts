/** Everything that decides a sim's future: the kernel's own state and the game's parts. Also its copy in memory. */

import type { Gate, JsonObject } from "../../values/internal.ts";
import type { ActionDeclaration, CheckedAction } from "./action.ts";
import type { ClockDeclaration } from "./clock.ts";
import { advanced, type Clocks } from "./clock-state.ts";
import { Controls } from "./input.ts";
import type { Outcome } from "./outcome.ts";
import type { Part, PartDeclaration } from "./part.ts";
import { type Draws, Streams } from "./rng.ts";

/** What the kernel needs of a game. */
export interface KernelGame {
  readonly tickRate: number;
  /** Sorted by name, as are `clocks`. */
  readonly actions: readonly ActionDeclaration[];
  readonly clocks: readonly ClockDeclaration[];
  readonly parts: readonly PartDeclaration[];
}

/** The small values of the state. The record is replaced, never changed, so a copy can share it. */
export interface RunStatus {
  readonly config: JsonObject;
  readonly level: string | null;
  readonly outcome: Outcome | null;
  readonly clocks: Clocks;
}

export interface LevelChange {
  readonly level: string;
  /** Declarations whose values outlast the level. */
  readonly keep: readonly unknown[];
}

export interface StateImage {
  readonly tick: number;
  readonly seed: number;
  readonly status: RunStatus;
  readonly parts: readonly unknown[];
  readonly draws: Draws;
  readonly held: readonly CheckedAction[];
  readonly pending: readonly CheckedAction[];
}

export class State<G extends KernelGame = KernelGame> {
  readonly game: G;
  readonly gate: Gate = { open: false };
  /** One for each of the game's declarations. */
  readonly parts: readonly Part[];
  readonly streams: Streams;
  readonly controls: Controls;
  tick = 0;
  status: RunStatus;
  /** Only within a tick: the clocks before it began. */
  clocksBefore: Clocks | undefined;
  /** Only within a tick or a pose: the level to open when it ends. */
  levelChange: LevelChange | undefined;

  constructor(game: G, seed: number, status: RunStatus) {
    this.game = game;
    this.status = status;
    this.parts = game.parts.map((declaration) => declaration.create(this.gate));
    this.streams = new Streams(seed, this.gate);
    this.controls = new Controls(game);
  }

  static from<G extends KernelGame>(game: G, image: StateImage): State<G> {
    const state = new State(game, image.seed, image.status);
    state.restore(image);
    return state;
  }

  part<P extends Part>(declaration: PartDeclaration<P>): P {
    return this.parts[this.game.parts.indexOf(declaration)] as P;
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
      parts: this.parts.map((part, index) => part.capture(reuse?.parts[index])),
      draws: this.streams.drawn(),
      held: this.controls.held(),
      pending: this.controls.pending.slice(),
    };
  }

  restore(image: StateImage): void {
    this.tick = image.tick;
    this.status = image.status;
    for (let index = 0; index < this.parts.length; index++) this.parts[index].restore(image.parts[index]);
    this.streams.restore(image.seed, image.draws);
    this.controls.restore(image.held, image.pending);
  }
}
