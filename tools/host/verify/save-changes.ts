/**
 * Finds what a load loses of a save, or of its pin. A game may grow: a field that is new is no change, and nor is a
 * value that a later migration moves, whole, to a new name in the same entity, or among the resources.
 */
import stringify from "fast-json-stable-stringify";
import type { Difference, Json, Snapshot } from "../../../src/core/index.ts";
import { diffSnapshots } from "../../../src/core/internal.ts";
import { attempt, isPlainObject } from "../../../src/values/internal.ts";

/** `migrated` is what the migrations left, and `loaded` has the defaults too, which must not pass for moved values. */
export function changesInLoad(before: Snapshot, migrated: Snapshot, loaded: Snapshot): Difference[] {
  const differences = differencesOf(before, loaded);
  const written = differencesOf(before, migrated).filter(({ expected }) => expected === undefined);
  const isLater = before.game.version < loaded.game.version;
  const writtenPlaces = new Set(written.map(placeOf));
  const arrivals = new Map<string, number>();
  for (const value of isLater ? written.flatMap(valuesOf) : []) arrivals.set(value, (arrivals.get(value) ?? 0) + 1);

  function hasArrived(value: string): boolean {
    const left = arrivals.get(value) ?? 0;
    arrivals.set(value, left - 1);
    return left > 0;
  }
  return differences.filter((difference) => {
    const { kind, path, expected, actual } = difference;
    if (kind === "sim" && path === "nextEntity") return (actual as number) < (expected as number);
    // A longer list is another list. And with no later migration, what is newly written comes from an edited one.
    if (expected === undefined) return /\[\d+\]$/.test(path) || (!isLater && writtenPlaces.has(placeOf(difference)));
    return actual !== undefined || !valuesOf(difference).every(hasArrived);
  });
}

/** Also in what no hash covers: the input that waits, and what the externals saved. */
function differencesOf(before: Snapshot, after: Snapshot): Difference[] {
  const [was, now] = [before, after].map(({ pending, saved = {} }) => {
    const parsed = Object.entries(saved).map(([name, text]) => {
      const data = attempt(() => JSON.parse(text));
      return [name, data.ok ? data.value : text];
    });
    const parts = { pending, saved: Object.fromEntries(parsed) };
    return { ...before, entities: [], resources: {}, parts } as unknown as Snapshot;
  });
  const unhashed = diffSnapshots(was, now).map((difference): Difference => ({ ...difference, kind: "sim" }));
  return [...diffSnapshots(before, after), ...unhashed];
}

function placeOf({ kind, entity, path }: Difference): string {
  return `${entity ?? kind} ${path}`;
}

/** The value that has come or gone, with its holder. A whole component or resource counts as its fields. */
function valuesOf({ kind, entity, path, expected, actual }: Difference): string[] {
  const value = (expected === undefined ? actual : expected) as Json;
  const fields = /^[^.[]+$/.test(path) && isPlainObject(value) ? Object.values(value) : [];
  return (fields.length > 0 ? fields : [value]).map((each) => `${entity ?? kind} ${stringify(each)}`);
}
