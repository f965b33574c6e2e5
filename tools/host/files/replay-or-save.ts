/** Reads a file that may be a replay or a save. */

import type { Snapshot } from "../../../src/core/index.ts";
import {
  checkOutcome,
  expectArray,
  expectInteger,
  expectObject,
  expectText,
  fail,
  isPlainObject,
  MAX_ENTITY,
  MAX_PLAYER,
  MAX_SEED,
  MAX_TICK_RATE,
  pathTo,
  SNAPSHOT_FORMAT,
  SNAPSHOT_VERSION,
  show,
} from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { checkSnapshotLimits, parseJson, readReplay } from "../../../src/replay/internal.ts";
import { aboutFile, readText } from "./read.ts";

export type ReplayOrSave =
  { readonly replay: Replay; readonly save?: never } | { readonly save: Snapshot; readonly replay?: never };

export function readReplayOrSave(file: string): ReplayOrSave {
  return aboutFile(file, () => {
    const data = parseJson(readText(file));
    const isSave = isPlainObject(data) && data.format === SNAPSHOT_FORMAT;
    return isSave ? { save: checkSave(data) } : { replay: readReplay(data) };
  });
}

/** Enough of a snapshot's shape to print it and to diff it without its game. It stops at the first fault. */
function checkSave(save: Record<string, unknown>): Snapshot {
  if (save.formatVersion !== SNAPSHOT_VERSION) {
    const found = show(save.formatVersion);
    fail("bad-snapshot", `the save has format version ${found}, and this ticktape reads version ${SNAPSHOT_VERSION}`);
  }
  checkSnapshotLimits(save);
  const { id, version } = expectObject(save.game, "game");
  expectText(id, "game.id");
  expectInteger(version, "game.version", 0);
  expectInteger(save.tickRate, "tickRate", 1, MAX_TICK_RATE);
  expectInteger(save.tick, "tick", 0);
  expectInteger(save.seed, "seed", 0, MAX_SEED);
  if (save.level !== null) expectText(save.level, "level");
  if (save.outcome !== null) checkOutcome(save.outcome, "outcome");
  expectObject(save.config, "config");
  for (const [path, draws] of Object.entries(expectObject(save.rng, "rng"))) {
    expectInteger(draws, `the draws of rng ${show(path)}`, 0);
  }
  checkActions(save.held, "held");
  checkActions(save.pending, "pending");
  checkFieldsByName(save.resources, "resources");
  let nextId = 1;
  for (const [index, entity] of expectArray(save.entities, "entities").entries()) {
    const { id, components } = expectObject(entity, `entities[${index}]`);
    // A diff matches entities by id, and would not see the first of two that share one.
    nextId = expectInteger(id, `entities[${index}].id, as ids ascend,`, nextId, MAX_ENTITY) + 1;
    checkFieldsByName(components, `entities[${index}].components`);
  }
  expectInteger(save.nextEntity, "nextEntity", nextId, MAX_ENTITY + 1);
  return save as unknown as Snapshot;
}

function checkActions(actions: unknown, place: string): void {
  for (const [index, action] of expectArray(actions, place).entries()) {
    const { type, name, player } = expectObject(action, `${place}[${index}]`);
    expectText(type, `${place}[${index}].type`);
    expectText(name, `${place}[${index}].name`);
    expectInteger(player, `${place}[${index}].player`, 0, MAX_PLAYER);
  }
}

function checkFieldsByName(data: unknown, place: string): void {
  for (const [name, fields] of Object.entries(expectObject(data, place))) expectObject(fields, pathTo(place, name));
}
