/** In a game's process, after a failure: the lines that the file alone can lead to. */
import type { Game } from "../../../src/core/index.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { checkInputs, type HistoryRequest, historyInSteps, withSameEntities } from "../../../src/replay/internal.ts";
import { allSteps, unlessThrows, unwrap } from "../../../src/values/internal.ts";
import { withLines } from "../lines/fault-lines.ts";
import { located } from "../terminal/stack.ts";
import type { LastWrite, RunResult } from "./verify-file.ts";

export function withRunLines(result: RunResult, game: Game, replay: Replay): RunResult {
  const inputs = result.faults.some(({ kind }) => kind !== "crash")
    ? unlessThrows(() => unwrap(checkInputs(game, result.divergence ? withSameEntities(game, replay) : replay)))
    : undefined;
  const faults = inputs ? result.faults.map((fault) => withLines(fault, inputs)) : result.faults;
  const request = result.playsTheSame ? undefined : firstNamed(result);
  const lastWrite = request && unlessThrows(() => lastWriteIn(game, replay, request));
  return { ...result, faults, ...(lastWrite && { lastWrite }) };
}

type Request = Omit<HistoryRequest, "keep">;

/** The field that the report names as the earliest to change, or else the first at the keyframe, with the ticks in question. */
function firstNamed({ changes = [], divergence, fields, endTick, recorded }: RunResult): Request | undefined {
  const end = Math.min(endTick, recorded.lastTick);
  const [change] = changes.filter(({ kind }) => kind === "field").sort((a, b) => a.to - b.to);
  if (change)
    return { subjects: [{ path: change.name.replace(/\[\].*/, "") }], from: change.from, to: Math.min(change.to, end) };
  const keyframe = fields?.renamed.length ? undefined : divergence?.keyframe;
  const named = keyframe?.differences?.find(({ kind }) => kind === "entity" || kind === "resource");
  if (!named || !keyframe) return undefined;
  const subject = { path: named.path || undefined, entity: named.entity };
  return { subjects: [subject], from: divergence?.tick, to: Math.min(keyframe.tick, end) };
}

function lastWriteIn(game: Game, replay: Replay, request: Request): LastWrite | undefined {
  const { writes, to } = allSteps(historyInSteps(game, replay, { ...request, keep: { first: 0, last: 1 } }));
  return writes.length > 0 ? { ...located(writes[0]), upTo: to } : undefined;
}
