/** Finds the entities that a new run starts with, and that a save may never have had. */
import type { Game, JsonObject, Snapshot } from "../../../src/core/index.ts";
import { disposingAfter, startSimulation } from "../../../src/core/internal.ts";
import { attempt, fromPortable, messageOf, show } from "../../../src/values/internal.ts";

type Saved = Snapshot["entities"][number];

/** In words that a pin keeps, so they name only what is missing, and stay the same as a kind of entity grows. */
export interface MissingEntities {
  readonly all: readonly string[];
  /** Those that the save shows no sign of having lost in play. */
  readonly unexplained: readonly string[];
}

export function missingEntities(game: Game, loaded: Snapshot): MissingEntities {
  const { seed, level, entities, nextEntity, declared = [] } = loaded;
  const config = fromPortable(loaded.config, "config") as JsonObject;
  const opening = attempt(() =>
    disposingAfter(startSimulation(game, { seed, level, config }), (sim) => sim.reader.snapshot()),
  );
  if (!opening.ok) {
    const all = [`cannot tell, as a new run does not start: ${messageOf(opening.error)}`];
    return { all, unexplained: all };
  }

  const held = new Set(entities.flatMap(marksOf));
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  /** The game knew all its components then, and its number is that of one that has gone, or has lost only some. */
  function mayBeLostInPlay(fresh: Saved): boolean {
    const names = Object.keys(fresh.components).filter((name) => name !== "$name");
    if (fresh.id >= nextEntity || !names.every((name) => declared.includes(name))) return false;
    const heir = byId.get(fresh.id);
    if (!heir) return true;
    const kept = marksOf(fresh).filter((mark) => held.has(mark));
    return kept.length > 0 && kept.every((mark) => marksOf(heir).includes(mark));
  }
  const [spawned, everSpawned] = [opening.value.nextEntity - 1, nextEntity - 1];
  function linesFor(fresh: readonly Saved[]): string[] {
    const marks = new Set(fresh.flatMap(marksOf).filter((mark) => !held.has(mark)));
    return [...marks].sort().map((mark) => `an entity ${mark}`);
  }
  const unexplained = linesFor(opening.value.entities.filter((fresh) => !mayBeLostInPlay(fresh)));
  const surplus =
    spawned > everSpawned ? [`${spawned} entities, where the saved run has only ever had ${everSpawned}`] : [];
  return { all: [...linesFor(opening.value.entities), ...surplus], unexplained: [...unexplained, ...surplus] };
}

/** What an entity is known by: each of its components, and its name. */
function marksOf({ components }: Saved): string[] {
  return Object.entries(components).map(([name, { value }]) =>
    name === "$name" ? `named ${show(value)}` : `with ${name}`,
  );
}
