/** Runs the `inputs` of one migration, for a replay or for a save. What comes back has the right form, and is a copy. */
import {
  attempt,
  copyJson,
  expectArray,
  expectInteger,
  expectObject,
  expectText,
  fail,
  isPlainObject,
  messageOf,
  refuse,
} from "../../values/internal.ts";
import type { OldFields } from "./migrate.ts";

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

export type InputMigration = (inputs: InputData) => InputData;

/** Around a field's value: the inputs, their actions, one action and its payload. */
const WRAPPERS = 4;

export function runInputMigration(
  migration: InputMigration,
  to: number,
  inputs: InputData,
  ticks: readonly [first: number, last: number],
): InputData {
  const name = `the migration of inputs to version ${to}`;
  const copy = copyJson(inputs, "inputs", WRAPPERS) as unknown as InputData;
  const result = attempt<unknown>(() => migration(copy));
  if (!result.ok) fail("bad-value", `${name} threw: ${messageOf(result.error)}`, { cause: result.error });
  const { value } = result;
  if (!isPlainObject(value)) refuse(`what ${name} returns`, "the inputs that it was given", value);
  const checked = attempt(() => checkedCopy(value, ticks));
  return checked.ok ? checked.value : fail("bad-value", `after ${name}, ${messageOf(checked.error)}`);
}

function checkedCopy(inputs: unknown, [first, last]: readonly [number, number]): InputData {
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
  return copyJson({ level, config: Object.fromEntries(kept), actions }, "inputs", WRAPPERS) as unknown as InputData;
}
