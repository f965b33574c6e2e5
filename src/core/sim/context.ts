/** Builds the one context that all of a sim's systems receive. It always shows the current state. */
import type { Context } from "../declare/system.ts";
import { refuseWrite } from "../gate.ts";
import type { Journal } from "../state/journal.ts";
import { checkOutcome } from "../state/outcome.ts";
import type { State } from "../state/state.ts";
import { createWorld } from "../world/world.ts";

export function createContext(state: State, journal: Journal): Context {
  const { gate, game } = state;
  return Object.freeze<Context>({
    world: createWorld(state.store, gate),
    input: state.controls.input,
    rng: state.streams.root,
    time: Object.freeze({
      dt: 1 / game.tickRate,
      get tick() {
        return state.tick;
      },
      get elapsed() {
        return state.tick / game.tickRate;
      },
    }),
    get config() {
      return state.facts.config;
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
