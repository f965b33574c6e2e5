/** A policy plays a game: it looks, and answers with actions. */
import type { Game } from "../core/declare/game.ts";
import type { ActionOf, ReadonlySim } from "../core/sim/sim-api.ts";
import type { Rng } from "../core/state/rng.ts";

export interface PolicyContext<G extends Game = Game>
  extends Pick<ReadonlySim<G>, "world" | "tick" | "level" | "config"> {
  /** The policy's own generator. Drawing from it leaves the game's streams alone. */
  readonly rng: Rng;
}

/** Called before each tick. A button stays down, and an axis or a pointer stays put, until an action moves it. */
export type Policy<G extends Game = Game> = (context: PolicyContext<G>) => readonly ActionOf<G>[] | undefined;
