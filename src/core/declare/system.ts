/** Systems, and all that they are given. */
import { expectFunction, expectInteger, expectObject } from "../expect.ts";
import type { Input } from "../state/input.ts";
import type { Outcome } from "../state/outcome.ts";
import type { Rng } from "../state/rng.ts";
import type { ReadonlyWorld, World } from "../world/world-api.ts";
import type { Fields, Values } from "./field.ts";

export interface Time {
  /** The tick that is running: 0 in `setup`, then 1, 2, 3. */
  readonly tick: number;
  /** Seconds per tick. */
  readonly dt: number;
  /** Seconds since tick 0, derived from the tick and so free of drift. */
  readonly elapsed: number;
}

/** `Config` is the type of the game's `config` fields, for a system that reads them. */
export interface Context<Config extends Fields = Fields> {
  readonly world: World;
  readonly input: Input;
  readonly time: Time;
  readonly rng: Rng;
  readonly config: Readonly<Values<Config>>;
  /** Adds an event to the journal. The payload is plain data, and is copied. */
  readonly emit: (type: string, payload?: unknown) => void;
  /** Ends the run once this tick has finished. The first call wins. */
  readonly end: (outcome: Outcome) => void;
}

export type System<Config extends Fields = Fields> = (context: Context<Config>) => void;

/** What game code gets when it may look and not touch. */
export interface ReadContext<Config extends Fields = Fields> extends Pick<Context<Config>, "time" | "config"> {
  readonly world: ReadonlyWorld;
}

/** Returns true if something that should hold after every tick does. */
export type Invariant<Config extends Fields = Fields> = (context: ReadContext<Config>) => boolean;

export interface EveryOptions {
  /** Fire on ticks `phase`, `phase + period` and so on. From 0, the default, to `period - 1`. */
  readonly phase?: number;
}

/** A system that runs on every `period`th tick, first on tick `period`. It keeps the name of `system`. */
export function every<Config extends Fields = Fields>(
  period: number,
  system: System<Config>,
  options: EveryOptions = {},
): System<Config> {
  expectInteger(period, "the period of every(), in ticks,", 1);
  expectFunction(system, "the system of every()");
  expectObject(options, "the options of every()", ["phase"]);
  const phase = expectInteger(options.phase ?? 0, "the phase of every()", 0, period - 1);
  const periodic: System<Config> = (context) => (context.time.tick % period === phase ? system(context) : undefined);
  return Object.defineProperty(periodic, "name", { value: system.name });
}
