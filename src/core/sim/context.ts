/** Builds the one context that all of a sim's systems receive. It always shows the current state. */

import { checkLevel } from "../game/levels.ts";
import type { Context } from "../game/system.ts";
import { createTime } from "../kernel/create-time.ts";
import type { Journal } from "../kernel/journal.ts";
import { checkOutcome } from "../kernel/outcome.ts";
import type { State } from "../kernel/state.ts";
import type { Resource } from "../store/component.ts";
import { createWorld } from "../store/world.ts";
import { expectArray, expectObject } from "../values/expect.ts";
import { refuseWrite } from "../values/gate.ts";

export function createContext(state: State, journal: Journal): Context {
  const { gate, game } = state;
  return Object.freeze<Context>({
    world: createWorld(state.store, gate),
    input: state.controls.input,
    rng: state.streams.root,
    time: createTime(state),
    get config() {
      return state.status.config;
    },
    get level() {
      return state.status.level;
    },
    changeLevel(level, options = {}) {
      if (!gate.open) refuseWrite("change the level");
      expectObject(options, "the options of changeLevel", ["keep"]);
      const keep = expectArray(options.keep ?? [], "keep").slice() as Resource[];
      for (const kept of keep) state.store.tableOf(kept, "resource");
      const change = { level: checkLevel(game, level), keep };
      state.levelChange ??= change;
    },
    emit(type, payload) {
      if (!gate.open) refuseWrite("emit an event");
      journal.emit(state.tick, type, payload);
    },
    end(outcome) {
      if (!gate.open) refuseWrite("end the run");
      const checked = checkOutcome(outcome, "the outcome");
      if (state.status.outcome === null) state.status = { ...state.status, outcome: checked };
    },
  });
}
