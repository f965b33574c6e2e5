/** The script that a game's process runs, when the tool runs from its source. The installed package has a bundle ready. */
import { fileURLToPath } from "node:url";

/** Bundling costs about as much as it saves on this many processes. */
const WORTH_A_BUNDLE = 6;

let script = fileURLToPath(new URL("../../tasks/child.ts", import.meta.url));
let started = 0;

export function childScript(): string {
  // The source does as well if no bundle can be written, as on a full disk.
  if (++started === WORTH_A_BUNDLE) bundleChild().catch(() => {});
  return script;
}

/** Its folder goes when the tool ends. */
async function bundleChild(): Promise<void> {
  const { makeScratchFolder } = await import("../files/scratch-folder.ts");
  const { prebuild } = await import("./prebuild.ts");
  const { reapIfKilled } = await import("../files/reaper.ts");
  const { path } = makeScratchFolder();
  reapIfKilled(path);
  script = (await prebuild("child", path, false)).outputs[0].path;
}
