/** Says in data which external an error is about, so that no tool has to read the message. */

import { type ErrorCode, raise, TicktapeError } from "../../values/internal.ts";

interface FailedExternal {
  readonly name: string;
  /** Set if the failure is that this value was changed from outside the game. */
  readonly changedPath?: string;
}

const EXTERNAL = Symbol("external");

export function failIn(external: FailedExternal, code: ErrorCode, message: string, details?: ErrorOptions): never {
  return raise(Object.defineProperty(new TicktapeError(code, message, details), EXTERNAL, { value: external }));
}

/** Those of an error and of its causes, outermost first. There are several if one external's adapter used another. */
export function failedExternalsOf(error: unknown): FailedExternal[] {
  if (!(error instanceof TicktapeError)) return [];
  return [...(EXTERNAL in error ? [error[EXTERNAL] as FailedExternal] : []), ...failedExternalsOf(error.cause)];
}
