/** Runs game code in a process of its own, so that a hang or an exit is an answer with a tick, not the end of the tool. */
import { closeSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { onExit } from "signal-exit";
import { openScratchFile } from "../files/scratch-folder.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { type Beat, readBeat } from "./heartbeat.ts";
import { type Answer, exitWords, type Reported, supervise } from "./supervise.ts";
import type { Message, Task } from "./task.ts";

const CHILD = fileURLToPath(new URL("child.ts", import.meta.url));

const ENGINE_SETTINGS = {
  // A tail call drops its caller's frame, and with it the line that a report should show.
  BUN_JSC_useTailCalls: "0",
  // Ten times the default. A short replay is over before optimising pays, and a long one does not notice the wait.
  BUN_JSC_thresholdForOptimizeAfterWarmUp: "10000",
};

/** Four times the default, below which the engine collects garbage less eagerly. */
const ROOMY_HEAP = { BUN_JSC_largeHeapSize: String(128 * 1024 * 1024) };

export const DEFAULT_TIMEOUT_SECONDS = 10;

export interface ProcessOptions {
  /** How long one system may run. */
  readonly timeoutSeconds: number;
  /** Drops what the game logs. Otherwise it goes to standard error. */
  readonly quiet?: boolean;
  /** Spends memory to save time, for work that makes and drops many sims. */
  readonly roomyHeap?: boolean;
  /** Ends the process. */
  readonly signal?: AbortSignal;
}

export class GameProcess implements Disposable {
  readonly #child: Bun.Subprocess;
  readonly #heartbeat = openScratchFile();
  readonly #timeoutSeconds: number;
  readonly #forget: () => void;
  #receive: (message: Message) => void = () => {};
  /** Why it can do no more. That may come between two calls. */
  #end: Message | undefined;
  /** Set once it is disposed of. */
  #lastBeat: Beat | undefined;

  /** `args` are the script that serves the tasks, and its arguments. */
  constructor({ timeoutSeconds, quiet, roomyHeap, signal }: ProcessOptions, args: readonly string[] = [CHILD]) {
    const log = quiet ? "ignore" : 2;
    const hear = (message: Message): void => {
      if ("reason" in message) this.#end ??= message;
      this.#receive(this.#end ?? message);
    };
    this.#timeoutSeconds = timeoutSeconds;
    // A game that loops cannot hear its parent go, so the flag has the system end it.
    this.#child = Bun.spawn([process.execPath, "--no-orphans", ...args], {
      stdio: ["ignore", log, log, this.#heartbeat],
      env: { ...process.env, ...ENGINE_SETTINGS, ...(roomyHeap && ROOMY_HEAP) },
      signal,
      killSignal: "SIGKILL",
      ipc: hear,
      onExit: (child) => hear({ reason: exitWords(child) }),
    });
    this.#forget = onExit(() => void this.#child.kill("SIGKILL"));
  }

  /** A process that loads the task and the engine while it waits to be called. */
  static preparedFor({ url }: Pick<Task<never, unknown>, "url">, options: ProcessOptions): GameProcess {
    return new GameProcess(options, [CHILD, url]);
  }

  /** One at a time. After a stop the process is gone. What the task itself throws is thrown here. */
  async call<Request, Reply>({ url }: Task<Request, Reply>, request: NoInfer<Request>): Promise<Answer<Reply>> {
    const { promise, resolve, reject } = Promise.withResolvers<Reported<Reply>>();
    this.#receive = (message) =>
      "error" in message ? reject(errorFrom(message)) : resolve(message as Reported<Reply>);
    if (this.#end) this.#receive(this.#end);
    else this.#child.send({ url, request });
    const lastBeat = (): Beat => this.#lastBeat ?? readBeat(this.#heartbeat);
    const answer = await supervise(promise, lastBeat, this.#timeoutSeconds);
    if (answer.stop) this[Symbol.dispose]();
    return answer;
  }

  [Symbol.dispose](): void {
    if (this.#lastBeat) return;
    this.#lastBeat = readBeat(this.#heartbeat);
    this.#child.kill("SIGKILL");
    this.#forget();
    closeSync(this.#heartbeat);
  }
}

/** Does one task in a process that has run nothing else. */
export async function inFreshProcess<Request, Reply>(
  task: Task<Request, Reply>,
  request: NoInfer<Request>,
  options: ProcessOptions,
): Promise<Answer<Reply>> {
  using child = new GameProcess(options);
  return await child.call(task, request);
}

/** For a task that only loads the user's code and reads it, so that a stop is bad input. `what` is that code. */
export function loaded<Reply>({ value, stop }: Answer<Reply>, what = "the game"): Reply {
  if (stop) throw new UsageError(`${what} ${stop.reason} while it loaded`);
  return value;
}

function errorFrom({ error, stack }: Extract<Message, { error: string }>): Error {
  return stack === undefined ? new UsageError(error) : Object.assign(new Error(error), { stack });
}
