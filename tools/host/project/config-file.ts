/** Finds and imports the config, in the working folder or the nearest one above it. It loads no schema, which is slow. */
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as walk from "empathic/walk";
import { attempt, unlessThrows } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { importDefault } from "./import-default.ts";

/** The name that `init` writes and that messages give. To look for a config, use `configIn` or `findConfig`. */
export const CONFIG_FILE = "ticktape.config.ts";
export const CONFIG_FILES = ["ts", "mts", "cts", "js", "mjs", "cjs"].map((extension) => `ticktape.config.${extension}`);

/** For where no flag can name a game, as under Vite. */
export const NO_GAME_LISTED = `no game is listed: write a ${CONFIG_FILE} that names your game's module, such as \`export default { games: [{ module: "src/game.ts" }] };\``;

/** Empty if there is no config. */
export interface ImportedConfig {
  readonly file?: string;
  /** Its default export, unchecked. */
  readonly data?: unknown;
}

export async function importConfig(from = process.cwd()): Promise<ImportedConfig> {
  const file = findConfig(from);
  return file ? { file, data: await importDefault(file, "the config") } : {};
}

const ONLY_DATA =
  /^(?:import type \{ Config \} from "[\w/]+";?\s+)?export default (\{.*\})(?: satisfies Config)?;?\s*$/s;

/** What `importConfig` would give, if the file holds no code. Most hold none, and so need no process. */
export function plainConfig(from = process.cwd()): ImportedConfig | undefined {
  const file = findConfig(from);
  if (!file) return {};
  return unlessThrows(() => ({ file, data: Bun.JSON5.parse(ONLY_DATA.exec(readFileSync(file, "utf8"))?.[1] ?? "") }));
}

/** The path of the nearest config, in this folder or above it. */
export function findConfig(from: string): string | undefined {
  const folder = walk.up(from).find(configIn);
  return folder && configIn(folder);
}

/** The path of this folder's own config. A broken link counts, so that it fails to load and is not passed over. */
export function configIn(folder: string): string | undefined {
  const files = CONFIG_FILES.map((name) => join(folder, name)).filter((file) => attempt(() => lstatSync(file)).ok);
  if (files.length > 1) {
    throw new UsageError(`a folder can have only one config; keep one of ${files.map(shownPath).join(", ")}`);
  }
  return files[0];
}
