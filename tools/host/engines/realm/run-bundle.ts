/** Runs in any engine: does a job with the bundle of its game and task. */
import type { beatInto } from "../../runner/heartbeat.ts";
import type { Job, Report } from "../../runner/task.ts";

/** A game may fail to load in one engine only, and that is a stop. */
export async function runBundle(url: string, job: Job, beats: Parameters<typeof beatInto>): Promise<Report> {
  try {
    const bundle = await import(url);
    bundle.beatInto(...beats);
    return { value: await bundle.run(job) };
  } catch (error) {
    return { reason: `did not load: ${error instanceof Error ? error.message : error}` };
  }
}
