/** Which globals the project's plain scripts take from each other. Those are variables of the game, not inputs to it. */

import { isGamesOwnName } from "../source/global-kinds.ts";
import type { SourceFile } from "../source/source-file.ts";
import { globalAliases } from "./global-reaches.ts";

export interface ScriptNames {
  readonly defined: readonly string[];
  /** Used, and not defined. */
  readonly needed: readonly string[];
}

export interface Script extends ScriptNames {
  readonly path: string;
  readonly isQuarantined: boolean;
}

export function scriptNamesOf(file: SourceFile): ScriptNames {
  // An alias such as `var M = Math` is followed only in its own file, so elsewhere it stays a finding.
  const aliases = globalAliases(file);
  return {
    defined: file.scriptVariables.filter((variable) => !aliases.has(variable)).map(({ name }) => name),
    needed: file.globalUses.map(({ name }) => name).filter(isGamesOwnName),
  };
}

/** Each name that one script needs and only simulation code defines, with the path of the script that does. */
export function sharedNames(scripts: readonly Script[]): Map<string, string> {
  const needed = new Set(scripts.flatMap((script) => script.needed));
  const quarantined = new Set(scripts.flatMap(({ isQuarantined, defined }) => (isQuarantined ? defined : [])));
  const homes = scripts.flatMap(({ path, defined }) => defined.map((name) => [name, path] as const));
  return new Map(homes.filter(([name]) => needed.has(name) && !quarantined.has(name)));
}
