/** `bun tools/bundle.ts` builds dist/bundle: the command and a game's process, as the installed package starts them. */
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { prebuild } from "./host/runner/prebuild.ts";

const FOLDER = resolve(import.meta.dirname, "../dist/bundle");

/**
 * Bun stops to collect all garbage as soon as its entry point has finished, so this one does not finish. The command
 * cannot do the same, as an uncaught error would then not end it.
 */
const START_CHILD = `require("./child.js");\nawait new Promise((resolve) => process.once("beforeExit", resolve));\n`;

/** The stand-in for a module that is put off has that module's path, after a prefix. */
const fileOf = (module: string): string => module.replace(/^put-off:/, "");

/** Wherever they are written, they are made for the package's own folder. Returns the modules that they hold. */
export async function writeBundles(outdir: string): Promise<string[]> {
  const modules: string[] = [];
  for (const name of ["cli", "child"] as const) {
    const { metafile } = await prebuild(name, outdir);
    modules.push(...Object.keys(metafile?.inputs ?? {}).map(fileOf));
    const file = join(outdir, `${name}.js.map`);
    const map: { sources: string[]; sourcesContent: string[] } = JSON.parse(readFileSync(file, "utf8"));
    const sources = map.sources.map((source) =>
      relative(FOLDER, resolve(outdir, fileOf(source))).replaceAll("\\", "/"),
    );
    writeFileSync(file, JSON.stringify({ ...map, sources, sourcesContent: sources.map(() => "") }));
  }
  writeFileSync(join(outdir, "start-child.js"), START_CHILD);
  return modules;
}

if (import.meta.main) await writeBundles(FOLDER);
