/** Builds a new state from untrusted data, or fails with the place that is wrong. It never touches a running sim. */

import { MAX_ENTITY } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import { checkLevel } from "../game/levels.ts";
import type { CheckedAction } from "../kernel/action.ts";
import { checkAction } from "../kernel/check-action.ts";
import { readClocks } from "../kernel/clock-state.ts";
import { checkOutcome } from "../kernel/outcome.ts";
import { MAX_SEED } from "../kernel/rng.ts";
import { State } from "../kernel/state.ts";
import { checkMissingResources } from "../sim/missing-resources.ts";
import { NAME } from "../store/names.ts";
import type { Store } from "../store/store.ts";
import type { Table } from "../store/table.ts";
import { expectArray, expectInteger, expectObject, refuseName, show } from "../values/expect.ts";
import { attempt, fail, messageOf } from "../values/failure.ts";
import { MAX_DRAWS, MAX_TICK } from "../values/limits.ts";
import { fromPortable } from "../values/portable.ts";
import { migrate } from "./migrate.ts";
import { SNAPSHOT_FORMAT, SNAPSHOT_VERSION, type Snapshot } from "./snapshot.ts";

const KEYS: readonly (keyof Snapshot)[] = [
  "format",
  "formatVersion",
  "game",
  "tickRate",
  "tick",
  "seed",
  "level",
  "config",
  "outcome",
  "clocks",
  "rng",
  "held",
  "pending",
  "resources",
  "nextEntity",
  "entities",
];

/** Refuses a newer version even if it fits: a field may mean something else there, and saving again would spoil it. */
export function readSnapshot(game: Game, data: unknown): State {
  const version = versionOf(game, expectObject(data, "a snapshot"));
  if (version > game.version) {
    fail(
      "bad-snapshot",
      `the save is from version ${version} of the game, and this is version ${game.version}; update the game to load it`,
    );
  }
  return readAnyVersion(game, data);
}

function missingStep({ migrations, version }: Game, from: number): string {
  const hasRun = [...migrations.keys()].some((to) => to > from);
  return hasRun ? "" : `, and none ran; a migration's key is the version that it upgrades to, such as ${version}`;
}

/** An older snapshot is migrated, and a newer one is taken as it is. */
export function readAnyVersion(game: Game, data: unknown): State {
  const snapshot = expectObject(data, "a snapshot");
  const version = versionOf(game, snapshot);
  const migrated = migrate(game, snapshot, version);
  if (version === game.version) return readState(game, migrated);
  const state = attempt(() => readState(game, migrated));
  if (state.ok) return state.value;
  const fix =
    version < game.version ? `its migrations must make it fit${missingStep(game, version)}` : "it needs the newer code";
  const versions = `The state is from version ${version} of the game, and this is version ${game.version}`;
  return fail("bad-snapshot", `${messageOf(state.error)}. ${versions}: ${fix}`, { cause: state.error });
}

function readState(game: Game, snapshot: Record<string, unknown>): State {
  if (snapshot.tickRate !== game.tickRate) {
    fail("bad-snapshot", `the snapshot has tick rate ${show(snapshot.tickRate)}, and the game has ${game.tickRate}`);
  }
  expectObject(snapshot, "the snapshot", KEYS);
  const tick = expectInteger(snapshot.tick, "tick", 0, MAX_TICK);
  const state = new State(game, expectInteger(snapshot.seed, "seed", 0, MAX_SEED), {
    config: game.configShape.complete(fromPortable(expectObject(snapshot.config, "config"), "config")),
    level: snapshot.level === null ? null : checkLevel(game, snapshot.level),
    outcome: snapshot.outcome === null ? null : checkOutcome(snapshot.outcome, "outcome"),
    clocks: readClocks(game, fromPortable(snapshot.clocks ?? {}, "clocks"), tick),
  });
  state.tick = tick;
  for (const [path, draws] of Object.entries(expectObject(snapshot.rng, "rng"))) {
    state.streams.at(path).draws = expectInteger(draws, `the draws of rng ${show(path)}`, 0, MAX_DRAWS);
  }
  state.controls.restore(readActions(game, snapshot.held, "held"), readActions(game, snapshot.pending, "pending"));
  fillRow(tablesByName(state.store.resources), 0, snapshot.resources, "resource", "resources");
  readEntities(state.store, snapshot.entities);
  state.store.nextEntity = expectInteger(snapshot.nextEntity, "nextEntity", state.store.nextEntity, MAX_ENTITY + 1);
  checkMissingResources(state, snapshot.resources as Snapshot["resources"]);
  return state;
}

/** Checks an action in its portable spelling against the game, and puts `place` before any complaint. */
export function readAction(game: Game, action: unknown, place: string): CheckedAction {
  const result = attempt(() => {
    const given = expectObject(action, "an action");
    return checkAction(
      game,
      "payload" in given ? { ...given, payload: fromPortable(given.payload, "payload") } : given,
    );
  });
  return result.ok ? result.value : fail("bad-value", `${place}: ${messageOf(result.error)}`);
}

/** Checks that this is a snapshot of the game, and returns the version of the game that made it. */
function versionOf(game: Game, snapshot: Record<string, unknown>): number {
  if (snapshot.format !== SNAPSHOT_FORMAT) {
    fail(
      "bad-snapshot",
      `this is not a snapshot: its format is ${show(snapshot.format)}; pass what sim.snapshot() returns`,
    );
  }
  if (snapshot.formatVersion !== SNAPSHOT_VERSION) {
    const found = show(snapshot.formatVersion);
    fail(
      "bad-snapshot",
      `the snapshot has format version ${found}, and this ticktape reads version ${SNAPSHOT_VERSION}`,
    );
  }
  const { id, version } = expectObject(snapshot.game, "game", ["id", "version"]);
  if (id !== game.id) fail("bad-snapshot", `the snapshot is of the game ${show(id)}, not ${show(game.id)}`);
  return expectInteger(version, "game.version", 0);
}

function readActions(game: Game, actions: unknown, place: string): CheckedAction[] {
  return Array.from(expectArray(actions, place), (action, index) => readAction(game, action, `${place}[${index}]`));
}

function readEntities(store: Store, entities: unknown): void {
  const tables = tablesByName(store.components);
  for (const [index, entity] of expectArray(entities, "entities").entries()) {
    const place = `entities[${index}]`;
    const { id, components } = expectObject(entity, place, ["id", "components"]);
    store.nextEntity = expectInteger(id, `${place}.id, as ids ascend,`, store.nextEntity, MAX_ENTITY);
    fillRow(tables, store.append(), components, "component", `${place}.components`);
  }
  const names = store.names.all();
  if (new Set(names).size < names.length) fail("bad-snapshot", "entities: two have the same name");
}

function tablesByName(tables: readonly Table[]): ReadonlyMap<string, Table> {
  return new Map(tables.map((table) => [table.stored.name, table]));
}

function fillRow(tables: ReadonlyMap<string, Table>, row: number, data: unknown, kind: string, place: string): void {
  for (const [name, values] of Object.entries(expectObject(data, place))) {
    const table =
      tables.get(name) ??
      refuseName(
        kind,
        name,
        [...tables.keys()].filter((known) => known !== NAME.name),
        place,
      );
    const here = `${place}.${name}`;
    table.set(row, table.stored.shape.toCells(fromPortable(expectObject(values, here), here), here));
  }
}
