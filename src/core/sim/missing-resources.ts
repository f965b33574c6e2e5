/** A load skips `setup`. So a resource field that a snapshot lacks may take its default only if a new run leaves it so. */
import type { Slot } from "../fields/shape.ts";
import type { Game } from "../game/game.ts";
import { NO_CLOCKS } from "../kernel/clock-state.ts";
import { State } from "../kernel/state.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fail } from "../values/failure.ts";
import type { Json } from "../values/json-value.ts";
import { toPortable } from "../values/portable.ts";
import { openingSystems } from "./level.ts";
import { Simulation } from "./simulation.ts";

/** `loaded` was read from a snapshot that has these `resources`. Game code runs only if they lack a field. */
export function checkMissingResources(loaded: State<Game>, resources: Snapshot["resources"]): void {
  const { game, status, streams } = loaded;
  const store = loaded.part(game.store);
  const missing = store.resources.flatMap(({ stored: { name, shape } }, table) => {
    const saved = Object.hasOwn(resources, name) ? resources[name] : {};
    return shape.slots.flatMap((slot, column) => (Object.hasOwn(saved, slot.name) ? [] : [{ slot, table, column }]));
  });
  if (missing.length === 0) return;

  const fresh = new State(game, streams.seed, { ...status, outcome: null, clocks: NO_CLOCKS });
  const trial = new Simulation(fresh);
  const error = trial.run(openingSystems(game, status.level));
  trial.dispose();
  if (error) refuseMissing(missing, `and a new run could not show whether the default will do (${error.message})`);
  const filled = missing.filter(({ slot, table, column }) => {
    const [initial, opening] = [store, fresh.part(game.store)].map(
      ({ resources }) => slot.field.fromCell(resources[table].columns[column][0]) as Json,
    );
    return spell(initial) !== spell(opening);
  });
  if (filled.length > 0) refuseMissing(filled, `which setup${status.level === null ? "" : " or the level"} fills`);
}

function spell(cell: Json): string {
  return JSON.stringify(toPortable(cell));
}

function refuseMissing(missing: readonly { readonly slot: Slot }[], reason: string): never {
  const places = missing.map(({ slot }) => slot.place).join(", ");
  return fail(
    "bad-snapshot",
    `the snapshot lacks ${places}, ${reason}; a load skips setup, so set what is missing in a migration to a version above the snapshot's`,
  );
}
