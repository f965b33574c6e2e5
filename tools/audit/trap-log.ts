/** Turns the use of a trapped global into a finding, with its system and its source line, while game code runs. */
import { type Probe, type StateReader, running as shared } from "../../src/core/internal.ts";
import { INVARIANTS } from "../../src/replay/internal.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import { packageOf } from "../host/project/sources.ts";
import { framesOf, gameFrames, placesOf } from "../host/terminal/stack.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { HiddenInput, InputKind } from "./finding.ts";
import { originalPlace } from "./rewrite-sources.ts";
import { isReplacedByPortable } from "./traps.ts";
import { covers } from "./waivers.ts";

/** A stack is slow to take, and a hot loop would ask for millions. */
const MAX_STACKS_PER_SOURCE = 25;
const MAX_FINDINGS = 20;
const LOADING = { tick: 0, system: "(loading)" };
/** What a module works out with these is the same in every run here, and differs in another engine. */
const LEFT_TO_THE_ENGINE: readonly InputKind[] = ["comparator", "power", "engine"];
const TRAP_FRAME = /[\\/]audit[\\/](traps|trap-log|[\w-]+-task|\w+-watch)\.[jt]s:/;

export class TrapLog implements Probe {
  /** The run that is being played, if it is not the audited one. */
  during: string | undefined;
  readonly #findings = new Map<string, HiddenInput>();
  readonly #stacksTaken = new Map<string, number>();
  #running: { readonly tick: number; readonly system: string } | undefined = LOADING;

  readonly #waivers: readonly AuditWaiver[];
  /** One use for each waiver. They count towards no limit, or they would hide the uses that are not waived. */
  readonly #waived = new Map<AuditWaiver, HiddenInput>();

  constructor(waivers: readonly AuditWaiver[]) {
    this.#waivers = waivers;
  }

  get findings(): HiddenInput[] {
    const found = [...this.#findings.values(), ...this.#waived.values()];
    if (!shared.isPortable) return found.filter(({ system, input }) => system !== LOADING.system || input !== "math");
    return found.map((finding) =>
      isReplacedByPortable(finding.name) ? { ...finding, isBeforePortable: true } : finding,
    );
  }

  get isWatching(): boolean {
    return this.#running !== undefined;
  }

  get isLoading(): boolean {
    return this.#running === LOADING;
  }

  enter(system: string, { tick }: StateReader): void {
    // An invariant only reads, so nothing that it uses can reach the state.
    this.#running = system === INVARIANTS ? undefined : { tick, system };
  }

  leave(): void {
    this.#running = undefined;
  }

  note(name: string, input: InputKind, holder?: Pick<HiddenInput, "package" | "derived">): void {
    const running = this.#running;
    // A table that is worked out at load is the same in every run, so only this shows that it came too early.
    if (!running || (running === LOADING && input !== "math" && !LEFT_TO_THE_ENGINE.includes(input))) return;
    if (this.#findings.size >= (running === LOADING && input === "math" ? MAX_FINDINGS / 4 : MAX_FINDINGS)) return;
    const source = `${running.system} ${name}`;
    const taken = this.#stacksTaken.get(source) ?? 0;
    if (taken === MAX_STACKS_PER_SOURCE) return;
    this.#stacksTaken.set(source, taken + 1);
    // Finding the line may use a trapped global itself.
    this.#running = undefined;
    const frames = callerFrames();
    this.#running = running;
    if (frames === undefined) return;
    // A package does much at load that the game never uses.
    if (running === LOADING && input !== "math" && (frames.length === 0 || packageOf(frames[0]))) return;
    const finding: HiddenInput = {
      kind: "hidden-input",
      ...running,
      name,
      input,
      ...holder,
      frames,
      during: this.during,
    };
    const waiver = this.#waivers.find((candidate) => covers(candidate, finding));
    const key = `${source} ${frames[0]}`;
    if (waiver) {
      this.#stacksTaken.set(source, taken);
      this.#waived.set(waiver, finding);
    } else if (!this.#findings.has(key)) this.#findings.set(key, finding);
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
  return placesOf(gameFrames(frames)).map((place) => shownPath(originalPlace(place)));
}
