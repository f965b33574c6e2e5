/** A project: its config, checked, with every path made absolute. It loads no game. */

import { dirname, resolve } from "node:path";
import { conform } from "../../../src/replay/internal.ts";
import { attemptAs } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { type Config, configSchema } from "./config.ts";
import { type ImportedConfig, importConfig } from "./config-file.ts";

export interface GameEntry {
  /** A module, or the HTML file of a page. */
  readonly module: string;
  readonly renderer?: string;
  readonly observe?: string;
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

export async function loadProject(options: ProjectOptions = {}, from?: string): Promise<Project> {
  return projectOf(await importConfig(from), options);
}

export function projectOf({ file, data }: ImportedConfig, { game }: ProjectOptions): Project {
  const root = file ? dirname(file) : process.cwd();
  const config = file ? checkConfig(file, data) : {};
  const listed = (config.games ?? []).map(({ module, page, renderer, observe }) => ({
    module: resolve(root, (module ?? page) as string),
    ...(observe && { observe: resolve(root, observe) }),
    renderer: renderer && resolve(root, renderer),
  }));
  const named = game === undefined ? undefined : resolve(game);
  const games = named ? [listed.find((entry) => entry.module === named) ?? { module: named }] : listed;
  return { root, games, fixtures: resolve(root, config.fixtures ?? "fixtures/replays"), config };
}

function checkConfig(file: string, data: unknown): Config {
  const config = attemptAs("bad-value", () => conform(configSchema, data));
  if (!config.ok) throw new UsageError(`${shownPath(file)}: ${config.error.message}`);
  return config.value;
}
