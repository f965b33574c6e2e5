/**
 * Brings an old snapshot or old inputs up to the game's version. Each migration is given real values, and must leave only
 * what a save can hold, whatever migrations follow it. The caller's data never changes.
 */
import {
  attempt,
  copyJson,
  expectArray,
  expectInteger,
  expectObject,
  expectText,
  fail,
  failingAt,
  fromPortable,
  isPlainObject,
  type Json,
  messageOf,
  refuse,
  toPortable,
} from "../../values/internal.ts";
import type { Snapshot } from "./snapshot.ts";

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

/** Inputs that may be changed in place. Their values are real ones, as in `SaveData`. */
export interface InputData {
  level: string | null;
  /** A replay has only the fields that were chosen. A field set to `undefined` is left out. */
  config: OldFields;
  /** Each has what its type needs beside these: `player`, `value`, `x` and `y`, `payload`, or a pose's `args`. */
  actions: (OldFields & {
    tick: number;
    type: "press" | "release" | "axis" | "pointer" | "intent" | "pose";
    name: string;
  })[];
}

type InputMigration = (inputs: InputData) => InputData;

export type Migration = (save: SaveData) => SaveData;

export interface MigrationStep {
  /** For a replay's level, config and actions, and for a save's level, config and input. It runs before `save`. */
  readonly inputs?: InputMigration;
  readonly save?: Migration;
}

type Data = Record<string, unknown>;

/** Around a field's value: the save, its entities, one entity, its components and one component. */
const SAVE_WRAPPERS = 5;
/** Around a field's value: the inputs, their actions, one action and its payload. */
const INPUT_WRAPPERS = 4;

export function migrate(
  game: { readonly id: string; readonly migrations: ReadonlyMap<number, MigrationStep> },
  snapshot: Data,
  from: number,
): Data {
  const steps = [...game.migrations].filter(([to]) => to > from);
  if (steps.length === 0) return snapshot;
  let save = respell(copyOfSave(snapshot), fromPortable);
  for (const [to, { inputs, save: upgrade }] of steps) {
    if (inputs) save = withInputsMigrated(inputs, to, save);
    if (upgrade)
      save = runStep(`the migration to version ${to}`, "save", () => upgrade(save as unknown as SaveData), copyOfSave);
    save = { ...save, game: { id: game.id, version: to } };
  }
  return respell(save, (values) => toPortable(values as Json));
}

/** Held input and pending input take a call each, so that neither can turn into the other. */
function withInputsMigrated(migration: InputMigration, to: number, save: Data): Data {
  const tick = expectInteger(save.tick, "tick", 0);
  const [held, pending] = ["held", "pending"].map((key) => {
    const actions = expectArray(save[key], key).map((action) => ({ ...expectObject(action, key), tick }));
    const inputs = { level: save.level, config: save.config, actions } as InputData;
    return runInputMigration(migration, to, inputs, [tick, tick]);
  });
  const untimed = ({ actions }: InputData): Data[] => actions.map(({ tick: _, ...action }) => action);
  return { ...save, level: held.level, config: held.config, held: untimed(held), pending: untimed(pending) };
}

/** `copyOf` checks what the migration has left. */
function runStep<T>(name: string, given: "save" | "inputs", run: () => unknown, copyOf: (left: Data) => T): T {
  const code = given === "save" ? "bad-snapshot" : "bad-value";
  const value = failingAt(`${name} threw`, code, run);
  if (!isPlainObject(value)) refuse(`what ${name} returns`, `the ${given} that it was given`, value);
  const copy = attempt(() => copyOf(value));
  return copy.ok ? copy.value : fail(code, `after ${name}, ${messageOf(copy.error)}`, { cause: copy.error });
}

/** No part of the copy is shared, so a value that one migration put in several places is not changed twice by the next. */
function copyOfSave(save: Data): Data {
  return copyJson(save, "save", SAVE_WRAPPERS) as Data;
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

/** For a replay or for a save. What comes back has the right form, and is a copy. */
export function runInputMigration(
  migration: InputMigration,
  to: number,
  inputs: InputData,
  ticks: readonly [first: number, last: number],
): InputData {
  const copy = copyJson(inputs, "inputs", INPUT_WRAPPERS) as InputData;
  const name = `the migration of inputs to version ${to}`;
  return runStep(
    name,
    "inputs",
    () => migration(copy),
    (left) => copyOfInputs(left, ticks),
  );
}

function copyOfInputs(inputs: unknown, [first, last]: readonly [number, number]): InputData {
  const { level, config, actions } = expectObject(inputs, "inputs", ["level", "config", "actions"]);
  if (level !== null) expectText(level, "inputs.level");
  for (const [index, action] of expectArray(actions, "inputs.actions").entries()) {
    const place = `inputs.actions[${index}]`;
    const { tick, type, name, args } = expectObject(action, place);
    expectInteger(tick, `${place}.tick`, first, last);
    expectText(type, `${place}.type`);
    expectText(name, `${place}.name`);
    if (type === "pose") expectArray(args, `${place}.args`);
  }
  const kept = Object.entries(expectObject(config, "inputs.config")).filter(([, value]) => value !== undefined);
  return copyJson({ level, config: Object.fromEntries(kept), actions }, "inputs", INPUT_WRAPPERS) as InputData;
}
