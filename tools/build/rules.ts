/**
 * Derives a build from the games' modules, all that they import, and the engine's version. It hashes sources and no paths,
 * so one checkout gives one build on any machine, and with any bundler.
 */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import engine from "../../package.json" with { type: "json" };
import { buildForBrowser, GENERATED_ENTRY } from "../host/pages/build.ts";
import { DERIVED_PREFIX } from "../host/project/build.ts";
import { NO_GAME_LISTED } from "../host/project/config-file.ts";
import { readProject } from "../host/project/games.ts";
import { withoutQuery } from "../host/runner/file-imports.ts";
import { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";

const DIGITS = 12;
/** In any other file, such as a level's text, the game can see the line ends. */
const CODE = /\.([cm]?[jt]sx?|json)$/;

export interface Rules {
  readonly build: string;
  /** The games' own modules. A page has none, as it cannot be saved or played online. All paths are absolute. */
  readonly modules: readonly string[];
  /** Every file that the build stands for. */
  readonly files: readonly string[];
}

export async function readRules(from?: string): Promise<Rules> {
  const { games } = await readProject({ from, runner: new Runner({ quiet: true }) });
  if (games.length === 0) throw new UsageError(NO_GAME_LISTED);
  const modules = games.map(({ module }) => module).filter((module) => !isPage(module));
  const files = [...new Set((await Promise.all(modules.map(filesOf))).flat())];
  const digests = [engine.version, ...files.map((file) => Bun.SHA256.hash(contentOf(file), "hex"))];
  return { build: DERIVED_PREFIX + Bun.SHA256.hash(digests.join(), "hex").slice(0, DIGITS), modules, files };
}

/** In the order of the imports, which the bundler's own list is not. */
async function filesOf(module: string): Promise<string[]> {
  const { metafile } = await buildForBrowser(module, `export * as game from ${JSON.stringify(module)};`, {
    metafile: true,
    external: ["ticktape"],
  });
  const inputs = new Map(Object.entries(metafile?.inputs ?? {}).map(([path, input]) => [resolve(path), input]));
  const found = new Set([GENERATED_ENTRY]);
  for (const file of found) {
    for (const { path } of inputs.get(file)?.imports ?? []) if (inputs.has(resolve(path))) found.add(resolve(path));
  }
  return [...found].slice(1).map(withoutQuery);
}

function contentOf(file: string): string | Uint8Array {
  const bytes = readFileSync(file);
  return CODE.test(file) ? new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") : bytes;
}
