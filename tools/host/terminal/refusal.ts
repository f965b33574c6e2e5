/** Tells bad input from a fault in ticktape itself. */
import { messageOf, TicktapeError } from "../../../src/values/internal.ts";
import { UsageError } from "./usage-error.ts";

/** The stack of an error that nothing meant to throw. Bad input has none: its message says it all. */
export function stackOfBug(error: unknown): string | undefined {
  if (error instanceof UsageError || error instanceof TicktapeError) return undefined;
  return error instanceof Error && error.stack ? error.stack : String(error);
}

/** A file that could not be checked, as a report lists it. */
export interface Refusal {
  readonly file: string;
  readonly ok: false;
  readonly status: "refused";
  readonly error: string;
  /** Set if the fault is ticktape's own. */
  readonly stack?: string;
}

export function refusal(file: string, error: unknown): Refusal {
  return { file, ok: false, status: "refused", error: messageOf(error), stack: stackOfBug(error) };
}
