/** The default back end: a process of Bun that has every task, and loads the game from its own files. */
import { childScript } from "./child-script.ts";
import { ProcessRealm } from "./process-realm.ts";
import type { RealmOptions } from "./task.ts";

/** It loads the task at `url` while it waits for a job. */
export function openBunProcess(options: RealmOptions, url?: string): ProcessRealm {
  // A game that loops cannot hear its parent go, so the flag has the system end it.
  return new ProcessRealm(
    [process.execPath, "--no-orphans", childScript(), ...(url ? [url] : [])],
    options,
    "advanced",
  );
}
