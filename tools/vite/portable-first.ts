/**
 * In a build, runs `ticktape/portable` before all else on each page that has it. Rollup and Rolldown keep the order of
 * imports only inside a chunk, and a library in another chunk would keep the real `Math.random`. So such a page first
 * imports a copy that is bundled apart, where no setting for chunks can reach it. The page's own copy then does nothing.
 */
import { posix } from "node:path";
import type { ResolvedConfig, Rollup } from "vite";

const PORTABLE = /\/pixi\/host\/portable\.[jt]s$/;

/** Gives what to put at the very top of a chunk. */
export type Banner = (chunk: Rollup.RenderedChunk) => Promise<string>;

/** Call it for each output, once all modules are loaded. Nothing, if none imports `ticktape/portable`. */
export function portableFirst(config: ResolvedConfig, graph: Rollup.PluginContext, format: string): Banner | undefined {
  const modules = [...graph.getModuleIds()];
  const portable = modules.find((id) => PORTABLE.test(id.replaceAll("\\", "/")));
  if (!portable) return undefined;
  const hasOneEntry = modules.filter((id) => graph.getModuleInfo(id)?.isEntry).length === 1;
  /** The modules that import it, at any remove. */
  const users = new Set([portable]);
  for (const id of users) {
    const { importers = [], dynamicImporters = [] } = graph.getModuleInfo(id) ?? {};
    for (const importer of [...importers, ...dynamicImporters]) users.add(importer);
  }
  let copy: Promise<string> | undefined;
  return async ({ isEntry, facadeModuleId, moduleIds, imports, fileName }) => {
    if (!isEntry || !users.has(facadeModuleId ?? "")) return "";
    // With several entries, even one chunk may be in the order of another entry's imports.
    const isInOrder = hasOneEntry && imports.length === 0 && moduleIds.includes(portable);
    if (isInOrder) return "";
    if (format !== "es") {
      graph.error(
        `ticktape/portable must run before any library, and chunks in the format "${format}" cannot promise that; use the format "es", or build one page into one chunk`,
      );
    }
    copy ??= emitCopy(config, graph, portable);
    const path = posix.relative(posix.dirname(fileName), await copy);
    // Vite drops an entry that has nothing but imports, and ours would go with it.
    return `import ${JSON.stringify(`./${path}`)}; globalThis.TICKTAPE_PORTABLE = true;`;
  };
}

async function emitCopy(config: ResolvedConfig, graph: Rollup.PluginContext, module: string): Promise<string> {
  const { build } = await import("vite");
  const { output } = (await build({
    root: config.root,
    configFile: false,
    logLevel: "error",
    // The page's own copy has the licences.
    esbuild: { legalComments: "none" } as object,
    css: { postcss: {} },
    build: { write: false, target: config.build.target, rollupOptions: { input: module } },
  })) as Rollup.RollupOutput;
  return graph.getFileName(graph.emitFile({ type: "asset", name: "portable.js", source: output[0].code }));
}
