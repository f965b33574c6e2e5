/**
 * A load skips `setup`. So a snapshot is refused if it lacks a resource field that a new run fills, or shows that it is
 * older than an entity that a new run spawns. Game code runs only if the snapshot gives reason to look.
 */

import { fail, type Json, type Result, toPortable } from "../../values/internal.ts";
import type { NamedField } from "../fields/shape.ts";
import type { Game } from "../game/game.ts";
import { NO_CLOCKS } from "../kernel/clock-state.ts";
import { State } from "../kernel/state.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { NAME } from "../store/names.ts";
import type { Store } from "../store/store.ts";
import { saveStore } from "../store/store-snapshot.ts";
import { openingSystems } from "./level.ts";
import { Simulation } from "./simulation.ts";

const MIGRATE = "a load skips setup, so set what is missing in a migration to a version above the snapshot's";

/** `loaded` was read from a snapshot that has these `resources`. */
export function checkMissingResources(loaded: State<Game>, resources: Snapshot["resources"]): void {
  const { game } = loaded;
  const store = loaded.part(game.store);
  const missing = store.resources.flatMap(({ stored: { name, shape } }, table) => {
    const saved = Object.hasOwn(resources, name) ? resources[name] : {};
    return shape.namedFields.flatMap((named, column) =>
      Object.hasOwn(saved, named.name) ? [] : [{ named, table, column }],
    );
  });
  if (missing.length === 0) return;

  const fresh = openingOf(loaded);
  if (!fresh.ok)
    refuseMissing(missing, `and a new run could not show whether the default will do (${fresh.error.message})`);
  const filled = missing.filter(({ named, table, column }) => {
    const [initial, opening] = [store, fresh.value].map(
      ({ resources }) => named.field.fromCell(resources[table].columns[column][0]) as Json,
    );
    return spell(initial) !== spell(opening);
  });
  if (filled.length > 0) refuseMissing(filled, `which ${openerOf(loaded)} fills`);
}

/** `loaded` was read from `snapshot`. An entity that may have been despawned in play is never a reason to refuse it. */
export function checkMissingEntities(loaded: State<Game>, snapshot: Snapshot, isOlder: boolean): void {
  const { declared, entities, nextEntity } = snapshot;
  const { components } = loaded.part(loaded.game.store);
  const names = components.map(({ stored }) => stored.name);
  const unused = names.filter((name, index) => name !== NAME.name && components[index].count === 0);
  // A name that has gone may be the old name of one that seems new.
  const isListed = declared?.every((name) => names.includes(name));
  const hasKeptAll = entities.length === nextEntity - 1;
  const suspects = isListed ? unused.filter((name) => !declared?.includes(name)) : isOlder && hasKeptAll ? unused : [];
  if (suspects.length === 0) return;

  const fresh = openingOf(loaded);
  if (!fresh.ok) return;
  const spawned = saveStore(fresh.value).entities.map((entity) => Object.keys(entity.components));
  // With no list, the proof is that the run has never had as many entities as a new one starts with.
  if (!isListed && spawned.length <= entities.length) return;
  // A new component may have joined an old kind of entity, of which none is left.
  const extinct = unused.filter((name) => !suspects.includes(name));
  const present = spawned.filter((kind) => !kind.some((name) => extinct.includes(name)));
  const missing = suspects.filter((name) => present.some((kind) => kind.includes(name)));
  if (missing.length === 0) return;
  fail(
    "bad-snapshot",
    `the snapshot lacks an entity with ${missing.join(", ")}, which ${openerOf(loaded)} has begun to spawn; ${MIGRATE}`,
  );
}

/** The store that a new run with the same seed, level and config starts with. */
function openingOf({ game, status, streams }: State<Game>): Result<Store> {
  const fresh = new State(game, streams.seed, { ...status, outcome: null, clocks: NO_CLOCKS });
  const trial = new Simulation(fresh);
  const error = trial.run(openingSystems(game, status.level));
  trial.dispose();
  return error ? { ok: false, error } : { ok: true, value: fresh.part(game.store) };
}

function openerOf({ status }: State<Game>): string {
  return status.level === null ? "setup" : "setup or the level";
}

function spell(cell: Json): string {
  return JSON.stringify(toPortable(cell));
}

function refuseMissing(missing: readonly { readonly named: NamedField }[], reason: string): never {
  const places = missing.map(({ named }) => named.place).join(", ");
  return fail("bad-snapshot", `the snapshot lacks ${places}, ${reason}; ${MIGRATE}`);
}
