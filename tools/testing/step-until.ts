/** Waits in ticks, never for ever: a wait ends with what it waited for, or with the reason that did not come. */

import type { GameEvent } from "../../src/core/index.ts";
import type { Simulation } from "../../src/core/internal.ts";
import { HealthWatch } from "../../src/replay/internal.ts";
import { expectInteger, expectObject, expectText, fail, refuse, show } from "../../src/values/internal.ts";
import { faultLines } from "../host/terminal/faults.ts";
import { counted, outcomeWords, plain } from "../host/terminal/words.ts";
import type { Budget } from "./test-world-api.ts";

const DEFAULT_SECONDS = 60;
const SHOWN_SOURCE = 120;

/** Stops early if the run ends, and fails after the first tick that leaves a NaN or breaks an invariant. */
export function stepChecked(sim: Simulation, ticks = 1): void {
  const health = new HealthWatch();
  for (let left = expectInteger(ticks, "the number of ticks to step", 0); left > 0 && !sim.outcome; left--) {
    sim.step();
    health.check(sim);
    if (health.faults.length > 0) fail("bad-call", health.faults.flatMap(faultLines).join("\n"));
  }
}

export function stepUntilEvent(sim: Simulation, type: string, budget: Budget): GameEvent {
  expectText(type, "the event type of stepUntil");
  const from = sim.tick + 1;
  const find = (): GameEvent | undefined => sim.events({ type, from })[0];
  wait(sim, find, budget, () => {
    const types = [...new Set(sim.events().map((event) => show(event.type)))];
    return `an event ${show(type)}${types.length > 0 ? ` (types seen: ${types.join(", ")})` : ""}`;
  });
  return find() as GameEvent;
}

export function stepUntilTrue<W>(sim: Simulation, world: W, condition: (world: W) => unknown, budget: Budget): number {
  if (typeof condition !== "function") refuse("what stepUntil waits for", "an event type or a function", condition);
  function holds(): unknown {
    const result = condition(world);
    if (result instanceof Promise) fail("bad-call", "the condition of stepUntil returned a promise; remove async");
    return result;
  }
  return wait(sim, holds, budget, () => {
    const source = plain(String(condition).replace(/\s+/g, " "));
    return source.length > SHOWN_SOURCE ? `${source.slice(0, SHOWN_SOURCE)}…` : source;
  });
}

function wait(sim: Simulation, isDone: () => unknown, budget: Budget, describe: () => string): number {
  expectObject(budget, "the options of stepUntil", ["maxTicks"]);
  const maxTicks = expectInteger(budget.maxTicks ?? DEFAULT_SECONDS * sim.game.tickRate, "maxTicks", 0);
  for (let ticks = 0; ; ticks++) {
    if (isDone()) return ticks;
    if (sim.outcome || ticks === maxTicks) {
      const reason = sim.outcome ? `the run ended in ${outcomeWords(sim.outcome)}` : "maxTicks ran out";
      fail("bad-call", `stepUntil waited ${counted(ticks, "tick")} for ${describe()}, and ${reason}`);
    }
    stepChecked(sim);
  }
}
