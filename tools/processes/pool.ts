/** A bounded set of game processes that are used again, for many small tasks. */
import pLimit, { type LimitFunction } from "p-limit";
import { type Answer, GameProcess, type ProcessOptions } from "./game-process.ts";
import type { Reply, Request, TaskName } from "./tasks.ts";

export interface PoolOptions extends ProcessOptions {
  readonly jobs: number;
}

export class Pool implements Disposable {
  readonly #options: PoolOptions;
  readonly #limit: LimitFunction;
  readonly #idle: GameProcess[] = [];
  readonly #fresh: GameProcess[] = [];
  readonly #all = new Set<GameProcess>();

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#limit = pLimit(options.jobs);
  }

  /** Starts a process for a task that is about to come, so that it loads while the caller does. */
  prepare(name: TaskName): void {
    const child = new GameProcess(this.#options, name);
    this.#fresh.push(child);
    this.#all.add(child);
  }

  /**
   * A game with hidden state can fail only because of what its process ran before. So an answer from a used process
   * that is not `isSound` is asked again of a fresh one, and no result depends on how the tasks were shared out.
   */
  call<Name extends TaskName>(
    name: Name,
    request: Request<Name>,
    isSound: (reply: Reply<Name>) => boolean = () => true,
  ): Promise<Answer<Reply<Name>>> {
    return this.#limit(async () => {
      for (let used = this.#idle.pop(); ; used = undefined) {
        const child = used ?? this.#fresh.pop() ?? new GameProcess(this.#options);
        this.#all.add(child);
        const answer = await child.call(name, request);
        if (!answer.stop && isSound(answer.value)) {
          this.#idle.push(child);
          return answer;
        }
        child.close();
        this.#all.delete(child);
        if (!used) return answer;
      }
    });
  }

  [Symbol.dispose](): void {
    this.#limit.clearQueue();
    for (const child of this.#all) child.close();
  }
}
