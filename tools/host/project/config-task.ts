/** In a game's process: reads the config, which is code too, and so may print, hang or have changed. */
import { defineTask } from "../processes/task.ts";
import { loadProject, type ProjectOptions } from "./project.ts";

export default defineTask(import.meta.url, ({ game, from }: ProjectOptions & { readonly from?: string }) =>
  loadProject({ game }, from),
);
