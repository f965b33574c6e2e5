/** The life of a game's process, in Bun or Node. It does one job at a time for its parent, and an error that escapes the game ends it. */
import { writeSync } from "node:fs";
import { BEAT_BYTES } from "./beat.ts";
import type { Job, Report } from "./task.ts";

/** After standard input, output and error. */
const BEATS_FD = 3;

/** The bytes to beat into, and what sends them if the parent cannot see them as they are. */
export function beatsToParent(): [bytes: Uint8Array, send?: () => void] {
  // A mapped file makes a beat a few stores, where a write is a system call. Only Bun has one, and not on Windows.
  if (process.versions.bun && process.platform !== "win32") return [Bun.mmap(`/dev/fd/${BEATS_FD}`)];
  const bytes = new Uint8Array(BEAT_BYTES);
  return [bytes, () => writeSync(BEATS_FD, bytes, 0, BEAT_BYTES, 0)];
}

export function serveJobs(answer: (job: Job) => Promise<Report>): void {
  // Taken now, as the game may replace them.
  const send: (report: Report) => void = (process.send as NonNullable<typeof process.send>).bind(process);
  const { setTimeout } = globalThis;
  function escaped(error: unknown): void {
    const { message = String(error), stack } = error instanceof Error ? error : {};
    send({ reason: `left an error uncaught (${message})`, stack });
  }
  process.on("uncaughtException", escaped).on("unhandledRejection", escaped);
  process.on("disconnect", () => process.exit());
  process.on("message", async (job: Job) => {
    const report = await answer(job);
    // The callbacks that the game has queued run first, so that an error in one comes ahead of the answer.
    setTimeout(() => send(report));
  });
}
