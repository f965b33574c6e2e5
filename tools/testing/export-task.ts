/**
 * In a game's process: finds where another process can import the game that a test holds. An id
 * is not enough, since a test may hold a variant of the config's game. The file that made it must match too.
 */
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { isGame } from "../../src/core/internal.ts";
import { messageOf } from "../../src/values/internal.ts";
import { loadGame } from "../host/project/load-game.ts";
import { loadProject } from "../host/project/project.ts";
import { defineTask, isPage } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import { outermostFile } from "./outermost-file.ts";

export interface Wanted {
  readonly id: string;
  readonly madeBy: string;
}

export interface GameExport {
  readonly module: string;
  readonly name: string;
  /** Set if there is no Bun, and Node can import it. */
  readonly isInNode?: true;
}

export type FoundExport = GameExport | { readonly whyNot: string };

export default defineTask(import.meta.url, async ({ id, madeBy }: Wanted): Promise<FoundExport> => {
  const isWanted = (value: unknown): boolean =>
    isGame(value) && value.id === id && outermostFile(value.definedAt) === madeBy;
  // `verify` itself reports a config that does not load.
  const project = await loadProject({}, dirname(madeBy)).catch(() => undefined);
  const listed = (project?.games ?? []).map(({ module }) => module).filter((module) => !isPage(module));
  // The config's module may do more than pass the game on, such as import `ticktape/portable`.
  let entry = listed.find((module) => module === madeBy);
  for (const module of listed) {
    if (!entry && isWanted(await loadGame(module).catch(() => undefined))) entry = module;
  }
  let exported: [name: string, game: unknown][];
  try {
    exported = Object.entries(await import(pathToFileURL(madeBy).href)).filter(([, value]) => isWanted(value));
  } catch (error) {
    if (entry) return { module: entry, name: "default" };
    return { whyNot: `Bun cannot load ${shownPath(madeBy)}: ${messageOf(error)}` };
  }
  if (new Set(exported.map(([, game]) => game)).size > 1)
    return { whyNot: `${shownPath(madeBy)} exports several games with that id` };
  if (entry && entry !== madeBy) return { module: entry, name: "default" };
  const names = exported.map(([name]) => name);
  if (names.length === 0) return { whyNot: `${shownPath(madeBy)} does not export it` };
  return { module: madeBy, name: names.includes("default") ? "default" : names[0] };
});
