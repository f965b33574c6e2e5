/** The script that a game's process runs, when the tool runs from its source. The installed package has a bundle ready. */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { reapIfKilled } from "../files/reaper.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";

/** Bundling costs about as much as it saves on this many processes. */
const WORTH_A_BUNDLE = 6;

let script = fileURLToPath(new URL("../../tasks/child.ts", import.meta.url));
let started = 0;

export function childScript(): string {
  // The source does as well if no bundle can be written, as on a full disk.
  if (++started === WORTH_A_BUNDLE) bundleChild().catch(() => {});
  return script;
}

/** Its folder goes when the tool ends. Bun's bundler would write from another thread, which may come after that. */
async function bundleChild(): Promise<void> {
  const { prebuild } = await import("./prebuild.ts");
  const [code, map] = await Promise.all((await prebuild("child")).outputs.map((output) => output.text()));
  const { sources, ...rest }: { sources: string[] } = JSON.parse(map);
  const { path } = makeScratchFolder();
  reapIfKilled(path);
  const file = join(path, "child.js");
  writeFileSync(`${file}.map`, JSON.stringify({ ...rest, sources: sources.map((source) => resolve(source)) }));
  writeFileSync(file, code);
  script = file;
}
