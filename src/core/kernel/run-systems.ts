/** Runs game code with the gate open. Whatever stops it comes back as one error that names the tick and the system. */

import { attempt, fail, type Gate, messageOf, TicktapeError, unwrap } from "../../values/internal.ts";
import { running, type Surroundings, surround } from "./running.ts";
import type { ScheduledSystem } from "./schedule.ts";
import type { State } from "./state.ts";

/** Lets a tool look on, system by system. It must not change the state. */
export interface SystemProbe<View> {
  enter?(system: string, state: View): void;
  leave?(system: string, state: View): void;
}

/** The probes, and what they are shown. */
export interface Onlookers<View> {
  /** Those that every sim of the game has. They come first. */
  readonly game: { readonly probes: readonly SystemProbe<View>[] };
  readonly probes: readonly SystemProbe<View>[];
  readonly reader: View;
}

export function runSystems<Context, View>(
  systems: readonly ScheduledSystem<Context>[],
  state: State,
  context: Context,
  { game, probes: own, reader }: Onlookers<View>,
  surroundings: Surroundings,
): TicktapeError | undefined {
  const probes = game.probes.length === 0 ? own : own.length === 0 ? game.probes : [...game.probes, ...own];
  let index = 0;
  const outer = running.current;
  state.gate.open = true;
  const result = attempt(() => {
    for (; index < systems.length; index++) {
      const { name, run } = systems[index];
      for (let probe = 0; probe < probes.length; probe++) probes[probe].enter?.(name, reader);
      surround(surroundings);
      const returned: unknown = run(context);
      surround(outer);
      if (returned !== undefined) refuseUnfinished(returned);
      for (let probe = 0; probe < probes.length; probe++) probes[probe].leave?.(name, reader);
    }
  });
  state.gate.open = false;
  surround(outer);
  if (result.ok) return undefined;
  const { tick } = state;
  const system = systems[index].name;
  const message = `the system "${system}" failed at tick ${tick}: ${messageOf(result.error)}`;
  return new TicktapeError("system-failed", message, { tick, system, cause: result.error });
}

/** Runs game code that may only look, even in the middle of a tick. */
export function withGateShut<T>(gate: Gate, surroundings: Surroundings | undefined, work: () => T): T {
  const [wasOpen, outer] = [gate.open, surround(surroundings)];
  gate.open = false;
  const result = attempt(work);
  gate.open = wasOpen;
  surround(outer);
  return unwrap(result);
}

function refuseUnfinished(returned: unknown): void {
  if (Object.prototype.toString.call(returned).endsWith("Generator]")) {
    fail("bad-call", "it is a generator, whose body would never run. Keep its progress in the world, and count ticks");
  }
  const subscribe = (returned as PromiseLike<unknown> | null)?.then;
  if (typeof subscribe !== "function") return;
  // The rest of it will meet a closed gate and reject. That would be a second report of the same mistake.
  subscribe.call(returned, undefined, () => {});
  fail(
    "bad-call",
    "it returned a promise. Systems are synchronous: keep what it waits for in the world, and count ticks",
  );
}
