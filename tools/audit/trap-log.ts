/** Turns the use of a trapped global into a finding, with its system and its source line, while game code runs. */
import type { Probe, StateReader } from "../../src/core/internal.ts";
import { INVARIANTS } from "../../src/replay/internal.ts";
import { framesOf, gameFrames, placesOf } from "../host/terminal/stack.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { HiddenInput } from "./finding.ts";
import type { InputKind } from "./traps.ts";

/** A stack is slow to take, and a hot loop would ask for millions. */
const MAX_STACKS_PER_SOURCE = 25;
const MAX_FINDINGS = 20;
const TRAP_FRAME = /[\\/]audit[\\/](traps|trap-log|plain-run-task)\.[jt]s:/;

export class TrapLog implements Probe {
  readonly #findings = new Map<string, HiddenInput>();
  readonly #stacksTaken = new Map<string, number>();
  #running: { readonly tick: number; readonly system: string } | undefined;

  get findings(): HiddenInput[] {
    return [...this.#findings.values()];
  }

  enter(system: string, { tick }: StateReader): void {
    // An invariant only reads, so nothing that it uses can reach the state.
    this.#running = system === INVARIANTS ? undefined : { tick, system };
  }

  leave(): void {
    this.#running = undefined;
  }

  note(name: string, input: InputKind): void {
    const running = this.#running;
    if (!running || this.#findings.size === MAX_FINDINGS) return;
    const source = `${running.system} ${name}`;
    const taken = this.#stacksTaken.get(source) ?? 0;
    if (taken === MAX_STACKS_PER_SOURCE) return;
    this.#stacksTaken.set(source, taken + 1);
    // Finding the line may use a trapped global itself.
    this.#running = undefined;
    const frames = callerFrames();
    this.#running = running;
    if (frames === undefined) return;
    const key = `${source} ${frames[0]}`;
    if (!this.#findings.has(key)) this.#findings.set(key, { kind: "hidden-input", ...running, name, input, frames });
  }
}

/** From the call up to the system, as `file:line:column`. Nothing if the runtime made the call, as `console.log` does. */
function callerFrames(): string[] | undefined {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 40;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  const frames = framesOf(stack).filter(
    ({ place }) => place && !place.startsWith("native:") && !TRAP_FRAME.test(place),
  );
  if (/^(node|bun|internal):/.test(placesOf(frames)[0])) return undefined;
  return placesOf(gameFrames(frames)).map(shownPath);
}
