/** A system's failure as plain data. */
import { attempt, messageOf, raise, TicktapeError } from "../core/failure.ts";
import type { Crash } from "./replay.ts";

export interface CrashReport extends Crash {
  readonly stack?: string;
}

/** Runs `work`, and returns the error if a system throws. Any other error is not the game's, and goes on up. */
export function systemFailureOf(work: () => void): TicktapeError | undefined {
  const result = attempt(work);
  if (result.ok) return undefined;
  const { error } = result;
  return error instanceof TicktapeError && error.code === "system-failed" ? error : raise(error);
}

/** Without the stack, whose paths belong to one machine. */
export function crashOf({ tick, system, cause }: TicktapeError): Crash {
  return { tick: tick as number, system: system as string, message: messageOf(cause) };
}

export function crashReportOf(error: TicktapeError): CrashReport {
  return { ...crashOf(error), stack: error.cause instanceof Error ? error.cause.stack : undefined };
}
