/** A game's levels as systems, in the order written, so that the first is the one that its author meant. */

import { expectObject, fail, refuseName } from "../../values/internal.ts";
import { compileScene, type Declarations, type Scene, scene } from "../store/scene.ts";
import type { Game } from "./game.ts";
import type { System } from "./system.ts";

/** The keys that JavaScript lists first, ascending, wherever they were written. `"01"` is not one. */
const INDEX_KEY = /^(0|[1-9]\d*)$/;

export function compileLevels(stored: Declarations, levels: unknown = {}): ReadonlyMap<string, System> {
  const entries = Object.entries(expectObject(levels, "levels"));
  const moved = entries.find(([name]) => INDEX_KEY.test(name))?.[0];
  const other = entries.find(([name]) => !INDEX_KEY.test(name))?.[0];
  if (moved !== undefined && other !== undefined) {
    fail(
      "bad-definition",
      `levels: JavaScript moves "${moved}" in front of "${other}", and a run starts in the first; name it "level-${moved}"`,
    );
  }
  return new Map(entries.map(([name, level]) => [name, levelSystem(stored, name, level)]));
}

export function checkLevel(game: Game, level: unknown): string {
  return typeof level === "string" && game.levels.has(level) ? level : refuseName("level", level, game.levels.keys());
}

function levelSystem(stored: Declarations, name: string, level: unknown): System {
  if (typeof level === "function") return level as System;
  const isScene = (level as Scene | undefined)?.kind === "scene";
  const addTo = compileScene(stored, isScene ? (level as Scene) : scene(`levels.${name}`, level));
  return ({ world }) => addTo(world);
}
