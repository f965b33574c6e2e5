/**
 * The Vite plugin. While Vite serves, it gives the user's own page what `ticktape dev` has, and a build gets none of
 * that. Either way, the page is told its games' build. It runs on Node, so it imports nothing of the engine or of Bun.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin, ResolvedConfig, UserConfig, ViteDevServer } from "vite";
import { APP_NEW_RULES, APP_STYLES } from "../dev/page/app-paths.ts";
import { FILE_QUERY, fileAsModule, withoutQuery } from "../host/runner/file-imports.ts";
import { type BackEnd, startBackEnd } from "./back-end.ts";
import { type Banner, portableFirst } from "./portable-first.ts";
import { passOnSockets, toRecorder } from "./routes.ts";
import { Stamp } from "./stamp.ts";

const PACKAGE = dirname(createRequire(import.meta.url).resolve("ticktape/package.json"));
/** Each has a stand-in of the same name in `page`. */
const WRAPPED_ENTRIES = ["browser", "pixi", "overlay"];
/** The first browsers with top-level `await`, which the engine needs to compile its hash function. */
const AWAIT_TARGET = ["es2022", "chrome89", "edge89", "firefox89", "safari15"];

export function ticktape(): Plugin {
  let isServing = false;
  let stamp: Stamp | undefined;
  let devServer: ViteDevServer | undefined;
  let resolved: ResolvedConfig;
  let banner: Banner | undefined;
  return {
    name: "ticktape",
    config(config, { command, isPreview }) {
      // Vitest runs a Vite server too, for code that has no page.
      isServing = command === "serve" && !isPreview && !process.env.VITEST;
      // Vite tells its version from 7 on, and from there its defaults allow top-level `await`.
      const targets = this?.meta?.viteVersion ? {} : awaitTargets(config);
      if (isServing) return { ...targets, ...servingConfig(config) };
      if (command !== "build") return targets;
      const names = keepingNames(config, Boolean(this?.meta?.rolldownVersion));
      return { ...targets, ...names, build: { ...targets.build, ...names.build } };
    },
    configResolved(config) {
      resolved = config;
      const { command, root, logger } = config;
      if (!isServing && command !== "build") return;
      stamp = new Stamp(join(PACKAGE, "tools/vite/print-rules.ts"), root, (problem) =>
        logger.warn(`ticktape: the page has no build, so a room will let in old code: ${problem}`),
      );
    },
    load: {
      order: "pre",
      async handler(id) {
        if (!FILE_QUERY.test(id) || !(await stamp?.willCover(withoutQuery(id)))) return undefined;
        this.addWatchFile(withoutQuery(id));
        return fileAsModule(id);
      },
    },
    async transform(code, id) {
      const line = await stamp?.lineFor(id);
      if (!stamp || !line) return undefined;
      if (!isServing) for (const file of stamp.files) this.addWatchFile(file);
      return { code: code + line, map: null, moduleSideEffects: true };
    },
    outputOptions(options) {
      return this.meta.rolldownVersion ? { ...options, keepNames: options.keepNames ?? true } : undefined;
    },
    renderStart({ format }) {
      banner = portableFirst(resolved, this, format);
    },
    banner: async (chunk) => (await banner?.(chunk)) ?? "",
    // Vite calls this before it tells the page of the edit.
    watchChange(file) {
      if (!stamp?.noteChange(file)) return;
      // Of a module whose imports alone have changed, Vite would keep the code.
      for (const module of stamp.modules) devServer?.moduleGraph.onFileChange(module.replaceAll("\\", "/"));
      if (stamp.covers(file)) devServer?.ws.send(APP_NEW_RULES);
    },
    configureServer(server) {
      // A Vite that a command has started serves only that command.
      if (!isServing || process.env.TICKTAPE_OWN_VITE) return;
      devServer = server;
      const { httpServer, config } = server;
      const complain = (problem: string): void => config.logger.error(`ticktape: F8 and agents are off: ${problem}`);
      server.middlewares.use(APP_STYLES, (_, response) => {
        // Over HTTP/2, this returns nothing.
        response.setHeader("Content-Type", "text/css");
        response.end(readFileSync(join(PACKAGE, "tools/dev/page/dev.css")));
      });
      if (!httpServer) return complain("Vite is in middleware mode, and has no server of its own");
      let backEnd: BackEnd | undefined;
      server.middlewares.use(toRecorder(config, () => backEnd));
      httpServer.once("listening", () => {
        const address = httpServer.address();
        if (typeof address === "string" || !address) return complain("Vite does not listen on a port");
        const scheme = config.server.https ? "https" : "http";
        const host = address.address === "127.0.0.1" ? address.address : "localhost";
        const app = `${scheme}://${host}:${address.port}${config.base}`;
        const args = [join(PACKAGE, "tools/cli/launch.js"), "dev", "--port", "0", "--app", app];
        backEnd = startBackEnd(httpServer, args, config.root, complain);
        passOnSockets(httpServer, { scheme, port: address.port }, backEnd);
      });
    },
  };
}

export default ticktape;

function awaitTargets({ build, optimizeDeps }: UserConfig): UserConfig {
  return {
    ...(build?.target === undefined && { build: { target: AWAIT_TARGET } }),
    ...(optimizeDeps?.esbuildOptions?.target === undefined && {
      optimizeDeps: { esbuildOptions: { target: AWAIT_TARGET } },
    }),
  };
}

/** A system is named after its function. Rolldown's own setting for that is among its options for an output. */
function keepingNames({ esbuild, build }: UserConfig, isRolldown: boolean): UserConfig {
  // Vite has the types of these only where esbuild and terser are installed.
  const forEsbuild: object = { keepNames: true };
  const forTerser: object = { keep_fnames: true };
  const isEsbuildUnset = !isRolldown && esbuild !== false && !("keepNames" in (esbuild ?? {}));
  const isTerserUnset = build?.minify === "terser" && !("keep_fnames" in (build.terserOptions ?? {}));
  return {
    ...(isEsbuildUnset && { esbuild: forEsbuild }),
    ...(isTerserUnset && { build: { terserOptions: forTerser } }),
  };
}

function servingConfig({ server }: UserConfig): UserConfig {
  // With an alias, Vite pre-bundles a stand-in together with the rest of ticktape, so the page has one engine.
  const alias = WRAPPED_ENTRIES.map((entry) => ({
    find: new RegExp(`^ticktape/${entry}$`),
    replacement: join(PACKAGE, `dist/tools/vite/page/${entry}.js`).replaceAll("\\", "/"),
  }));
  // Vite's own list covers the file with the agents' token, but a list in the config takes its place.
  return { resolve: { alias }, ...(server?.fs?.deny && { server: { fs: { deny: [".env.dev-*.json"] } } }) };
}
