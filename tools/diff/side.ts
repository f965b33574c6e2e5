/** One side of a diff: a game and inputs. Each run has a fresh process, and a hang or an exit ends its trace as a crash does. */
import { messageOf } from "../../src/core/failure.ts";
import type { CrashReport } from "../../src/replay/crash.ts";
import { type Crash, type Replay, withCrashTick } from "../../src/replay/replay.ts";
import { inFreshProcess, type ProcessOptions } from "../processes/game-process.ts";
import { UsageError } from "../usage-error.ts";
import type { Located, LocateRequest } from "./locate-task.ts";
import type { Focus, SideRun } from "./side-task.ts";

export interface Failure extends CrashReport {
  /** Set if the system did not throw, but hung or ended its process. */
  readonly stopped?: true;
}

export class Side {
  readonly #name: string;
  readonly #module: string;
  readonly #replay: Replay;
  readonly #options: ProcessOptions;
  #halt: Crash | undefined;

  /** `name` opens its errors. */
  constructor(name: string, module: string, replay: Replay, options: ProcessOptions) {
    this.#name = name;
    this.#module = module;
    this.#replay = replay;
    this.#options = options;
  }

  run(focus?: Focus): Promise<SideRun> {
    return named(this.#name, this.#run(focus));
  }

  failureIn({ trace: { crash } }: SideRun): Failure | null {
    if (!crash) return null;
    return crash.tick === this.#halt?.tick ? { ...this.#halt, stopped: true } : crash;
  }

  async #run(focus?: Focus): Promise<SideRun> {
    const { expected: _, ...recorded } = this.#replay;
    const inputs = withCrashTick(recorded);
    const request = { subject: { module: this.#module, inputs }, focus, halt: this.#halt };
    const quiet = this.#options.quiet || Boolean(focus ?? this.#halt);
    const answer = await inFreshProcess("diffSide", request, { ...this.#options, quiet });
    if (!answer.stop) return answer.value;
    const { tick, system, reason } = answer.stop;
    if (tick === undefined || system === undefined) throw new UsageError(`the game ${reason} while it loaded`);
    if (this.#halt) throw new UsageError(`the game ${reason} at tick ${tick}, and elsewhere in another run`);
    this.#halt = { tick, system, message: reason };
    return this.#run(focus);
  }
}

export async function locateGame(request: LocateRequest, options: ProcessOptions): Promise<Located> {
  const answer = await inFreshProcess("diffLocate", request, { ...options, quiet: true });
  if (answer.stop) throw new UsageError(`the game or its config ${answer.stop.reason} while it loaded`);
  return answer.value;
}

/** Says which side an error belongs to. */
export function named<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw new UsageError(`${name}: ${messageOf(error)}`, { cause: error });
  });
}

/** Waits for both even if one fails, so that no process outlives its files and the error does not depend on timing. */
export async function both<T>(a: Promise<T>, b: Promise<T>): Promise<[T, T]> {
  await Promise.allSettled([a, b]);
  return [await a, await b];
}
