/** One side of a diff: a game and inputs. Each run has a fresh process, and a hang or an exit ends its trace as a crash does. */

import type { Crash, Replay } from "../../../src/replay/index.ts";
import type { Account, Agreement, CrashReport, Terms } from "../../../src/replay/internal.ts";
import { messageOf } from "../../../src/values/internal.ts";
import { openProject } from "../project/games.ts";
import type { Runner } from "../runner/runner.ts";
import type { Task } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { accountTask, type SideRequest, type SideRun, sideTask, type TicksOfInterest, termsTask } from "./side-task.ts";

export interface SideCrash extends CrashReport {
  /** Set if the system did not throw, but hung or ended its process. */
  readonly stopped?: true;
}

export class Side {
  readonly module: string;
  readonly #name: string;
  readonly #replay: Replay;
  readonly #runner: Runner;
  #halt: Crash | undefined;
  #terms: Terms | undefined;
  #hasRun = false;

  /** `name` opens its errors. */
  constructor(name: string, module: string, replay: Replay, runner: Runner) {
    this.#name = name;
    this.module = module;
    this.#replay = replay;
    this.#runner = runner;
  }

  run(focus?: TicksOfInterest): Promise<SideRun> {
    return asSide(this.#name, this.#call(sideTask, { focus, terms: this.#terms }));
  }

  account(): Promise<Account> {
    return asSide(this.#name, this.#call(accountTask, {}));
  }

  agreeWith(earlier: Account): Promise<Agreement> {
    return asSide(this.#name, this.#call(termsTask, { earlier }));
  }

  /** The same side, with its runs in these terms. */
  inTerms(terms: Terms): Side {
    const side = new Side(this.#name, this.module, this.#replay, this.#runner.quietly);
    [side.#halt, side.#terms] = [this.#halt, terms];
    return side;
  }

  failureIn({ trace: { crash } }: SideRun): SideCrash | null {
    if (!crash) return null;
    return crash.tick === this.#halt?.tick ? { ...this.#halt, stopped: true } : crash;
  }

  /** What the game prints is shown once. */
  async #call<Request extends SideRequest, Reply>(
    task: Task<Request, Reply>,
    more: Omit<Request, keyof SideRequest>,
  ): Promise<Reply> {
    const request = { replay: this.#replay, halt: this.#halt, ...more } as Request;
    const runner = this.#hasRun ? this.#runner.quietly : this.#runner;
    this.#hasRun = true;
    const answer = await runner.call(task, { module: this.module }, request);
    if (!answer.stop) return answer.value;
    const { tick, system, reason } = answer.stop;
    if (tick === undefined || system === undefined) throw new UsageError(`the game ${reason} outside any tick`);
    if (this.#halt) throw new UsageError(`the game ${reason} at tick ${tick}, and elsewhere in another run`);
    this.#halt = { tick, system, message: reason };
    return this.#call(task, more);
  }
}

export interface GameLocation {
  readonly root: string;
  readonly module: string;
}

/** Which module is the game with this id, in the project that `folder` is in. */
export async function locateGame(
  { id, folder, game }: { id: string; folder: string; game?: string },
  runner: Runner,
): Promise<GameLocation> {
  const { project, games } = await openProject({ game, from: folder, runner: runner.quietly });
  return { root: project.root, module: games.withId(id).module };
}

/** Says which side an error belongs to. */
export function asSide<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw new UsageError(`${name}: ${messageOf(error)}`, { cause: error });
  });
}

/** Waits for both even if one fails, so that no process outlives its files and the error does not depend on timing. */
export async function both<T>(a: Promise<T>, b: Promise<T>): Promise<[T, T]> {
  await Promise.allSettled([a, b]);
  return [await a, await b];
}
