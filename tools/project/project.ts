/** Finds and reads `ticktape.config.ts`, in the working folder or the nearest one above it. It loads no game. */
import { dirname, resolve } from "node:path";
import * as find from "empathic/find";
import { reading } from "../../src/core/failure.ts";
import { conform } from "../../src/replay/file/conform.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { type Config, configSchema } from "./config.ts";
import { importDefault } from "./import-default.ts";

export const CONFIG_FILE = "ticktape.config.ts";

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
  const file = find.up(CONFIG_FILE, { cwd: from });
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

async function readConfig(file: string): Promise<Config> {
  const data = await importDefault(file, "the config");
  const config = reading("bad-value", () => conform(configSchema, data));
  if (!config.ok) throw new UsageError(`${shownPath(file)}: ${config.error.message}`);
  return config.value;
}
