/** A migration turns the snapshots of one version of a game into those of the next. */

import type { Snapshot } from "../snapshot/snapshot.ts";
import { expectInteger } from "../values/expect.ts";
import { fail } from "../values/failure.ts";
import { functionsByName } from "./lists.ts";

// biome-ignore lint/suspicious/noExplicitAny: the declarations that typed an old version's fields are gone
type OldFields = Record<string, any>;

type Writable<T> = T extends object ? { -readonly [Key in keyof T]: Writable<T[Key]> } : T;

/** A snapshot that may be changed in place. Its values are real ones: NaN is NaN, and not its spelling in a file. */
export interface SaveData extends Writable<Omit<Snapshot, "config" | "resources" | "entities" | "held" | "pending">> {
  config: OldFields;
  resources: Record<string, OldFields>;
  entities: { id: number; components: Record<string, OldFields> }[];
  held: OldFields[];
  pending: OldFields[];
}

export type Migration = (save: SaveData) => SaveData;

/** By the version that each upgrades to, ascending. */
export function checkMigrations(migrations: unknown, version: number): ReadonlyMap<number, Migration> {
  const steps = Array.from(functionsByName<Migration>(migrations, "migrations"), ([key, migration]) => {
    const to = expectInteger(/^[1-9]\d*$/.test(key) ? Number(key) : key, "a key of migrations, as a version,", 1);
    if (to > version) {
      fail("bad-definition", `migrations has one to version ${to}, and the game's version is ${version}; raise it`);
    }
    return [to, migration] as const;
  });
  return new Map(steps.sort(([a], [b]) => a - b));
}
