/** The one check of a snapshot's form. It needs no game, and stops at the first fault. */

import {
  expectArray,
  expectInteger,
  expectObject,
  expectText,
  fail,
  MAX_DRAWS,
  MAX_PLAYER,
  MAX_TICK,
  MAX_TICK_RATE,
  refuse,
  show,
} from "../../values/internal.ts";
import { checkOutcome } from "../kernel/outcome.ts";
import { MAX_SEED } from "../kernel/rng.ts";
import { checkStoreSnapshot, expectFieldsByName, STORE_KEYS } from "../store/store-snapshot.ts";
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
  "parts",
  "saved",
  "declared",
  ...STORE_KEYS,
];

/** What can be relied on before a migration has run: the format, and whose snapshot it is. */
export function checkHeader({ format, formatVersion, game }: Record<string, unknown>): Snapshot["game"] {
  if (format !== SNAPSHOT_FORMAT) {
    fail("bad-snapshot", `this is not a snapshot: its format is ${show(format)}; pass what sim.snapshot() returns`);
  }
  if (formatVersion !== SNAPSHOT_VERSION) {
    fail(
      "bad-snapshot",
      `the snapshot has format version ${show(formatVersion)}, and this ticktape reads version ${SNAPSHOT_VERSION}`,
    );
  }
  const { id, version } = expectObject(game, "game", ["id", "version"]);
  return { id: expectText(id, "game.id"), version: expectInteger(version, "game.version", 0) };
}

export function checkSnapshot(data: Record<string, unknown>): Snapshot {
  checkHeader(data);
  expectObject(data, "the snapshot", KEYS);
  expectInteger(data.tickRate, "tickRate", 1, MAX_TICK_RATE);
  expectInteger(data.tick, "tick", 0, MAX_TICK);
  expectInteger(data.seed, "seed", 0, MAX_SEED);
  if (data.level !== null && typeof data.level !== "string") refuse("level", "a string or null", data.level);
  expectObject(data.config, "config");
  if (data.outcome !== null) checkOutcome(data.outcome, "outcome");
  for (const [path, draws] of Object.entries(expectObject(data.rng, "rng"))) {
    expectInteger(draws, `the draws of rng ${show(path)}`, 0, MAX_DRAWS);
  }
  checkActions(data.held, "held");
  checkActions(data.pending, "pending");
  if (data.parts !== undefined) expectFieldsByName(data.parts, "parts");
  if (data.saved !== undefined) expectObject(data.saved, "saved");
  for (const name of expectArray(data.declared ?? [], "declared")) expectText(name, "a name in declared");
  checkStoreSnapshot(data);
  return data as unknown as Snapshot;
}

function checkActions(actions: unknown, place: string): void {
  for (const [index, action] of expectArray(actions, place).entries()) {
    const { type, name, player = 0 } = expectObject(action, `${place}[${index}]`);
    expectText(type, `${place}[${index}].type`);
    expectText(name, `${place}[${index}].name`);
    expectInteger(player, `${place}[${index}].player`, 0, MAX_PLAYER);
  }
}
