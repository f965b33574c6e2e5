/** The entry point of a game's process. It does one task at a time for its parent, and ends with it. */
import { messageOf } from "../../src/core/failure.ts";
import { beat } from "./heartbeat.ts";
import { TASKS, type TaskName } from "./tasks.ts";

process.on("message", async ({ name, request }: { name: TaskName; request: never }) => {
  try {
    beat();
    const { default: task } = await TASKS[name]();
    process.send?.({ value: await task(request) });
  } catch (error) {
    process.send?.({ error: messageOf(error) });
  }
});
process.on("disconnect", () => process.exit());

// A failure to load is reported when the task is asked for.
TASKS[process.argv[2] as TaskName]?.().catch(() => {});
