/** The only place that throws and the only place that catches, so every failure has a code and a fix. */

export type ErrorCode =
  | "bad-definition"
  | "bad-value"
  | "bad-call"
  | "bad-install"
  | "unknown-name"
  | "read-only"
  | "stale-view"
  | "no-entity"
  | "system-failed"
  | "renderer-failed"
  | "bad-snapshot"
  | "bad-replay"
  | "relay-refused"
  | "relay-stopped"
  | "connection-lost"
  | "storage-full"
  | "storage-failed";

interface ErrorDetails {
  readonly cause?: unknown;
  readonly tick?: number;
  readonly system?: string;
}

export class TicktapeError extends Error {
  override readonly name = "TicktapeError";
  readonly code: ErrorCode;
  /** With `system-failed`: the tick that did not finish. */
  readonly tick?: number;
  /** With `system-failed`: the system that stopped it. What it threw is the `cause`. */
  readonly system?: string;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, details);
    this.code = code;
    this.tick = details.tick;
    this.system = details.system;
  }
}

export type Result<T, E = TicktapeError> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly error: E };

export function fail(code: ErrorCode, message: string, details?: ErrorDetails): never {
  return raise(new TicktapeError(code, message, details));
}

export function raise(error: unknown): never {
  // ticktape-allow no-throw: the one place that throws
  throw error;
}

export function attempt<T>(work: () => T): Result<T, unknown> {
  // ticktape-allow no-throw: the one place that catches
  try {
    return { ok: true, value: work() };
  } catch (error) {
    return { ok: false, error };
  }
}

/** Runs a reader of outside data. Whatever goes wrong comes back as a result with this code. */
export function attemptAs<T>(code: ErrorCode, read: () => T): Result<T> {
  const result = attempt(read);
  if (result.ok) return result;
  return { ok: false, error: new TicktapeError(code, messageOf(result.error), { cause: result.error }) };
}

/** Whatever `work` throws is thrown again with this code, and with `place` and a colon before its message. */
export function failingAt<T>(place: string, code: ErrorCode, work: () => T): T {
  const result = attempt(work);
  return result.ok ? result.value : fail(code, `${place}: ${messageOf(result.error)}`, { cause: result.error });
}

/** For work whose failure needs no explaining. */
export function unlessThrows<T>(work: () => T): T | undefined {
  const result = attempt(work);
  return result.ok ? result.value : undefined;
}

export function unwrap<T>(result: Result<T, unknown>): T {
  return result.ok ? result.value : raise(result.error);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Takes all the steps at once. */
export function allSteps<T>(steps: Generator<void, T>): T {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Calls `end` when the steps are through, have thrown, or are given up. */
export function* endingWith<T>(end: () => void, steps: Generator<void, T>): Generator<void, T> {
  // ticktape-allow no-throw: it catches nothing, and only a finally sees a generator being given up
  try {
    return yield* steps;
  } finally {
    end();
  }
}
