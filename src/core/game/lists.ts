/** Checks on the lists in a game's definition. */

import {
  byName,
  expectArray,
  expectFunction,
  expectInteger,
  expectObject,
  fail,
  isPlainObject,
  refuse,
} from "../../values/internal.ts";
import type { MigrationStep } from "../snapshot/migrate.ts";

export function functionsByName<T>(functions: unknown = {}, key: string): ReadonlyMap<string, T> {
  const entries = Object.entries(expectObject(functions, key));
  return new Map(entries.map(([name, value]) => [name, expectFunction(value as T, `${key}.${name}`)]));
}

/** Sorted by name, so that the order of declaration can never matter. */
export function declarations<T extends { readonly kind: string; readonly name: string }>(
  list: readonly T[] = [],
  key: string,
  kinds: readonly string[],
): readonly T[] {
  expectArray(list, key);
  const names = new Set<string>();
  for (const [index, item] of list.entries()) {
    if (!kinds.includes(item?.kind)) refuse(`${key}[${index}]`, `a declared ${kinds.join(" or ")}`, item?.name ?? item);
    if (names.has(item.name)) fail("bad-definition", `${key} lists "${item.name}" twice; each needs its own name`);
    names.add(item.name);
  }
  return Object.freeze(list.toSorted(byName));
}

/** By the version that each upgrades to, ascending. */
export function checkMigrations(
  migrations: unknown = {},
  firstVersion: number,
  version: number,
): ReadonlyMap<number, MigrationStep> {
  const steps = Object.entries(expectObject(migrations, "migrations")).map(([key, migration]) => {
    const to = expectInteger(/^[1-9]\d*$/.test(key) ? Number(key) : key, "a key of migrations, as a version,", 1);
    if (to > version) {
      fail("bad-definition", `migrations has one to version ${to}, and the game's version is ${version}; raise it`);
    }
    if (to <= firstVersion) {
      fail(
        "bad-definition",
        `the migration to version ${to} can never run, as no save is older than version ${firstVersion}. Its key is the version that it upgrades to, such as ${firstVersion + 1}; or, if the game began at version ${to - 1}, set firstVersion: ${to - 1}`,
      );
    }
    return [to, checkStep(migration, `migrations.${key}`)] as const;
  });
  return new Map(steps.sort(([a], [b]) => a - b));
}

function checkStep(migration: unknown, place: string): MigrationStep {
  if (typeof migration === "function") return { save: migration as MigrationStep["save"] };
  if (!isPlainObject(migration)) refuse(place, "a function, or { save, inputs }", migration);
  expectObject(migration, place, ["save", "inputs"]);
  return Object.fromEntries(functionsByName(migration, place));
}
