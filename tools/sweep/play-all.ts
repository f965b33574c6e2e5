/** Spreads play-outs over processes. One that hangs or kills its process is a crash, and costs no other its result. */
import type { Played, SweepPlan } from "../../src/bots/internal.ts";
import type { Stop } from "../../src/replay/internal.ts";
import type { Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import sweepTask from "./sweep-task.ts";

const MAX_BATCH = 32;
/** A batch is at most this fraction of a process's share of what is left, so that all finish together. */
const SHARE = 1 / 8;

export interface Sweep {
  readonly runner: Runner;
  readonly jobs: number;
  readonly module: string;
  readonly plan: SweepPlan;
}

export interface Results {
  /** In the order of the positions. */
  readonly played: Played[];
  /** The positions whose process stopped, so that they cannot be recorded. */
  readonly stopped: ReadonlySet<number>;
}

export async function playAll(
  { runner, jobs, module, plan }: Sweep,
  positions: readonly number[],
  advance: (steps: number) => void,
): Promise<Results> {
  const results = new Map<number, Played>();
  const stopped = new Set<number>();
  using pool = runner.with({ keepsRealms: true });
  let next = 0;

  async function play(batch: readonly number[]): Promise<void> {
    if (batch.length === 0) return;
    const { value, stop, isHang } = await pool.call(sweepTask, { module }, { plan, positions: batch });
    if (!stop) {
      for (const [index, played] of value.entries()) results.set(batch[index], played);
      return advance(batch.length);
    }
    if (stop.item === undefined) throw new UsageError(`the game ${stop.reason} outside any play-out`);
    const index = batch.indexOf(stop.item);
    results.set(stop.item, crashFrom(stop, isHang));
    stopped.add(stop.item);
    advance(1);
    await play(batch.slice(0, index));
    await play(batch.slice(index + 1));
  }

  async function work(): Promise<void> {
    while (next < positions.length) {
      const from = next;
      next += Math.min(Math.ceil(((positions.length - next) / jobs) * SHARE), MAX_BATCH);
      await play(positions.slice(from, next));
    }
  }

  await Promise.all(Array.from({ length: jobs }, work));
  return { played: positions.map((position) => results.get(position) as Played), stopped };
}

/** The timeout is left out, because a report holds no times. */
function crashFrom({ reason, system }: Stop, isHang = false): Played {
  const cause = isHang ? "it hung" : `it ${reason}`;
  return { result: "crash", cause, phase: system, decisions: 0, turns: 0 };
}
