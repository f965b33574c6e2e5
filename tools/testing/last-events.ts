/** Adds to a failure what led up to it: where the run stands, and its last events with their ticks. */
import type { SimReader } from "../../src/core/internal.ts";
import { TicktapeError } from "../../src/values/internal.ts";
import { eventLines } from "../host/terminal/differences.ts";
import { indent, number, outcomeWords } from "../host/terminal/words.ts";

const SHOWN_EVENTS = 10;

const annotated = new WeakSet<Error>();

/** A runner's own error stays the same object, so that the runner still shows its diff and its place. */
export function withLastEvents(thrown: unknown, sim: SimReader): Error {
  const error = ownError(thrown, sim);
  if (annotated.has(error)) return error;
  annotated.add(error);
  const { message: before, stack } = error;
  const message = `${before.trimEnd()}\n\n${storyLines(sim).join("\n")}\n`;
  Reflect.defineProperty(error, "message", { value: message, writable: true, configurable: true });
  // Some runners print the stack, which holds the message as it first was.
  if (before && stack)
    Reflect.set(
      error,
      "stack",
      stack.replace(before, () => message),
    );
  return error;
}

function ownError(thrown: unknown, { crash }: SimReader): Error {
  // The sim keeps its crash, and quotes it in later errors.
  if (crash && thrown === crash) return new TicktapeError(crash.code, crash.message, { ...crash, cause: crash.cause });
  return thrown instanceof Error ? thrown : new Error(String(thrown), { cause: thrown });
}

function storyLines(sim: SimReader): string[] {
  const events = sim.events().slice(-SHOWN_EVENTS);
  const head = `seed ${sim.seed}, at tick ${number(sim.tick)}, with ${outcomeWords(sim.outcome)}`;
  if (events.length === 0) return [`${head}; no events so far`];
  return [`${head}; the last events:`, ...indent(eventLines(events))];
}
