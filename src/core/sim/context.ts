/** Builds the one context that all of a sim's systems receive. It always shows the current state. */
import type { Resource } from "../declare/component.ts";
import { checkLevel } from "../declare/levels.ts";
import type { Context } from "../declare/system.ts";
import { expectArray, expectObject } from "../expect.ts";
import { refuseWrite } from "../gate.ts";
import type { Journal } from "../state/journal.ts";
import { checkOutcome } from "../state/outcome.ts";
import type { State } from "../state/state.ts";
import { createTime } from "../time/create-time.ts";
import { createWorld } from "../world/world.ts";

export function createContext(state: State, journal: Journal): Context {
  const { gate, game } = state;
  return Object.freeze<Context>({
    world: createWorld(state.store, gate),
    input: state.controls.input,
    rng: state.streams.root,
    time: createTime(state),
    get config() {
      return state.facts.config;
    },
    get level() {
      return state.facts.level;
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
      if (state.facts.outcome === null) state.facts = { ...state.facts, outcome: checked };
    },
  });
}
