/** A replay holds the config that was chosen, and follows the game's defaults for the rest. */
import stringify from "fast-json-stable-stringify";
import type { Game, JsonObject } from "../../core/index.ts";
import { givenNamesOf } from "../../core/internal.ts";
import { type FieldValues, toPortable } from "../../values/internal.ts";

export function defaultConfigOf(game: Game): FieldValues {
  return toPortable(game.configShape.complete(undefined)) as FieldValues;
}

/** The values of a portable config that are not the game's defaults today. */
export function overridesIn(game: Game, config: FieldValues): FieldValues {
  const defaults = defaultConfigOf(game);
  return Object.fromEntries(
    Object.entries(config).filter(([name, value]) => stringify(value) !== stringify(defaults[name])),
  );
}

/** The values of a sim's config that were given or are not the defaults, in their portable spelling. */
export function chosenIn(game: Game, config: JsonObject): FieldValues {
  const all = toPortable(config) as FieldValues;
  const names = [...givenNamesOf(config), ...Object.keys(overridesIn(game, all))];
  return Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(name)));
}
