/** A bounded set of game processes that are used again, for many small tasks that give no verdict on a replay. */
import pLimit, { type LimitFunction } from "p-limit";
import { GameProcess, type ProcessOptions } from "./game-process.ts";
import type { Answer } from "./supervise.ts";
import type { Task } from "./task.ts";

export interface PoolOptions extends ProcessOptions {
  readonly jobs: number;
}

export class Pool implements Disposable {
  readonly #options: PoolOptions;
  readonly #limit: LimitFunction;
  readonly #idle: GameProcess[] = [];
  readonly #all = new Set<GameProcess>();

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#limit = pLimit(options.jobs);
  }

  call<Request, Reply>(task: Task<Request, Reply>, request: NoInfer<Request>): Promise<Answer<Reply>> {
    return this.#limit(async () => {
      const child = this.#idle.pop() ?? new GameProcess(this.#options);
      this.#all.add(child);
      const answer = await child.call(task, request);
      if (answer.stop) this.#all.delete(child);
      else this.#idle.push(child);
      return answer;
    });
  }

  [Symbol.dispose](): void {
    this.#limit.clearQueue();
    for (const child of this.#all) child[Symbol.dispose]();
  }
}
