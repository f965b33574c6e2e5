/** Bundles a page's code with a game and its renderer into files that refer to each other by relative URLs. */
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../../../src/values/internal.ts";
import type { GameEntry } from "../project/project.ts";
import { withoutQuery } from "../runner/file-imports.ts";
import { isPage } from "../runner/task.ts";
import { isInside } from "../terminal/is-inside.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { buildForBrowser, GENERATED_ENTRY } from "./build.ts";

export interface PageOptions {
  /** The absolute path of a module whose default export takes `{ game, renderer, data }`. A page is no module, and gives no `game`. */
  readonly page: string;
  readonly game: GameEntry;
  /** Anything that survives JSON. */
  readonly data?: unknown;
  /** Adds `page.js.map`, which holds the sources, and has all but the game's on its ignore list. */
  readonly sourceMap?: boolean;
}

export interface PageBundle {
  /** `page.js`, `page.css` if any CSS is imported, and imported assets. They belong in the page's own folder. */
  readonly files: Map<string, Blob>;
  /** The absolute path of every file that went in. */
  readonly inputs: string[];
}

export async function bundlePage({ page, game, data, sourceMap }: PageOptions): Promise<PageBundle> {
  const quote = JSON.stringify;
  const source = `
    import start from ${quote(page)};
    ${isPage(game.module) ? "const game = undefined;" : `import game from ${quote(game.module)};`}
    ${game.renderer ? `import renderer from ${quote(game.renderer)};` : "const renderer = undefined;"}
    start({ game, renderer, data: ${data === undefined ? "undefined" : `JSON.parse(${quote(quote(data))})`} });`;
  const { outputs, metafile } = await buildForBrowser(game.module, source, {
    naming: { entry: "page.[ext]", asset: "[name]-[hash].[ext]" },
    metafile: true,
    sourcemap: sourceMap ? "linked" : "none",
    plugins: game.renderer ? [onePixi(game.renderer)] : [],
  });
  const inputs = Object.keys(metafile?.inputs ?? {});
  const files = new Map<string, Blob>(outputs.map((output) => [basename(output.path), output]));
  const map = files.get("page.js.map");
  if (map) files.set("page.js.map", await withIgnoreList(map));
  return {
    files,
    inputs: inputs.map((input) => resolve(withoutQuery(input))).filter((input) => input !== GENERATED_ENTRY),
  };
}

const OWN_FOLDERS = ["../../../src/", "../../"].map((folder) => fileURLToPath(new URL(folder, import.meta.url)));

/** Browsers skip a `debugger` statement in a source that is on the ignore list. */
const PAUSES = fileURLToPath(new URL("../../../src/replay/playback/pausable-game.ts", import.meta.url));

/** The bundler names sources from the working folder. Browsers' debuggers step over those on the list, too. */
async function withIgnoreList(file: Blob): Promise<Blob> {
  const map: { readonly sources: string[] } = JSON.parse(await file.text());
  const isForeign = (source: string): boolean =>
    source.split(/[\\/]/).includes("node_modules") || OWN_FOLDERS.some((folder) => isInside(folder, resolve(source)));
  const ignoreList = map.sources.flatMap((source, index) =>
    isForeign(source) && resolve(source) !== PAUSES ? index : [],
  );
  return new Blob([JSON.stringify({ ...map, ignoreList })], { type: file.type });
}

const PIXI = /^pixi\.js(\/|$)/;

/** Display objects of one copy cannot be drawn by another, so ticktape uses the renderer's. */
function onePixi(renderer: string): Bun.BunPlugin {
  function find(path: string): string {
    const found = attempt(() => Bun.resolveSync(path, dirname(renderer)));
    if (found.ok) return found.value;
    throw new UsageError(`${shownPath(renderer)} needs pixi.js, which the project does not have; run: bun add pixi.js`);
  }
  return {
    name: "one pixi",
    setup: (builder) => void builder.onResolve({ filter: PIXI }, ({ path }) => ({ path: find(path) })),
  };
}
