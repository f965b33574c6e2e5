/** The one watchdog, for game code in any process or browser. A hang or a death is a stop at the place of the last beat. */
import type { Stop } from "../../../src/replay/internal.ts";
import type { Beat } from "./heartbeat.ts";

const POLL_MS = 50;
/** A process on a busy machine may take a while to reach the game, and that is not the game's hang. */
const START_SECONDS = 30;

export type Answer<T> = { readonly value: T; readonly stop?: never } | { readonly stop: Stop; readonly value?: never };

/** What the work gave, or why it gave nothing. */
export type Reported<T> = { readonly value: T } | Pick<Stop, "reason" | "stack">;

/** `lastBeat` is polled. Time is counted in polls, so a machine that was asleep does not look like a hang. */
export async function supervise<T>(
  work: Promise<Reported<T>>,
  lastBeat: () => Beat,
  timeoutSeconds: number,
): Promise<Answer<T>> {
  const stall = Promise.withResolvers<Reported<T>>();
  let lastCount = 0;
  let stillMs = 0;
  const watchdog = setInterval(() => {
    const { count } = lastBeat();
    stillMs = count === lastCount ? stillMs + POLL_MS : 0;
    lastCount = count;
    const seconds = count === 0 ? Math.max(timeoutSeconds, START_SECONDS) : timeoutSeconds;
    if (stillMs >= seconds * 1000) stall.resolve({ reason: `made no progress for ${seconds} s` });
  }, POLL_MS);
  const reported = await Promise.race([work, stall.promise]).finally(() => clearInterval(watchdog));
  if (!("reason" in reported)) return { value: reported.value };
  const { tick, system } = lastBeat();
  return { stop: { ...reported, tick, system } };
}

export function exitWords({ signalCode, exitCode }: Pick<Bun.Subprocess, "signalCode" | "exitCode">): string {
  return `ended its process with ${signalCode ?? `exit code ${exitCode}`}`;
}
