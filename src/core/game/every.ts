/** Systems that run once in so many ticks of a clock. */

import { expectFunction, expectInteger, expectObject } from "../../values/internal.ts";
import type { Fields } from "../fields/field.ts";
import type { ClockDeclaration } from "../kernel/clock.ts";
import type { System } from "./system.ts";

export interface EveryOptions {
  /** Fire on ticks `phase`, `phase + period` and so on. From 0, the default, to `period - 1`. */
  readonly phase?: number;
  /** Default: the game's clock. */
  readonly clock?: ClockDeclaration;
}

/**
 * A system that runs on every `period`th tick of its clock, first on tick `period`: never while that stands still,
 * and more than once in a tick if it is fast enough. It keeps the name of `system`.
 */
export function every<Config extends Fields = Fields>(
  period: number,
  system: System<Config>,
  options: EveryOptions = {},
): System<Config> {
  expectInteger(period, "the period of every(), in ticks,", 1);
  expectFunction(system, "the system of every()");
  expectObject(options, "the options of every()", ["phase", "clock"]);
  const { clock } = options;
  const phase = expectInteger(options.phase ?? 0, "the phase of every()", 0, period - 1);
  const periodic: System<Config> = (context) => {
    const { now, steps } = clock ? context.time.of(clock) : context.time;
    // Passed on, so that the schedule can refuse a promise.
    let returned: unknown;
    for (let tick = now - steps + 1; tick <= now; tick++) if (tick % period === phase) returned = system(context);
    return returned;
  };
  return Object.defineProperty(periodic, "name", { value: system.name });
}
