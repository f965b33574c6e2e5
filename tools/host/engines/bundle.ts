/** Bundles a game with a task into one module that any engine can import. Nothing in it is minified or folded. */
import { fileURLToPath } from "node:url";
import { cached } from "../../../src/values/internal.ts";
import { buildForBrowser } from "../pages/build.ts";
import type { Job } from "../runner/task.ts";

const bundles = new Map<string, Promise<string>>();

/** The text of the bundle that does a job, which is the same for every engine. It is made when it is first asked for. */
export function bundleOf(job: Job): Promise<string> {
  return cached(bundles, JSON.stringify([job.url, job.module]), () => bundleJob(job));
}

/** The code that loads such a bundle inside an engine. */
export async function bundleHost(kind: "process" | "worker"): Promise<string> {
  const target = kind === "process" ? "node" : "browser";
  const { outputs } = await Bun.build({ entrypoints: [pathTo(`realm/${kind}-host.ts`)], target, format: "esm" });
  return outputs[0].text();
}

async function bundleJob({ url, module }: Job): Promise<string> {
  const source = `
    import game from ${JSON.stringify(module)};
    import task from ${JSON.stringify(pathTo(url))};
    import { doTask } from ${JSON.stringify(pathTo("../runner/task.ts"))};
    export { beatInto } from ${JSON.stringify(pathTo("../runner/heartbeat.ts"))};
    export const run = (job) => doTask(task, job, async () => game);`;
  const { outputs } = await buildForBrowser(module, source);
  return outputs[0].text();
}

function pathTo(url: string): string {
  return fileURLToPath(new URL(url, import.meta.url));
}
