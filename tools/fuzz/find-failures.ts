/** Gives every level of every game random runs in turn, and keeps the shortest run of each distinct failure. Each level's first run is played whole, however late. */
import { type FailingRun, fuzzRun, planRun, type RandomRun } from "../../src/bots/internal.ts";
import { type Crash, encodeReplay, type ReplayInputs } from "../../src/replay/index.ts";
import { type Fault, lastTickOf, rerunReplay } from "../../src/replay/internal.ts";
import { grouped } from "../../src/values/internal.ts";
import { fixtureOf } from "../host/page-runs/page-facts.ts";
import { withBuild } from "../host/project/build.ts";
import type { ListedGame } from "../host/project/games.ts";
import type { Runner } from "../host/runner/runner.ts";
import { defineTask, isPage } from "../host/runner/task.ts";
import { signatureOf } from "../host/shrink/signature.ts";

export interface FindOptions {
  readonly runner: Runner;
  readonly jobs: number;
  readonly seed: number;
  /** Of each level. */
  readonly runs?: number;
  readonly ticks?: number;
  readonly deadline: number;
  /** The deadline once anything has failed. */
  readonly afterFailure?: number;
}

export interface Coverage {
  readonly game: string;
  readonly level: string | null;
  runs: number;
  ticks: number;
}

export interface FoundFailure {
  /** The run's place among all runs. */
  readonly order: number;
  readonly game: string;
  readonly module: string;
  /** Absent if a search found it. */
  readonly run?: RandomRun;
  readonly fault: Fault;
  /** Absent if the process was lost, unless a search found them again. Then they end with the tick that did not finish. */
  readonly inputs?: ReplayInputs;
}

export async function findFailures(
  games: readonly ListedGame[],
  options: FindOptions,
): Promise<{ coverage: Coverage[]; failures: FoundFailure[] }> {
  const { seed, runs = Number.POSITIVE_INFINITY, afterFailure = options.deadline } = options;
  let { deadline } = options;
  const targets = games.flatMap(({ id, levels, module }) =>
    (levels.length > 0 ? levels : [null]).map((level) => ({
      module,
      covered: { game: id, level, runs: 0, ticks: 0 },
    })),
  );
  let failures: FoundFailure[] = [];
  using pool = options.runner.with({ keepsRealms: true });
  let started = 0;

  async function work(): Promise<void> {
    try {
      while (started < runs * targets.length && (started < targets.length || Date.now() < deadline)) {
        const order = started++;
        const { module, covered } = targets[order % targets.length];
        const { game, level } = covered;
        const planned = planRun(seed, game, level, Math.floor(order / targets.length));
        const run = {
          ...planned,
          ticks: options.ticks ?? planned.ticks,
          ...(isPage(module) && { isLegalOnly: true as const }),
        };
        const request = { run, deadline: order < targets.length ? Number.MAX_SAFE_INTEGER : deadline };
        const { value, stop } = await pool.call(fuzzTask, { module }, request);
        covered.runs++;
        covered.ticks += value?.ticks ?? stop?.tick ?? 0;
        const found = stop ? { fault: { kind: "stopped", ...stop } as const } : value.found;
        if (!found) continue;
        failures = shortestOfEach([...failures, { order, game, module, run, ...found }]);
        deadline = afterFailure;
      }
    } finally {
      // After an error, this ends the other workers too.
      started = Number.POSITIVE_INFINITY;
    }
  }

  await Promise.all(Array.from({ length: options.jobs }, work));
  return { coverage: targets.map(({ covered }) => covered), failures };
}

export function shortestOfEach(failures: readonly FoundFailure[]): FoundFailure[] {
  const alike = grouped(failures.toSorted(shortestFirst), ({ game, fault }) =>
    JSON.stringify([game, signatureOf(fault)]),
  );
  return [...alike.values()].map(([shortest]) => shortest);
}

/** A total order, so that the result does not depend on which process finished first. */
export function shortestFirst(a: FoundFailure, b: FoundFailure): number {
  return (a.fault.tick ?? 0) - (b.fault.tick ?? 0) || a.order - b.order;
}

export interface FuzzRequest {
  readonly run: RandomRun;
  /** As `Date.now()` counts. */
  readonly deadline: number;
}

/** In a game's process: one run of generated input. */
export const fuzzTask = defineTask(
  import.meta.url,
  async (request: FuzzRequest, { load }): Promise<{ ticks: number; found?: FailingRun }> => {
    const search = { isOutOfTime: () => Date.now() > request.deadline };
    const { ticks, fault, inputs } = fuzzRun(await load(), request.run, search);
    return { ticks, found: fault && { fault, inputs: { ...inputs(), length: fault.tick } } };
  },
);

interface StopRequest extends Pick<FoundFailure, "run" | "inputs"> {
  readonly crash: Crash;
}

/** In a game's process: the replay of a run that hung or died, up to the tick that did not finish. */
export const stopTask = defineTask(
  `${import.meta.url}#stop`,
  async ({ run, inputs, crash }: StopRequest, { module, load }): Promise<string | undefined> => {
    const game = await load();
    const before = inputs
      ? { ...inputs, length: inputs.length - 1 }
      : fuzzRun(game, { ...(run as RandomRun), ticks: crash.tick - 1 }).inputs();
    const replay =
      lastTickOf(before) === crash.tick - 1 ? rerunReplay(game, { ...before, crash: null }).replay : undefined;
    // The crash comes last, as nothing may play the tick that does not return.
    const finished = replay && isPage(module) ? { ...fixtureOf(game, replay), proves: undefined } : replay;
    return finished && encodeReplay(withBuild({ ...finished, crash }, module));
  },
);
