/** Waits for a run in another engine. If it hangs or dies, the answer is a stop at the place of its last beat. */
import type { Trace } from "../../src/replay/trace/trace.ts";
import type { Answer } from "../processes/game-process.ts";
import type { Beat } from "../processes/heartbeat.ts";

const POLL_MS = 50;
/** An engine on a busy machine may take a while to reach the game, and that is not the game's hang. */
const START_SECONDS = 10;

/** The JSON of the run's answer, or the reason that it has none. */
export type Ending = { readonly answer: string } | { readonly reason: string };

/** `lastBeat` is polled. Time is counted in polls, so a machine that was asleep does not look like a hang. */
export async function supervise(
  ending: Promise<Ending>,
  lastBeat: () => Beat,
  timeoutSeconds: number,
): Promise<Answer<Trace>> {
  const stall = Promise.withResolvers<Ending>();
  let lastCount = 0;
  let stillMs = 0;
  const watchdog = setInterval(() => {
    const { count, system } = lastBeat();
    stillMs = count === lastCount ? stillMs + POLL_MS : 0;
    lastCount = count;
    const seconds = system === undefined ? Math.max(timeoutSeconds, START_SECONDS) : timeoutSeconds;
    if (stillMs >= seconds * 1000) stall.resolve({ reason: `made no progress for ${seconds} s` });
  }, POLL_MS);
  const ended = await Promise.race([ending, stall.promise]).finally(() => clearInterval(watchdog));
  if ("answer" in ended) return JSON.parse(ended.answer);
  const { tick, system } = lastBeat();
  return { stop: { reason: ended.reason, tick, system } };
}
