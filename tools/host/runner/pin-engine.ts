/**
 * Makes every entry point of ticktape mean the running copy, in this process. The tools work only with their own
 * classes, and a project or one of its revisions may hold another copy.
 */
import { fileURLToPath } from "node:url";
import manifest from "../../../package.json" with { type: "json" };
import { running } from "../../../src/core/internal.ts";
import { FILE_IMPORTS } from "./file-imports.ts";

const ROOT = new URL("../../../", import.meta.url);

/** The entry points that a game may use beside its rules. They are named here so that a bundle gives its own copies. */
const LIBRARY: Record<string, () => Promise<object>> = {
  ".": () => import("../../../src/core/index.ts"),
  "./replay": () => import("../../../src/replay/index.ts"),
  "./bots": () => import("../../../src/bots/index.ts"),
  "./portable": () => import("../../../src/pixi/host/portable.ts"),
};

export function pinEngine(): void {
  unloadPortable();
  Bun.plugin(FILE_IMPORTS);
  Bun.plugin({
    name: "the running ticktape",
    setup(build) {
      for (const [entry, target] of Object.entries(manifest.exports)) {
        const { href } = new URL(typeof target === "string" ? target : target.bun, ROOT);
        const load = LIBRARY[entry] ?? ((): Promise<object> => import(href));
        build.module(manifest.name + entry.slice(1), async () => ({
          loader: "object",
          exports: { ...(await load()) },
        }));
      }
    },
  });
}

/**
 * A project's bunfig.toml may preload `ticktape/portable`. Here it must come only with a game that imports it, as on a
 * page, and after the audit's traps, which would otherwise take its functions for the host's.
 */
function unloadPortable(): void {
  running.removePortable?.();
  delete require.cache[fileURLToPath(new URL(manifest.exports["./portable"].bun, ROOT))];
}
