/** The ways in which a run goes wrong, as plain data. Every command finds and reports them in this one form. */
import { attempt, messageOf, raise, TicktapeError } from "../../values/internal.ts";
import type { Crash } from "../file/replay.ts";
import type { BrokenInvariant, FoundNaN } from "./find-faults.ts";

/** A system threw. A pose that throws has the tick at which it was made. */
export interface CrashReport extends Crash {
  readonly stack?: string;
}

/** The game hung, ended its process or left an error uncaught. Only a supervisor outside it can see that. */
export interface Stop {
  /** A phrase such as "made no progress for 10 s". */
  readonly reason: string;
  readonly tick?: number;
  readonly system?: string;
  /** Of a list that was being worked through. */
  readonly item?: number;
  readonly stack?: string;
}

export interface NaNFault extends FoundNaN {
  readonly kind: "nan";
  readonly tick: number;
  /** Absent if the run began with it, or if the writer was not looked for. */
  readonly system?: string;
}

/** What a playback can find by itself. */
export type PlaybackFault =
  | ({ readonly kind: "crash" } & CrashReport)
  | NaNFault
  | ({ readonly kind: "invariant"; readonly tick: number; readonly system?: string } & BrokenInvariant);

export type Fault = PlaybackFault | ({ readonly kind: "stopped" } & Stop);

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
