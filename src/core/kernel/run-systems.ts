/** Runs game code with the gate open. Whatever stops it comes back as one error that names the tick and the system. */

import type { Context } from "../game/system.ts";
import { changingSystems } from "../sim/level.ts";
import { attempt, fail, messageOf, TicktapeError } from "../values/failure.ts";
import type { ScheduledSystem } from "./schedule.ts";
import type { State } from "./state.ts";

/** Lets a tool look on, system by system. It must not change the state. */
export interface Probe {
  enter?(system: string, state: State): void;
  leave?(system: string, state: State): void;
}

const MAX_LEVEL_CHANGES = 100;

/** Runs `systems`, and then opens the level that they asked for, if any. */
export function runAndSettle(
  systems: readonly ScheduledSystem[],
  state: State,
  context: Context,
  probes: readonly Probe[],
): TicktapeError | undefined {
  let error = runSystems(systems, state, context, probes);
  state.clocksBefore = undefined;
  // A level may itself ask for another as it opens.
  for (let changes = 0; state.levelChange; changes++) {
    const change = state.levelChange;
    state.levelChange = undefined;
    if (error || state.status.outcome) break;
    error = runSystems(
      changes < MAX_LEVEL_CHANGES ? changingSystems(state, change) : ENDLESS_CHANGE,
      state,
      context,
      probes,
    );
  }
  state.store.tidy();
  return error;
}

const ENDLESS_CHANGE: readonly ScheduledSystem[] = [
  {
    name: "change level",
    run: () => fail("bad-call", `${MAX_LEVEL_CHANGES} levels in a row called changeLevel as they opened`),
  },
];

function runSystems(
  systems: readonly ScheduledSystem[],
  state: State,
  context: Context,
  probes: readonly Probe[],
): TicktapeError | undefined {
  let index = 0;
  state.gate.open = true;
  const result = attempt(() => {
    for (; index < systems.length; index++) {
      const { name, run } = systems[index];
      for (let probe = 0; probe < probes.length; probe++) probes[probe].enter?.(name, state);
      const returned: unknown = run(context);
      if (returned !== undefined) refuseUnfinished(returned);
      for (let probe = 0; probe < probes.length; probe++) probes[probe].leave?.(name, state);
    }
  });
  state.gate.open = false;
  if (result.ok) return undefined;
  const { tick } = state;
  const system = systems[index].name;
  const message = `the system "${system}" failed at tick ${tick}: ${messageOf(result.error)}`;
  return new TicktapeError("system-failed", message, { tick, system, cause: result.error });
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
