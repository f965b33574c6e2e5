/**
 * A script for Bun: finds where another process can import the game that a test holds, and prints that as JSON. An id
 * is not enough, since a test may hold a variant of the config's game. The file that made it must match too.
 */
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { isGame, messageOf } from "../../src/core/internal.ts";
import { DEFAULT_TIMEOUT_SECONDS, inFreshProcess } from "../host/processes/game-process.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import { loadProject } from "../host/project/project.ts";
import { shownPath } from "../host/terminal/words.ts";
import { outermostFile } from "./outermost-file.ts";

interface Wanted {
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

const task = defineTask(import.meta.url, async ({ id, madeBy }: Wanted): Promise<FoundExport> => {
  const isWanted = (value: unknown): boolean =>
    isGame(value) && value.id === id && outermostFile(value.definedAt) === madeBy;
  // `verify` itself reports a config that does not load.
  const project = await loadProject({}, dirname(madeBy)).catch(() => undefined);
  const listed = (project?.games ?? []).map(({ module }) => module);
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

export default task;

if (import.meta.main) {
  const wanted: Wanted = JSON.parse(process.argv[2]);
  const { value, stop } = await inFreshProcess(task, wanted, { timeoutSeconds: DEFAULT_TIMEOUT_SECONDS, quiet: true });
  // A game that hangs or exits while it loads fails in `verify`, which says so.
  console.log(JSON.stringify(stop ? { module: wanted.madeBy, name: "default" } : value));
}
