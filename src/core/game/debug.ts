/** The debug surface that a game may declare. The engine gives its names no meaning. */

import { expectObject, fail, type Scalar } from "../../values/internal.ts";
import type { Fields } from "../fields/field.ts";
import { functionsByName } from "./lists.ts";
import type { Context, ReadContext } from "./system.ts";

/** Each takes scalars, and does one thing to the live world at once. */
export type Poses<Config extends Fields = Fields> = {
  readonly [name: string]: (context: Context<Config>, ...scalars: never[]) => void;
};

/** Each returns plain data, and cannot write. */
export type Readings<Config extends Fields = Fields> = {
  readonly [name: string]: (context: ReadContext<Config>, ...scalars: never[]) => unknown;
};

/** One value for the overlay. */
export type Diagnostic<Config extends Fields = Fields> = (context: ReadContext<Config>) => Scalar;

export interface DebugDeclaration {
  readonly poses: ReadonlyMap<string, (context: Context, ...scalars: unknown[]) => unknown>;
  readonly readings: ReadonlyMap<string, (context: ReadContext, ...scalars: unknown[]) => unknown>;
}

type Rest<F> = F extends (context: never, ...rest: infer Args) => unknown ? Args : never;
type Returned<F> = F extends (...args: never[]) => infer Value ? Value : never;

/** The type of `sim.debug`: the declared functions without their context, or `null` if there are none. */
export type Surface<P, R> = [keyof P | keyof R] extends [never]
  ? null
  : { readonly [K in keyof P]: (...scalars: Rest<P[K]>) => void } & {
      readonly [K in keyof R]: (...scalars: Rest<R[K]>) => Returned<R[K]>;
    };

export function checkDebug(debug: unknown): DebugDeclaration | null {
  if (debug === undefined || debug === null) return null;
  const declared = expectObject(debug, "debug", ["poses", "readings"]);
  const poses: DebugDeclaration["poses"] = functionsByName(declared.poses, "debug.poses");
  const readings: DebugDeclaration["readings"] = functionsByName(declared.readings, "debug.readings");
  for (const name of poses.keys()) {
    if (readings.has(name)) fail("bad-definition", `debug has both a pose and a reading named "${name}"; rename one`);
    if (name.startsWith("$")) fail("bad-definition", `debug.poses.${name}: names that start with $ are the engine's`);
  }
  return poses.size + readings.size === 0 ? null : { poses, readings };
}
