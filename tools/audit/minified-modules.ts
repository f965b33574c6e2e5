/** A game's own modules with their names minified. Each stays a file of its own, so its imports and its URL hold. */

import { dirname } from "node:path";
import { cached } from "../../src/values/internal.ts";
import { loadsOf } from "../host/project/sources.ts";

const byGame = new Map<string, Promise<Record<string, string>>>();

/** Their code, by path. It is made once for each game. */
export function minifiedModules(module: string): Promise<Record<string, string>> {
  return cached(byGame, module, () => minify(module));
}

async function minify(module: string): Promise<Record<string, string>> {
  // As the loader spells it, down to the case of a drive's letter.
  const paths = new Set([Bun.resolveSync(module, dirname(module))]);
  for (const path of paths) for (const { source } of loadsOf(path)) if (source) paths.add(source);
  const codeByPath: Record<string, string> = {};
  for (const path of paths) {
    const { outputs, metafile } = await Bun.build({
      entrypoints: [path],
      external: ["*"],
      target: "bun",
      minify: { identifiers: true },
      define: { "process.env.NODE_ENV": "process.env.NODE_ENV" },
      metafile: true,
    });
    // A CommonJS file would lose its named exports.
    if (Object.values(metafile?.inputs ?? {})[0]?.format !== "cjs") codeByPath[path] = await outputs[0].text();
  }
  return codeByPath;
}
