/** A run in a process of its own. If the game hangs or exits, or a cancelled request goes on, a new process is led back to the last whole tick. */
import { addAbortListener } from "node:events";
import type { Stop } from "../../../src/replay/internal.ts";
import { messageOf } from "../../../src/values/internal.ts";
import type { RemoteReply, RemoteRequest, RemoteType, Stepped } from "../../host/agent/remote/messages.ts";
import type { Answer, Runner } from "../../host/runner/runner.ts";
import { stopWords } from "../../host/terminal/faults.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import remoteTask from "./remote-task.ts";

const CHANGES_THE_RUN: readonly RemoteType[] = ["start", "dispatch", "pose", "step", "rewind"];

/** How long a cancelled request gets to finish by itself, which is cheaper than rebuilding the run. */
const GRACE_MS = 500;

interface Done {
  readonly request: RemoteRequest;
  /** Of the state that it led to. A request that was refused, or crashed the game, has none. */
  readonly hash?: string | null;
}

export class HeadlessGame {
  readonly #module: string;
  readonly #runner: Runner;
  readonly #cancelled: () => AbortSignal;
  /** All that changed the run. The game is deterministic, so doing it again rebuilds the run. */
  #history: Done[] = [];
  #isLost = false;

  constructor(module: string, runner: Runner, cancelled: () => AbortSignal) {
    this.#cancelled = cancelled;
    this.#module = module;
    this.#runner = runner.with({ keepsRealms: true });
  }

  async call<Request extends RemoteRequest>(request: Request): Promise<RemoteReply<Request>> {
    if (this.#isLost) throw new UsageError("the run was lost with its process; call start");
    this.#cancelled().throwIfAborted();
    let grace: Timer | undefined;
    const listener = addAbortListener(this.#cancelled(), () => {
      grace = setTimeout(() => this.#runner.endRealms(), GRACE_MS);
    });
    const { value, stop } = await this.#do(request).finally(() => {
      listener[Symbol.dispose]();
      clearTimeout(grace);
    });
    if (!stop) return value as RemoteReply<Request>;
    throw new UsageError([stopWords(stop), ...(await this.#recover(request, stop))].join("\n"));
  }

  async close(): Promise<void> {
    this.#isLost = true;
    this.#runner[Symbol.dispose]();
  }

  async #do(request: RemoteRequest): Promise<Answer<RemoteReply>> {
    const note = (done: Done): unknown => CHANGES_THE_RUN.includes(request.type) && this.#history.push(done);
    const answer = await this.#runner.call(remoteTask, { module: this.#module }, request).catch((error) => {
      note({ request });
      throw error;
    });
    if (answer.stop) return answer;
    const { hash, stepped } = answer.value as Stepped;
    if (request.type === "start") this.#history = [];
    // A step may have ended early for lack of time, which would not happen at the same tick again.
    note({ request: request.type === "step" ? { type: "step", ticks: stepped } : request, hash });
    return answer;
  }

  /** Says what became of the run. */
  async #recover(request: RemoteRequest, { tick }: Stop): Promise<string[]> {
    const history = this.#history;
    if (history.length === 0 || this.#isLost) return [];
    this.#history = [];
    try {
      for (const done of history) await this.#redo(done);
      const status = (await this.#again({ type: "status" })).tick;
      const ticks = request.type === "step" && tick !== undefined ? Math.max(0, tick - 1 - status) : 0;
      if (ticks > 0) await this.#again({ type: "step", ticks });
      return [`the run was rebuilt up to tick ${status + ticks}; it can be read, rewound and saved`];
    } catch (error) {
      await this.close();
      return [`the run could not be rebuilt (${messageOf(error)}); call start`];
    }
  }

  async #redo({ request, hash }: Done): Promise<void> {
    if (hash === undefined) await this.#again(request).catch(() => {});
    else if ((await this.#again(request)).hash !== hash) throw new UsageError("the game no longer does the same");
  }

  /** Unlike a client's step, this one goes the whole way. */
  async #again(request: RemoteRequest): Promise<Stepped> {
    const { value, stop } = await this.#do(request);
    if (stop) throw new UsageError(stopWords(stop));
    const reply = value as Stepped;
    if (request.type !== "step" || reply.stoppedBy !== "time") return reply;
    return this.#again({ ...request, ticks: request.ticks - reply.stepped });
  }
}
