/** In a game's process: what a command needs to know of the project, none of whose code it imports. */
import { attempt } from "../../../src/values/internal.ts";
import { defineTask } from "../runner/task.ts";
import { importConfig } from "./config-file.ts";

/** The config is code too, and so may print, hang or have changed. The parent checks it. */
export const configTask = defineTask(import.meta.url, async (from: string | undefined) => {
  const config = await importConfig(from);
  // A function cannot be sent. No setting takes one, so the check throws here, and names it.
  if (!attempt(() => structuredClone(config)).ok) (await import("./project.ts")).projectOf(config, {});
  return config;
});

export interface GameSummary {
  readonly id: string;
  readonly levels: readonly string[];
  readonly hasBot: boolean;
}

export const summaryTask = defineTask(
  `${import.meta.url}#summary`,
  async (_: undefined, { load }): Promise<GameSummary> => {
    const { id, levels, bot } = await load();
    return { id, levels: [...levels.keys()], hasBot: bot !== null };
  },
  () => 0,
);
