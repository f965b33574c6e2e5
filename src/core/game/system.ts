/** Systems, and all that they are given. */

import type { External } from "../externals/external-part.ts";
import type { Fields, Values } from "../fields/field.ts";
import type { ReadonlyTime, Time } from "../kernel/clock.ts";
import type { Input } from "../kernel/input.ts";
import type { Outcome } from "../kernel/outcome.ts";
import type { Rng } from "../kernel/rng.ts";
import type { Resource } from "../store/component.ts";
import type { ReadonlyWorld, World } from "../store/world-api.ts";

/** `Config` is the type of the game's `config` fields, for a system that reads them. */
export interface Context<Config extends Fields = Fields> {
  readonly world: World;
  readonly input: Input;
  readonly time: Time;
  readonly rng: Rng;
  readonly config: Readonly<Values<Config>>;
  /** The level that is open, or `null` in a game with none. */
  readonly level: string | null;
  /**
   * Opens a level once this tick or pose has finished. Every entity goes, every resource that is not in `keep` returns
   * to its initial values, and every clock to scale 1. The first call wins, and `end` wins over it.
   */
  readonly changeLevel: (level: string, options?: { readonly keep?: readonly (Resource | External)[] }) => void;
  /** Adds an event to the journal. The payload is plain data, and is copied. */
  readonly emit: (type: string, payload?: unknown) => void;
  /** Ends the run once this tick has finished. The first call wins. */
  readonly end: (outcome: Outcome) => void;
}

export type System<Config extends Fields = Fields> = (context: Context<Config>) => void;

/** What game code gets when it may look and not touch. */
export interface ReadContext<Config extends Fields = Fields> extends Pick<Context<Config>, "config" | "level"> {
  readonly time: ReadonlyTime;
  readonly world: ReadonlyWorld;
}

/** Returns true if something that should hold after every tick does. */
export type Invariant<Config extends Fields = Fields> = (context: ReadContext<Config>) => boolean;
