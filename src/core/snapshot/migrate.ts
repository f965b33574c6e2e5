/**
 * Brings an old snapshot up to the game's version. Each migration is given real values, and must leave only what a
 * save can hold, whatever migrations follow it. The caller's data never changes.
 */
import {
  attempt,
  copyJson,
  expectArray,
  expectInteger,
  expectObject,
  fail,
  fromPortable,
  isPlainObject,
  type Json,
  messageOf,
  refuse,
  toPortable,
} from "../../values/internal.ts";
import { type InputData, type InputMigration, runInputMigration } from "./migrate-inputs.ts";
import type { Snapshot } from "./snapshot.ts";

// biome-ignore lint/suspicious/noExplicitAny: the declarations that typed an old version's fields are gone
export type OldFields = Record<string, any>;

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

export interface MigrationStep {
  /** For a replay's level, config and actions, and for a save's level, config and input. It runs before `save`. */
  readonly inputs?: InputMigration;
  readonly save?: Migration;
}

type Data = Record<string, unknown>;

/** Around a field's value: the save, its entities, one entity, its components and one component. */
const WRAPPERS = 5;

export function migrate(
  game: { readonly id: string; readonly migrations: ReadonlyMap<number, MigrationStep> },
  snapshot: Data,
  from: number,
): Data {
  const steps = [...game.migrations].filter(([to]) => to > from);
  if (steps.length === 0) return snapshot;
  let save = respell(checkedCopy(snapshot), fromPortable);
  for (const [to, step] of steps) {
    if (step.inputs) save = withInputsMigrated(step.inputs, to, save);
    if (step.save) save = runStep(step.save, save, `the migration to version ${to}`);
    save = { ...save, game: { id: game.id, version: to } };
  }
  return respell(save, (values) => toPortable(values as Json));
}

/** Held input and pending input take a call each, so that neither can turn into the other. */
function withInputsMigrated(migration: InputMigration, to: number, save: Data): Data {
  const tick = expectInteger(save.tick, "tick", 0);
  const [held, pending] = ["held", "pending"].map((key) => {
    const actions = expectArray(save[key], key).map((action) => ({ ...expectObject(action, key), tick }));
    return runInputMigration(migration, to, { level: save.level, config: save.config, actions } as InputData, [
      tick,
      tick,
    ]);
  });
  const untimed = ({ actions }: InputData): Data[] => actions.map(({ tick: _, ...action }) => action);
  return { ...save, level: held.level, config: held.config, held: untimed(held), pending: untimed(pending) };
}

function runStep(migration: Migration, save: Data, name: string): Data {
  const result = attempt<unknown>(() => migration(save as unknown as SaveData));
  if (!result.ok) fail("bad-snapshot", `${name} threw: ${messageOf(result.error)}`, { cause: result.error });
  const { value } = result;
  if (!isPlainObject(value)) refuse(`what ${name} returns`, "the save that it was given", value);
  const copy = attempt(() => checkedCopy(value));
  return copy.ok ? copy.value : fail("bad-snapshot", `after ${name}, ${messageOf(copy.error)}`, { cause: copy.error });
}

/** No part of the copy is shared, so a value that one migration put in several places is not changed twice by the next. */
function checkedCopy(save: Data): Data {
  return copyJson(save, "save", WRAPPERS) as Data;
}

/** Converts in place the parts that have a portable spelling. Names such as `$name` and a stream's path have none. */
function respell(save: Data, convert: (values: unknown, place: string) => unknown): Data {
  function convertAt(holder: Data, key: string, place: string): void {
    if (Object.hasOwn(holder, key)) holder[key] = convert(holder[key], place);
  }
  function convertEach(byName: unknown, place: string): void {
    const holder = expectObject(byName, place);
    for (const name of Object.keys(holder)) convertAt(holder, name, `${place}.${name}`);
  }
  convertAt(save, "config", "config");
  convertAt(save, "clocks", "clocks");
  convertEach(save.resources, "resources");
  for (const [index, entity] of expectArray(save.entities, "entities").entries()) {
    convertEach(expectObject(entity, `entities[${index}]`).components, `entities[${index}].components`);
  }
  for (const [index, action] of expectArray(save.pending, "pending").entries()) {
    convertAt(expectObject(action, `pending[${index}]`), "payload", `pending[${index}].payload`);
  }
  return save;
}
