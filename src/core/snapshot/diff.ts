/** Every difference between two snapshots that would move the hash, down to the field. It needs no game. */
import type { Entity } from "../fields/field.ts";
import { isPlainObject } from "../values/expect.ts";
import { type Json, type JsonObject, pathTo } from "../values/json-value.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Difference {
  /** `sim` covers the tick, seed, level, config, outcome, clocks and next entity. */
  readonly kind: "entity" | "resource" | "rng" | "input" | "sim";
  readonly entity?: Entity;
  /** `Velocity.x`, `Deck.cards[3].cost` or a stream's path. Empty for a whole entity, and for the root stream. */
  readonly path: string;
  /** In the portable spelling. Absent on the side that has no such thing. */
  readonly expected?: Json;
  readonly actual?: Json;
}

type Subject = Pick<Difference, "kind" | "entity">;

export function diffSnapshots(expected: Snapshot, actual: Snapshot): Difference[] {
  const differences: Difference[] = [];

  function compare(subject: Subject, path: string, left: Json | undefined, right: Json | undefined): void {
    if (isRecord(left) && isRecord(right)) {
      for (const key of keysOf(left, right)) compare(subject, pathTo(path, key), own(left, key), own(right, key));
    } else if (Array.isArray(left) && Array.isArray(right)) {
      const length = Math.max(left.length, right.length);
      for (let index = 0; index < length; index++) compare(subject, pathTo(path, index), left[index], right[index]);
    } else if (left !== right && JSON.stringify(left) !== JSON.stringify(right)) {
      differences.push({
        ...subject,
        path,
        ...(left !== undefined && { expected: left }),
        ...(right !== undefined && { actual: right }),
      });
    }
  }

  const [left, right] = [expected, actual].map(({ entities }) => new Map(entities.map((e) => [e.id, e.components])));
  for (const entity of [...new Set([...left.keys(), ...right.keys()])].sort((a, b) => a - b)) {
    compare({ kind: "entity", entity }, "", left.get(entity), right.get(entity));
  }
  compare({ kind: "resource" }, "", expected.resources, actual.resources);
  for (const path of keysOf(expected.rng, actual.rng)) {
    compare({ kind: "rng" }, path, own(expected.rng, path) ?? 0, own(actual.rng, path) ?? 0);
  }
  const [heldLeft, heldRight] = [expected, actual].map(heldByControl);
  for (const control of keysOf(heldLeft, heldRight)) {
    compare({ kind: "input" }, control, own(heldLeft, control), own(heldRight, control));
  }
  for (const key of ["tick", "seed", "level", "config", "outcome", "clocks", "nextEntity"] as const) {
    compare({ kind: "sim" }, key, expected[key], actual[key]);
  }
  return differences;
}

/** An object with fields to descend into, which `{ "$": "NaN" }` is not. */
function isRecord(value: Json | undefined): value is JsonObject {
  return isPlainObject(value) && !Object.hasOwn(value, "$");
}

function keysOf(left: JsonObject, right: JsonObject): string[] {
  return [...new Set([...Object.keys(left), ...Object.keys(right)])].sort();
}

function own(record: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function heldByControl({ held }: Snapshot): JsonObject {
  return Object.fromEntries(
    held.map((action) => [
      action.player === 0 ? action.name : `${action.name} of player ${action.player}`,
      action.type === "axis" ? action.value : action.type === "pointer" ? { x: action.x, y: action.y } : "held",
    ]),
  );
}
