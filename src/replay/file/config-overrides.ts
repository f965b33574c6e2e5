/** A replay holds every config value, so it goes on playing the old default after a game has changed it. */
import stringify from "fast-json-stable-stringify";
import type { Game } from "../../core/index.ts";
import { type FieldValues, toPortable } from "../../core/internal.ts";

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
