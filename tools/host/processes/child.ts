/** The entry point of a game's process. Given a task's URL, it loads that and the engine while it waits to be called. */
import { pinEngine } from "./pin-engine.ts";
import { serveTasks } from "./serve.ts";

pinEngine(new URL("../../../", import.meta.url).href);
serveTasks(async (url) => (await import(url)).default);

// A failure to load is reported when the task is asked for.
if (process.argv[2]) Promise.allSettled([import(process.argv[2]), import("../../../src/core/index.ts")]);
