/** The entry point of a game's process. Given a task's URL, it loads that while it waits to be called. */
import { messageOf, TicktapeError } from "../../src/values/internal.ts";
import { loadGame } from "../host/project/load-game.ts";
import { beatInto } from "../host/runner/heartbeat.ts";
import { pinEngine } from "../host/runner/pin-engine.ts";
import { beatsToParent, serveJobs } from "../host/runner/serve.ts";
import { doTask, type Task } from "../host/runner/task.ts";
import { stackOfBug } from "../host/terminal/refusal.ts";
import { messageWithPlace } from "../host/terminal/stack.ts";
import { importTasks } from "./import-tasks.ts";

pinEngine();
beatInto(...beatsToParent());
serveJobs(async (job) => {
  const { pageUrl } = job;
  const load: typeof loadGame = pageUrl
    ? async (page) => (await import("../host/page-runs/load-page.ts")).loadPage(page, pageUrl)
    : loadGame;
  try {
    return { value: await doTask(await taskAt(job.url), job, load) };
  } catch (error) {
    const isFromGame = error instanceof TicktapeError && error.cause !== undefined;
    return { error: isFromGame ? messageWithPlace(error) : messageOf(error), stack: stackOfBug(error) };
  }
});

// A failure to load is reported when the task is asked for.
if (process.argv[2]) taskAt(process.argv[2]).catch(() => {});

async function taskAt(url: string): Promise<Task<unknown, unknown>> {
  return Object.values(await importTasks(url.split("#")[0])).find((exported) => exported?.url === url);
}
