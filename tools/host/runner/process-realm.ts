/** A child process as a realm. Its beats go to a file that this process holds open, so they outlast it. */
import { closeSync, readSync } from "node:fs";
import { availableParallelism } from "node:os";
import { onExit } from "signal-exit";
import { openScratchFile } from "../files/scratch-folder.ts";
import { BEAT_BYTES } from "./beat.ts";
import type { Job, Realm, RealmOptions, Report } from "./task.ts";

const ENGINE_SETTINGS = {
  // A tail call drops its caller's frame, and with it the line that a report should show.
  BUN_JSC_useTailCalls: "0",
};

export const BRIEF_TICKS = 1200;
const LONG_TICKS = 6000;

/**
 * A brief run is over before optimising pays, and spends much of its time touching fresh memory, which Linux can give in
 * larger pages. A long one is quickest with the defaults, where code is optimised at 1,000.
 */
function settingsFor(ticks = LONG_TICKS): Record<string, string> {
  if (ticks <= BRIEF_TICKS) return { BUN_JSC_thresholdForOptimizeAfterWarmUp: "100000", MIMALLOC_ALLOW_THP: "1" };
  return ticks <= LONG_TICKS ? { BUN_JSC_thresholdForOptimizeAfterWarmUp: "10000" } : {};
}

/** Four times the default, below which the engine collects garbage less eagerly. */
const ROOMY_HEAP = { BUN_JSC_largeHeapSize: String(128 * 1024 * 1024) };

const PROFILED = {
  // Hot code is optimised as soon as it would be for a player.
  BUN_JSC_thresholdForOptimizeAfterWarmUp: undefined,
  // Otherwise a sample in code that was optimised before the sampling began goes to the wrong inlined function.
  BUN_JSC_alwaysGeneratePCToCodeOriginMap: "1",
};

/** Once every core has a job, the threads that compile code and prepare memory have none to run on. */
const CROWDED = { BUN_JSC_useConcurrentJIT: "0", BUN_JSC_useWarmUpMarkedBlocks: "0" };
let jobs = 0;

/** The bundle's bytecode was made without the places at which a debugger stops. */
const NO_BYTECODE = { BUN_JSC_useCodeCache: "0" };

export class ProcessRealm implements Realm {
  readonly #child: Bun.Subprocess;
  readonly #lastBeat = new Uint8Array(BEAT_BYTES);
  readonly #beats = openScratchFile(this.#lastBeat);
  readonly #forget: () => void;
  #receive: (report: Report) => void = () => {};
  /** Why it can do no more. That may come between two jobs. */
  #end: Report | undefined;
  #isDisposed = false;

  /** Only Bun reads the `advanced` form of messages, and Node ignores the engine's settings. */
  constructor(command: string[], options: RealmOptions, serialization: "advanced" | "json") {
    const { quiet, roomyHeap, ticks, isProfiled, inspectorUrl, signal } = options;
    const log = quiet ? "ignore" : 2;
    const hear = (report: Report): void => {
      if ("reason" in report) this.#end ??= report;
      this.#receive(this.#end ?? report);
    };
    this.#child = Bun.spawn(command, {
      stdio: ["ignore", log, log, this.#beats],
      env: {
        ...process.env,
        ...ENGINE_SETTINGS,
        ...settingsFor(ticks),
        ...(jobs > 0 && jobs + 1 >= availableParallelism() && CROWDED),
        ...(roomyHeap && ROOMY_HEAP),
        ...(isProfiled && PROFILED),
        ...(inspectorUrl && { BUN_INSPECT: inspectorUrl, ...NO_BYTECODE }),
      },
      signal,
      killSignal: "SIGKILL",
      serialization,
      ipc: hear,
      onExit: (child) => hear({ reason: exitWords(child) }),
    });
    this.#forget = onExit(() => void this.#child.kill("SIGKILL"));
  }

  get pid(): number {
    return this.#child.pid;
  }

  run(job: Job): Promise<Report> {
    jobs++;
    return new Promise<Report>((resolve) => {
      this.#receive = resolve;
      if (this.#end) resolve(this.#end);
      else this.#child.send(job);
    }).finally(() => jobs--);
  }

  lastBeat(): Uint8Array {
    if (!this.#isDisposed) readSync(this.#beats, this.#lastBeat, 0, BEAT_BYTES, 0);
    return this.#lastBeat;
  }

  [Symbol.dispose](): void {
    if (this.#isDisposed) return;
    this.lastBeat();
    this.#isDisposed = true;
    this.#child.kill("SIGKILL");
    this.#forget();
    closeSync(this.#beats);
  }
}

export function exitWords({ signalCode, exitCode }: Pick<Bun.Subprocess, "signalCode" | "exitCode">): string {
  return `ended its process with ${signalCode ?? `exit code ${exitCode}`}`;
}
