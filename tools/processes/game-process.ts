/** Runs game code in a process of its own, so that a hang or an exit is an answer with a tick, not the end of the tool. */
import { closeSync, openSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onExit } from "signal-exit";
import { UsageError } from "../usage-error.ts";
import { readBeat } from "./heartbeat.ts";
import type { Reply, Request, TaskName } from "./tasks.ts";

const CHILD = fileURLToPath(new URL("child.ts", import.meta.url));
const POLLS_PER_TIMEOUT = 8;

export const DEFAULT_TIMEOUT_SECONDS = 10;

/** The game hung, or its process died. */
export interface Stop {
  /** A phrase such as "made no progress for 10 s". */
  readonly reason: string;
  readonly tick?: number;
  readonly system?: string;
}

export type Answer<T> = { readonly value: T; readonly stop?: never } | { readonly stop: Stop; readonly value?: never };

export interface ProcessOptions {
  /** How long one system may run. */
  readonly timeoutSeconds: number;
  /** Drops what the game logs. Otherwise it goes to standard error. */
  readonly quiet?: boolean;
}

type Message = { readonly value?: unknown; readonly error?: string };

export class GameProcess {
  readonly #child: Bun.Subprocess;
  readonly #heartbeat = openScratchFile();
  readonly #timeoutSeconds: number;
  readonly #forget: () => void;
  #receive: (message: Message & { readonly stop?: string }) => void = () => {};
  #exit: string | undefined;
  #isClosed = false;

  /** The process loads the code of `firstTask` while it waits to be called. */
  constructor({ timeoutSeconds, quiet }: ProcessOptions, firstTask?: TaskName) {
    const log = quiet ? "ignore" : 2;
    this.#timeoutSeconds = timeoutSeconds;
    // A game that loops cannot hear its parent go, so the flag has the system end it.
    this.#child = Bun.spawn([process.execPath, "--no-orphans", CHILD, firstTask ?? ""], {
      stdio: ["ignore", log, log, this.#heartbeat],
      // A tail call drops its caller's frame, and with it the line that a report should show.
      env: { ...process.env, BUN_JSC_useTailCalls: "0" },
      ipc: (message: Message) => this.#receive(message),
      onExit: (child) => {
        this.#exit = `ended its process with ${child.signalCode ?? `exit code ${child.exitCode}`}`;
        this.#receive({ stop: this.#exit });
      },
    });
    this.#forget = onExit(() => void this.#child.kill("SIGKILL"));
  }

  /** One at a time. After a stop the process is gone. An error in the task itself is bad input, and is thrown. */
  async call<Name extends TaskName>(name: Name, request: Request<Name>): Promise<Answer<Reply<Name>>> {
    const { promise, resolve } = Promise.withResolvers<Message & { readonly stop?: string }>();
    this.#receive = resolve;
    const watchdog = this.#watch(() => resolve({ stop: `made no progress for ${this.#timeoutSeconds} s` }));
    if (this.#exit) resolve({ stop: this.#exit });
    else this.#child.send({ name, request });
    const { value, error, stop } = await promise;
    clearInterval(watchdog);
    if (error !== undefined) throw new UsageError(error);
    if (stop === undefined) return { value: value as Reply<Name> };
    const { tick, system } = this.#isClosed ? { tick: undefined, system: undefined } : readBeat(this.#heartbeat);
    this.close();
    return { stop: { reason: stop, tick, system } };
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#child.kill("SIGKILL");
    this.#forget();
    closeSync(this.#heartbeat);
  }

  #watch(onStall: () => void): Timer {
    let lastCount = -1;
    let stillPolls = 0;
    const poll = (): void => {
      const count = this.#isClosed ? lastCount : readBeat(this.#heartbeat).count;
      stillPolls = count === lastCount ? stillPolls + 1 : 0;
      lastCount = count;
      if (stillPolls === POLLS_PER_TIMEOUT) onStall();
    };
    return setInterval(poll, (this.#timeoutSeconds * 1000) / POLLS_PER_TIMEOUT);
  }
}

/** Does one task in a process that has run nothing else. */
export async function inFreshProcess<Name extends TaskName>(
  name: Name,
  request: Request<Name>,
  options: ProcessOptions,
): Promise<Answer<Reply<Name>>> {
  const child = new GameProcess(options);
  try {
    return await child.call(name, request);
  } finally {
    child.close();
  }
}

/** Unlinked at once, so that nothing is left behind however the tool ends. */
function openScratchFile(): number {
  const path = join(tmpdir(), `ticktape-${crypto.randomUUID()}`);
  const fd = openSync(path, "wx+");
  unlinkSync(path);
  return fd;
}
