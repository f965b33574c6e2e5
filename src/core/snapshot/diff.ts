/** Every difference between two snapshots that would move the hash, down to the field. It needs no game. */
import { type Entity, MAX_ENTITY } from "../fields/field.ts";
import type { FieldHolder } from "../kernel/part.ts";
import { isPlainObject } from "../values/expect.ts";
import { type Json, type JsonObject, pathTo } from "../values/json-value.ts";
import { holdersOf, type Snapshot } from "./snapshot.ts";

export interface Difference {
  readonly kind: FieldHolder["kind"];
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

  const [lefts, rights] = [expected, actual].map(
    (snapshot) => new Map(holdersOf(snapshot).map((holder) => [holder.entity ?? holder.kind, holder])),
  );
  // Entities ascending, and then the other kinds as they are listed.
  const place = (key: string | number): number => (typeof key === "number" ? key : MAX_ENTITY + 1);
  for (const key of [...new Set([...lefts.keys(), ...rights.keys()])].sort((a, b) => place(a) - place(b))) {
    const [left, right] = [lefts.get(key)?.fields, rights.get(key)?.fields] as (JsonObject | undefined)[];
    const { fields: _, ...subject } = (lefts.get(key) ?? rights.get(key)) as FieldHolder;
    if (!left || !right) {
      compare(subject, "", left, right);
      continue;
    }
    // A stream that is not listed has given no number.
    const absent = key === "rng" ? 0 : undefined;
    const valueIn = (fields: JsonObject, name: string): Json | undefined =>
      Object.hasOwn(fields, name) ? fields[name] : absent;
    for (const name of key === "sim" ? Object.keys(left) : keysOf(left, right)) {
      compare(subject, firstStep(subject.kind, name), valueIn(left, name), valueIn(right, name));
    }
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

/** The path of one of a holder's fields. The name of a stream or a control is a path as it stands. */
function firstStep(kind: FieldHolder["kind"], name: string): string {
  return kind === "rng" || kind === "input" ? name : pathTo("", name);
}
