/**
 * The world hash. It reads the columns directly, but its value is a function of the snapshot alone, through the
 * byte form in docs/formats.md. A change to these bytes breaks every fixture, and needs a new `HASH_VERSION`.
 */

import type { CellWriter } from "./cell-writer.ts";
import type { State } from "./state.ts";

export const HASH_VERSION = 1;

export function hashState({ tick, status, parts, streams, controls }: State, cells: CellWriter): bigint {
  cells.value(tick);
  cells.value(streams.seed);
  for (const part of parts) part.hash(cells);
  for (const [path, draws] of streams.drawn()) {
    cells.value("rng");
    cells.value(path);
    cells.value(draws);
  }
  for (const action of controls.held()) {
    cells.value(action.type);
    cells.value(action.name);
    cells.value(action.player);
    if (action.type === "axis") cells.value(action.value);
    if (action.type === "pointer") {
      cells.value(action.x);
      cells.value(action.y);
    }
  }
  for (const name of STATUS_KEYS) {
    if (isDefault(status[name])) continue;
    cells.value(name);
    cells.value(status[name]);
  }
  return cells.finish();
}

const STATUS_KEYS = ["config", "level", "outcome", "clocks"] as const;

function isDefault(value: unknown): boolean {
  if (typeof value !== "object") return false;
  for (const _ in value) return false;
  return true;
}
