/** The writes to chosen paths, found by running the recording again on a sim of its own. Nothing need be watched in advance. */

import type { SimReader } from "../../../../src/core/internal.ts";
import type { Replay } from "../../../../src/replay/index.ts";
import { historyInSteps } from "../../../../src/replay/internal.ts";
import { allSteps } from "../../../../src/values/internal.ts";
import type { FieldChange, RemoteReply, RequestOf } from "./messages.ts";
import { bounded, pageFrom, windowOf } from "./paging.ts";

/** Gives the game's own line that a stack was taken on. */
export type LineFinder = (stack: string) => string | undefined | Promise<string | undefined>;

/** The run is over before it first waits. */
export async function watch(
  sim: SimReader,
  replay: Replay,
  lineOf: LineFinder,
  request: RequestOf<"watch">,
): Promise<RemoteReply<typeof request>> {
  const { offset, limit } = windowOf(request);
  const game = { ...sim.game, probes: [...sim.game.probes, ...sim.probes] as typeof sim.game.probes };
  const subjects = request.fields.map(({ field, entity }) => ({ path: field, entity }));
  const asked = { subjects, from: request.from, to: request.to, keep: { skip: offset, first: limit } };
  const { from, to, start, writes, total } = allSteps(historyInSteps(game, replay, asked));
  const items = await Promise.all(
    writes.map(
      async ({ stack, was, now, ...write }): Promise<FieldChange> => ({
        ...write,
        ...(was !== undefined && { was: bounded(was) }),
        ...(now !== undefined && { now: bounded(now) }),
        at: stack && (await lineOf(stack)),
      }),
    ),
  );
  const before = start.map(({ value, ...place }) => ({ ...place, value: bounded(value) }));
  return { from, to, ...(offset === 0 && { start: before }), ...pageFrom(items, offset, total, (item) => item) };
}
