/** One side of a diff: a game and inputs. Each run has a fresh process, and a hang or an exit ends its trace as a crash does. */
import { messageOf } from "../../src/core/internal.ts";
import type { Crash, Replay } from "../../src/replay/index.ts";
import type { CrashReport } from "../../src/replay/internal.ts";
import { inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import { openProject } from "../host/project/games.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import sideTask, { type SideRun, type TicksOfInterest } from "./side-task.ts";

export interface SideCrash extends CrashReport {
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

  run(focus?: TicksOfInterest): Promise<SideRun> {
    return asSide(this.#name, this.#run(focus));
  }

  failureIn({ trace: { crash } }: SideRun): SideCrash | null {
    if (!crash) return null;
    return crash.tick === this.#halt?.tick ? { ...this.#halt, stopped: true } : crash;
  }

  async #run(focus?: TicksOfInterest): Promise<SideRun> {
    const { expected: _, ...inputs } = this.#replay;
    const request = { subject: { module: this.#module, inputs }, focus, halt: this.#halt };
    const quiet = this.#options.quiet || Boolean(focus ?? this.#halt);
    const answer = await inFreshProcess(sideTask, request, { ...this.#options, quiet });
    if (!answer.stop) return answer.value;
    const { tick, system, reason } = answer.stop;
    if (tick === undefined || system === undefined) throw new UsageError(`the game ${reason} outside any tick`);
    if (this.#halt) throw new UsageError(`the game ${reason} at tick ${tick}, and elsewhere in another run`);
    this.#halt = { tick, system, message: reason };
    return this.#run(focus);
  }
}

export interface GameLocation {
  readonly root: string;
  readonly module: string;
}

/** Which module is the game with this id, in the project that `folder` is in. */
export async function locateGame(
  { id, folder, game }: { id: string; folder: string; game?: string },
  options: ProcessOptions,
): Promise<GameLocation> {
  const { project, games } = await openProject({ ...options, game, from: folder, quiet: true });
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
