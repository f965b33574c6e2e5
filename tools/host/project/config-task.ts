/** In a game's process: imports the config, which is code too, and so may print, hang or have changed. The parent checks it. */
import { attempt } from "../../../src/values/internal.ts";
import { defineTask } from "../runner/task.ts";
import { importConfig } from "./config-file.ts";

export default defineTask(import.meta.url, async (from: string | undefined) => {
  const config = await importConfig(from);
  // A function cannot be sent. No setting takes one, so the check throws here, and names it.
  if (!attempt(() => structuredClone(config)).ok) (await import("./project.ts")).projectOf(config, {});
  return config;
});
