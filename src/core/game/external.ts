/** Declares state that the engine does not hold, such as a physics world or a whole existing game. */

import { expectFunction, expectObject, expectText, fail } from "../../values/internal.ts";
import { type Adapter, type External, ExternalPart } from "../externals/external-part.ts";
import type { Fields } from "../fields/field.ts";
import type { Context } from "./system.ts";

export function external<T, Saved = never, Config extends Fields = Fields>(
  name: string,
  adapter: Adapter<T, Saved, Context<Config>>,
): External<T> {
  const place = `the external ${expectText(name, "the name of an external")}`;
  expectObject(adapter, place, ["create", "observe", "save", "load", "dispose"]);
  for (const [key, given] of Object.entries({ create: undefined, observe: undefined, ...(adapter as object) }))
    if (given !== undefined || key === "create" || key === "observe") expectFunction(given, `${key} of ${place}`);
  if (!adapter.save !== !adapter.load) fail("bad-definition", `${place} must have both save and load, or neither`);
  const declared: External<T> = Object.freeze({
    kind: "external",
    name,
    adapter: Object.freeze({ ...adapter }),
    create: (gate) => new ExternalPart(declared, gate),
  } satisfies External<T>);
  return declared;
}

/** Why a game's state cannot be copied, if it cannot. */
export function whyUnsavable({ externals }: { readonly externals: readonly External[] }): string | undefined {
  const found = externals.find(({ adapter }) => !adapter.save);
  return (
    found &&
    `the external ${found.name} has no save and load, so the only way back to a state is to play again from tick 0`
  );
}

export function expectSavable(game: { readonly externals: readonly External[] }, what: string): void {
  const reason = game.externals.length > 0 && whyUnsavable(game);
  if (reason) fail("bad-call", `cannot ${what}: ${reason}; its replays can still be recorded, verified and fuzzed`);
}
