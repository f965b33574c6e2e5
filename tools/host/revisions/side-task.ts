/** In a fresh process: runs one side of a diff. Events are taken after every tick, so the journal's bound loses none. */

import type { GameEvent, Snapshot } from "../../../src/core/index.ts";
import { disposingAfter, type SimReader } from "../../../src/core/internal.ts";
import {
  checkInputs,
  type Terms,
  type Trace,
  TracedPlayback,
  Translation,
  watchingWrites,
} from "../../../src/replay/internal.ts";
import { toPortable, unwrap } from "../../../src/values/internal.ts";
import { pageRuns, type Shown } from "../page-runs/page-runs.ts";
import { defineTask } from "../runner/task.ts";
import { openSide, type SideRequest } from "./open-side.ts";

/** What a second run looks at closely. It ends after the last of these ticks. */
export interface TicksOfInterest {
  readonly watch?: number;
  readonly eventTicks: readonly number[];
}

interface RunRequest extends SideRequest {
  readonly focus?: TicksOfInterest;
  /** With these, all that comes back is in another version's names and numbers. */
  readonly terms?: Terms;
}

export interface SideRun {
  readonly trace: Trace;
  readonly eventCounts: [type: string, count: number][];
  /** Those of the focus's ticks. */
  readonly events: GameEvent[];
  /** At the end of the watched tick. */
  readonly state?: Snapshot;
  /** Of a page: the digests of each tick, and what it showed at the watched one. */
  readonly looks?: readonly string[];
  readonly shown?: Shown;
}

export default defineTask(
  import.meta.url,
  async ({ focus, terms, ...request }: RunRequest, subject): Promise<SideRun> => {
    const { game, replay } = await openSide(request, subject);
    pageRuns.showTick = focus?.watch;
    const translation = terms && new Translation(game, terms);
    const counts = new Map<string, number>();
    const events: GameEvent[] = [];
    let state: Snapshot | undefined;
    function takeEvents(sim: SimReader): GameEvent[] {
      const taken = sim.drainEvents();
      for (const event of taken) {
        counts.set(event.type, (counts.get(event.type) ?? 0) + 1);
        if (!focus?.eventTicks.includes(event.tick)) continue;
        events.push({ ...event, payload: toPortable((translation?.event(event) ?? event).payload) });
      }
      return taken;
    }
    const run = new TracedPlayback(unwrap(checkInputs(game, replay)), {
      ...watchingWrites(focus?.watch),
      onTick(sim) {
        const taken = takeEvents(sim);
        translation?.ticked(sim, taken);
      },
      onPosed(sim) {
        const taken = takeEvents(sim);
        translation?.posed(sim, taken);
      },
    });
    // A tick's poses are made by the step after it.
    const until = focus
      ? Math.max(focus.watch ?? 0, ...focus.eventTicks.map((tick) => tick + 1))
      : Number.POSITIVE_INFINITY;
    disposingAfter(run, () => {
      if (focus?.watch !== undefined && !run.playTo(focus.watch).error && run.tick === focus.watch)
        state = run.sim.reader.snapshot();
      run.playTo(until);
    });
    const looks = pageRuns.latest?.ticks.map(({ result }) => Object.values(result.digests).join());
    const plain = { trace: run.trace, eventCounts: [...counts], events, state, looks, shown: pageRuns.shown };
    if (!translation) return plain;
    return { ...plain, trace: translation.trace(run.trace), state: state && translation.snapshot(state) };
  },
);
