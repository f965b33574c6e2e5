/** The actions that a game accepts, and the plain data that says one was taken. */

import { expectText, type JsonObject } from "../../values/internal.ts";
import type { Fields, Given } from "../fields/field.ts";
import { Shape } from "../fields/shape.ts";

interface Declared<Kind extends string, Name extends string> {
  readonly kind: Kind;
  readonly name: Name;
}

export interface Button<Name extends string = string> extends Declared<"button", Name> {
  /** Set by `action.away`. */
  readonly meansAway?: true;
}
export type Axis<Name extends string = string> = Declared<"axis", Name>;
export type Pointer<Name extends string = string> = Declared<"pointer", Name>;
export interface Intent<Name extends string = string, F extends Fields = Fields> extends Declared<"intent", Name> {
  readonly fields: F;
  readonly shape: Shape;
}

export type ActionDeclaration = Button | Axis | Pointer | Intent;

export const action = Object.freeze({
  /** Down or up. */
  button: <Name extends string>(name: Name): Button<Name> => declared("button", name),
  /** A button that a match holds down for each seat whose player is not there. No player can press it online. */
  away: <Name extends string>(name: Name): Button<Name> =>
    Object.freeze({ kind: "button", name: expectText(name, "the name in action.away()") as Name, meansAway: true }),
  /** A number from -1 to 1, in steps of 1/128. */
  axis: <Name extends string>(name: Name): Axis<Name> => declared("axis", name),
  /** A point in world units, in steps of 1/256. */
  pointer: <Name extends string>(name: Name): Pointer<Name> => declared("pointer", name),
  /** Something that happens once, such as a purchase, with a payload checked against `fields`. */
  intent: <Name extends string, F extends Fields = Record<never, never>>(
    name: Name,
    fields = {} as F,
  ): Intent<Name, F> => Object.freeze({ ...declared("intent", name), fields, shape: new Shape(name, fields) }),
});

function declared<Kind extends string, Name extends string>(kind: Kind, name: Name): Declared<Kind, Name> {
  expectText(name, `the name in action.${kind}()`);
  return Object.freeze({ kind, name });
}

/** An action as a caller gives it. Names and payloads are typed from the declarations `D`. */
export type Action<D extends ActionDeclaration = ActionDeclaration> = { readonly player?: number } & (D extends Button
  ? { readonly type: "press" | "release"; readonly name: D["name"] }
  : D extends Axis
    ? { readonly type: "axis"; readonly name: D["name"]; readonly value: number }
    : D extends Pointer
      ? { readonly type: "pointer"; readonly name: D["name"]; readonly x: number; readonly y: number }
      : D extends Intent
        ? { readonly type: "intent"; readonly name: D["name"]; readonly payload?: Given<D["fields"]> }
        : never);

/** An action as the game consumes it and a file holds it: checked, quantised and complete. */
export type CheckedAction = { readonly name: string; readonly player: number } & (
  | { readonly type: "press" | "release" }
  | { readonly type: "axis"; readonly value: number }
  | { readonly type: "pointer"; readonly x: number; readonly y: number }
  | { readonly type: "intent"; readonly payload: JsonObject }
);
