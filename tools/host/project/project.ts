/** Finds and reads the config, in the working folder or the nearest one above it. It loads no game. */

import { lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as walk from "empathic/walk";
import { attempt, attemptAs } from "../../../src/core/internal.ts";
import { conform } from "../../../src/replay/internal.ts";
import { defineTask } from "../processes/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { type Config, configSchema } from "./config.ts";
import { importDefault } from "./import-default.ts";

/** The name that `init` writes and that messages give. To look for a config, use `configIn` or `findConfig`. */
export const CONFIG_FILE = "ticktape.config.ts";
export const CONFIG_FILES = ["ts", "mts", "cts", "js", "mjs", "cjs"].map((extension) => `ticktape.config.${extension}`);

export interface GameEntry {
  readonly module: string;
  readonly renderer?: string;
}

/** Every path is absolute. */
export interface Project {
  readonly root: string;
  readonly games: readonly GameEntry[];
  readonly fixtures: string;
  readonly config: Config;
}

export interface ProjectOptions {
  /** A game's module, which stands in for the config's list. */
  readonly game?: string;
}

export async function loadProject({ game }: ProjectOptions = {}, from = process.cwd()): Promise<Project> {
  const file = findConfig(from);
  const root = file ? dirname(file) : process.cwd();
  const config = file ? await readConfig(file) : {};
  const listed = (config.games ?? []).map(({ module, renderer }) => ({
    module: resolve(root, module),
    renderer: renderer && resolve(root, renderer),
  }));
  const named = game === undefined ? undefined : resolve(game);
  const games = named ? [listed.find((entry) => entry.module === named) ?? { module: named }] : listed;
  return { root, games, fixtures: resolve(root, config.fixtures ?? "fixtures/replays"), config };
}

/** The path of the nearest config, in this folder or above it. */
export function findConfig(from: string): string | undefined {
  for (const folder of walk.up(from)) {
    const file = configIn(folder);
    if (file) return file;
  }
  return undefined;
}

/** The path of this folder's own config. A broken link counts, so that it fails to load and is not passed over. */
export function configIn(folder: string): string | undefined {
  const files = CONFIG_FILES.map((name) => join(folder, name)).filter((file) => attempt(() => lstatSync(file)).ok);
  if (files.length > 1) {
    throw new UsageError(`a folder can have only one config; keep one of ${files.map(shownPath).join(", ")}`);
  }
  return files[0];
}

async function readConfig(file: string): Promise<Config> {
  const data = await importDefault(file, "the config");
  const config = attemptAs("bad-value", () => conform(configSchema, data));
  if (!config.ok) throw new UsageError(`${shownPath(file)}: ${config.error.message}`);
  return config.value;
}

/** In a game's process: reads the config, which is code too, and so may print, hang or have changed. */
export default defineTask(import.meta.url, ({ game, from }: ProjectOptions & { readonly from?: string }) =>
  loadProject({ game }, from),
);
