/** A run's config has every field, and remembers which of them were given, even when it is passed on to another sim. */
import type { JsonObject } from "../../values/internal.ts";
import type { Game } from "./game.ts";

/** Not enumerable, so it is no part of a hash, a snapshot or a copy. */
const GIVEN = Symbol.for("ticktape.givenConfig");

/** Checks `values`, and fills in the game's defaults. */
export function completeConfig(game: Game, values: unknown, given?: readonly string[]): JsonObject {
  const config = { ...game.configShape.complete(values) };
  const names = given ?? givenNamesOf((values ?? {}) as JsonObject);
  return Object.freeze(Object.defineProperty(config, GIVEN, { value: names }));
}

export function givenNamesOf(config: JsonObject & { readonly [GIVEN]?: readonly string[] }): readonly string[] {
  return config[GIVEN] ?? Object.keys(config);
}
