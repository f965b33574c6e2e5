/** The lead that a file alone can give: today's last write to the field that its report names first. */
import type { Replay } from "../../../src/replay/index.ts";
import { type HistoryRequest, historyInSteps } from "../../../src/replay/internal.ts";
import { allSteps, unlessThrows } from "../../../src/values/internal.ts";
import type { Runner } from "../runner/runner.ts";
import { defineTask, type Subject } from "../runner/task.ts";
import { located } from "../terminal/stack.ts";
import type { LastWrite, RunResult } from "./verify-file.ts";

type Request = Omit<HistoryRequest, "keep">;

export async function findLastWrite(
  runner: Runner,
  game: Subject,
  replay: Replay,
  result: RunResult,
): Promise<LastWrite | undefined> {
  // A page's state is only observed, so no write to it has a line.
  const request = result.playsTheSame || result.page ? undefined : firstNamed(result);
  return request && (await runner.quietly.call(lastWriteTask, game, { ...request, replay })).value;
}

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

export const lastWriteTask = defineTask(
  import.meta.url,
  async ({ replay, ...request }: Request & { readonly replay: Replay }, { load }): Promise<LastWrite | undefined> => {
    const steps = historyInSteps(await load(), replay, { ...request, keep: { first: 0, last: 1 } });
    // A fingerprint may be of something that has no path.
    const history = unlessThrows(() => allSteps(steps));
    return history?.writes.length ? { ...located(history.writes[0]), upTo: history.to } : undefined;
  },
);
