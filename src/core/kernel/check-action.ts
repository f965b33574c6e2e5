/** The one door for input. What comes out is exactly what the game consumes and what a recording holds. */

import {
  expectInteger,
  expectObject,
  fail,
  MAX_PLAYER,
  MAX_POINTER,
  named,
  refuse,
  refuseName,
} from "../../values/internal.ts";
import type { Resolve } from "../fields/field.ts";
import type { ActionDeclaration, CheckedAction, Intent } from "./action.ts";
import type { KernelGame } from "./state.ts";

export const AXIS_STEPS = 128;
export const POINTER_STEPS = 256;

const FORMS: ReadonlyMap<unknown, { kind: ActionDeclaration["kind"]; keys: readonly string[] }> = new Map([
  ["press", { kind: "button", keys: ["type", "name", "player"] }],
  ["release", { kind: "button", keys: ["type", "name", "player"] }],
  ["axis", { kind: "axis", keys: ["type", "name", "player", "value"] }],
  ["pointer", { kind: "pointer", keys: ["type", "name", "player", "x", "y"] }],
  ["intent", { kind: "intent", keys: ["type", "name", "player", "payload"] }],
]);

/** With `resolve`, an entity in an intent's payload may be given by name. */
export function checkAction(game: KernelGame, action: unknown, resolve?: Resolve): CheckedAction {
  const given = expectObject(action, "an action");
  const form = FORMS.get(given.type) ?? refuseName("type of action", given.type, FORMS.keys() as Iterable<string>);
  expectObject(given, "an action", form.keys);
  const declaration = declarationOf(game, given.name, form.kind);
  const { name } = declaration;
  const player = expectInteger(given.player ?? 0, "a player", 0, MAX_PLAYER);
  const type = given.type as CheckedAction["type"];
  switch (type) {
    case "press":
    case "release":
      return { type, name, player };
    case "axis":
      return { type, name, player, value: quantise(given.value, AXIS_STEPS, 1, "the axis", name) };
    case "pointer": {
      const x = quantise(given.x, POINTER_STEPS, MAX_POINTER, "x of the pointer", name);
      return { type, name, player, x, y: quantise(given.y, POINTER_STEPS, MAX_POINTER, "y of the pointer", name) };
    }
    case "intent": {
      const { shape } = declaration as Intent;
      const payload = resolve ? shape.withEntities(given.payload, name, resolve) : given.payload;
      return { type, name, player, payload: shape.complete(payload) };
    }
  }
}

export function declarationOf(game: KernelGame, name: unknown, kind: ActionDeclaration["kind"]): ActionDeclaration {
  if (typeof name !== "string") refuse("an action's name", "a string, such as Fire.name", name);
  const declaration = named(game.actions, "action", name);
  if (declaration.kind === kind) return declaration;
  return fail("bad-call", `the action "${name}" is declared with action.${declaration.kind}, not action.${kind}`);
}

/** Rounds half away from zero, so that left and right are mirror images, and never gives -0. */
function quantise(value: unknown, steps: number, limit: number, what: string, name: string): number {
  const size = typeof value === "number" ? Math.round(Math.abs(value) * steps) / steps : Number.NaN;
  if (!(size <= limit)) refuse(`${what} "${name}"`, `a number from ${-limit} to ${limit}`, value);
  return (value as number) < 0 ? 0 - size : size;
}
