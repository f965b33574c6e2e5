/**
 * Gives a NaN or a broken invariant its system, its lines and their commit. Each takes a fresh process, so a search that
 * hangs, as an invariant may in the middle of a tick, costs only the lines.
 */
import type { Game, Snapshot } from "../../../src/core/index.ts";
import { restoreSim, type Simulation } from "../../../src/core/internal.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import {
  type CheckedInputs,
  checkRenumbered,
  type PlaybackFault,
  placeOf,
  writesBehind,
} from "../../../src/replay/internal.ts";
import { unlessThrows, unwrap } from "../../../src/values/internal.ts";
import type { Runner } from "../runner/runner.ts";
import { defineTask, type Subject } from "../runner/task.ts";
import { located } from "../terminal/stack.ts";
import type { FaultLines } from "../terminal/write-lines.ts";
import { commitOf } from "./blame.ts";

type Lined = PlaybackFault & FaultLines;
/** A save runs on with no input. */
type Run = { readonly inputs: ReplayInputs } | { readonly save: Snapshot };

/** Anything else in the list is returned as it is. */
export async function explainFaults<Found extends { readonly kind: string }>(
  runner: Runner,
  game: Subject,
  run: Run,
  findings: readonly Found[],
): Promise<(Found & FaultLines)[]> {
  return await Promise.all(
    findings.map(async (found) => {
      const fault = found as Found & PlaybackFault;
      if (fault.kind !== "nan" && fault.kind !== "invariant") return found;
      return { ...found, ...(await runner.quietly.call(faultTask, game, { run, fault })).value };
    }),
  );
}

export const faultTask = defineTask(
  import.meta.url,
  async ({ run, fault }: { run: Run; fault: PlaybackFault }, { load }) => {
    const game = await load();
    return unlessThrows(() => withLines(fault, inputsOf(game, run, fault.tick)));
  },
);

function inputsOf(game: Game, run: Run, lastTick: number): CheckedInputs {
  if ("inputs" in run) return checkRenumbered(game, run.inputs);
  const begin = (): Simulation => unwrap(restoreSim(game, run.save)) as Simulation;
  return { firstTick: run.save.tick, lastTick, begin, feed() {} };
}

/** It plays up to the fault again. One that does not come again is returned as it is. */
export function withLines(fault: PlaybackFault, inputs: CheckedInputs): Lined {
  const found = fault.kind === "crash" ? undefined : writesBehind(fault, inputs);
  if (!found || fault.kind === "crash") return fault;
  const writes = found.writes.map(({ tick: _, system: __, ...write }) => located(write));
  const at = writes.at(0)?.at;
  const line = at === undefined ? {} : { written: placeOf(writes[0]), at, commit: commitOf(at) };
  if (fault.kind === "nan") return { ...fault, ...line };
  return { ...fault, system: found.system, ...line, writes, moreWrites: found.total - writes.length };
}
