/** Runs a task where the game is, in any engine. */
import type { Game } from "../../../src/core/index.ts";
import { beat, beginItem, withHeartbeat } from "./heartbeat.ts";
import type { Job, Task } from "./task.ts";

export async function doTask(
  task: Task<unknown, unknown>,
  { module, request }: Job,
  load: (module: string) => Promise<Game>,
): Promise<unknown> {
  beginItem();
  beat();
  const value = await task.run(request, { module, load: async () => withHeartbeat(await load(module)) });
  beat();
  return value;
}
