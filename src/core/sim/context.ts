/** Builds the one context that all of a sim's systems receive. It always shows the current state. */

import { expectArray, expectObject, fail, refuse, refuseWrite } from "../../values/internal.ts";
import type { External } from "../externals/external-part.ts";
import type { Game } from "../game/game.ts";
import { checkLevel } from "../game/levels.ts";
import type { Context } from "../game/system.ts";
import { createTime } from "../kernel/create-time.ts";
import type { Journal } from "../kernel/journal.ts";
import { checkOutcome } from "../kernel/outcome.ts";
import type { Part, PartDeclaration } from "../kernel/part.ts";
import type { State } from "../kernel/state.ts";
import type { Resource } from "../store/component.ts";
import { createWorld } from "../store/world.ts";

const PART = Symbol.for("ticktape.part");

interface HasParts {
  readonly [PART]: <P extends Part>(declaration: PartDeclaration<P>) => P;
}

/** How a system reaches a part that the world has no method for. */
export function partOf<P extends Part>(context: Context, declaration: PartDeclaration<P>): P {
  return (context as Context & HasParts)[PART](declaration);
}

export function createContext(state: State<Game>, journal: Journal): Context {
  const { gate, game } = state;
  const store = state.part(game.store);
  function expectDeclared(declared: External): External {
    if (declared?.kind !== "external") refuse("the argument", "an external", declared);
    if (game.externals.includes(declared)) return declared;
    return fail(
      "unknown-name",
      `the game does not declare this external: add ${declared.name} to externals in defineGame`,
    );
  }
  return Object.freeze<Context & HasParts>({
    [PART]: (declaration) => state.part(declaration),
    world: createWorld(store, gate, (declared) => state.part(expectDeclared(declared)).lend()),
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
      const keep = expectArray(options.keep ?? [], "keep").slice() as (Resource | External)[];
      for (const kept of keep) {
        if (kept?.kind === "external") expectDeclared(kept);
        else store.tableOf(kept, "resource");
      }
      const change = { level: checkLevel(game, level), keep };
      if (!state.levelChange) gate.beforeWrite?.("sim", "level");
      state.levelChange ??= change;
    },
    emit(type, payload) {
      if (!gate.open) refuseWrite("emit an event");
      journal.emit(state.tick, type, payload);
    },
    end(outcome) {
      if (!gate.open) refuseWrite("end the run");
      const checked = checkOutcome(outcome, "the outcome");
      gate.beforeWrite?.("sim", "outcome");
      if (state.status.outcome === null) state.status = { ...state.status, outcome: checked };
    },
  });
}
