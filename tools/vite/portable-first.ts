/**
 * In a build, runs `ticktape/portable` before all else on each page that has it. Rollup and Rolldown keep the order of
 * imports only inside a chunk, and a library in another chunk would keep the real `Math.random`. So such a page first
 * imports a copy that is bundled apart, where no setting for chunks can reach it. The page's own copy then does nothing.
 */
import { posix } from "node:path";
import type { ResolvedConfig, Rollup } from "vite";

const PORTABLE = /\/pixi\/host\/portable\.[jt]s$/;

export class PortableFirst {
  readonly #config: ResolvedConfig;
  readonly #graph: Rollup.PluginContext;
  readonly #format: string;
  readonly #module: string | undefined;
  /** The modules that import it, at any remove. */
  readonly #users = new Set<string>();
  readonly #hasOneEntry: boolean;
  #copy: Promise<string> | undefined;

  /** Make one for each output, once all modules are loaded. */
  constructor(config: ResolvedConfig, graph: Rollup.PluginContext, format: string) {
    this.#config = config;
    this.#graph = graph;
    this.#format = format;
    const modules = [...graph.getModuleIds()];
    this.#module = modules.find((id) => PORTABLE.test(id.replaceAll("\\", "/")));
    this.#hasOneEntry = modules.filter((id) => graph.getModuleInfo(id)?.isEntry).length === 1;
    if (this.#module) this.#users.add(this.#module);
    for (const id of this.#users) {
      const { importers = [], dynamicImporters = [] } = graph.getModuleInfo(id) ?? {};
      for (const importer of [...importers, ...dynamicImporters]) this.#users.add(importer);
    }
  }

  /** What to put at the very top of a chunk. */
  async bannerFor({ isEntry, facadeModuleId, moduleIds, imports, fileName }: Rollup.RenderedChunk): Promise<string> {
    if (!this.#module || !isEntry || !this.#users.has(facadeModuleId ?? "")) return "";
    // With several entries, even one chunk may be in the order of another entry's imports.
    const isInOrder = this.#hasOneEntry && imports.length === 0 && moduleIds.includes(this.#module);
    if (isInOrder) return "";
    if (this.#format !== "es") {
      this.#graph.error(
        `ticktape/portable must run before any library, and chunks in the format "${this.#format}" cannot promise that; use the format "es", or build one page into one chunk`,
      );
    }
    this.#copy ??= this.#emitCopy(this.#module);
    const path = posix.relative(posix.dirname(fileName), await this.#copy);
    // Vite drops an entry that has nothing but imports, and ours would go with it.
    return `import ${JSON.stringify(`./${path}`)}; globalThis.TICKTAPE_PORTABLE = true;`;
  }

  async #emitCopy(module: string): Promise<string> {
    const { build } = await import("vite");
    const { root, build: own } = this.#config;
    const { output } = (await build({
      root,
      configFile: false,
      logLevel: "error",
      // The page's own copy has the licences.
      esbuild: { legalComments: "none" } as object,
      css: { postcss: {} },
      build: { write: false, target: own.target, rollupOptions: { input: module } },
    })) as Rollup.RollupOutput;
    return this.#graph.getFileName(
      this.#graph.emitFile({ type: "asset", name: "portable.js", source: output[0].code }),
    );
  }
}
