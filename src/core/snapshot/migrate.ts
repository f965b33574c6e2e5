/**
 * Brings an old snapshot up to the game's version. Each migration is given real values, and must leave only what a
 * save can hold, whatever migrations follow it. The caller's data never changes.
 */
import type { Game } from "../game/game.ts";
import type { Migration, SaveData } from "../game/migration.ts";
import { expectArray, expectObject, isPlainObject, refuse } from "../values/expect.ts";
import { attempt, fail, messageOf } from "../values/failure.ts";
import { copyJson, type Json } from "../values/json-value.ts";
import { fromPortable, toPortable } from "../values/portable.ts";

type Data = Record<string, unknown>;

/** Around a field's value: the save, its entities, one entity, its components and one component. */
const WRAPPERS = 5;

export function migrate(game: Game, snapshot: Data, from: number): Data {
  const steps = [...game.migrations].filter(([to]) => to > from);
  if (steps.length === 0) return snapshot;
  let save = respell(checkedCopy(snapshot), fromPortable);
  for (const [to, migration] of steps) {
    save = { ...runStep(migration, save, `the migration to version ${to}`), game: { id: game.id, version: to } };
  }
  return respell(save, (values) => toPortable(values as Json));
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
