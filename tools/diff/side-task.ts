/** In a fresh process: runs one side of a diff. Events are taken after every tick, so the journal's bound loses none. */

import type { GameEvent, Snapshot } from "../../src/core/index.ts";
import { disposingAfter, type Probe, toPortable, unwrap } from "../../src/core/internal.ts";
import type { Crash } from "../../src/replay/index.ts";
import { checkInputs, findReferences, type Trace, TracedPlayback } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import type { Subject } from "../host/project/subject.ts";

/** What a second run looks at closely. It ends after the last of these ticks. */
export interface TicksOfInterest {
  readonly watch?: number;
  readonly eventTicks: readonly number[];
}

export interface SideRequest {
  readonly subject: Subject;
  readonly focus?: TicksOfInterest;
  /** A system that is known never to return. It throws instead, so that the trace up to it comes back. */
  readonly halt?: Crash;
}

export interface SideRun {
  readonly trace: Trace;
  readonly eventCounts: [type: string, count: number][];
  /** Those of the focus's ticks. */
  readonly events: GameEvent[];
  /** At the end of the watched tick. */
  readonly state?: Snapshot;
}

export default defineTask(import.meta.url, async ({ subject, focus, halt }: SideRequest): Promise<SideRun> => {
  const game = await loadGame(subject.module);
  // If an entity is lost, the run has left the recording before that, and the input up to there shows where.
  const inputs = unwrap(
    checkInputs(game, findReferences(game, subject.inputs, halt ? [HEARTBEAT, halting(halt)] : [HEARTBEAT]).inputs),
  );
  // A tick's poses are made by the step after it.
  const until = focus
    ? Math.max(focus.watch ?? 0, ...focus.eventTicks.map((tick) => tick + 1))
    : Number.POSITIVE_INFINITY;
  const run = new TracedPlayback(inputs, {
    watch: focus?.watch,
    probes: halt ? [HEARTBEAT, halting(halt)] : [HEARTBEAT],
  });
  const counts = new Map<string, number>();
  const events: GameEvent[] = [];
  let state: Snapshot | undefined;
  disposingAfter(run, () => {
    while (!run.error) {
      const { tick } = run.sim;
      for (const event of run.sim.drainEvents()) {
        counts.set(event.type, (counts.get(event.type) ?? 0) + 1);
        if (focus?.eventTicks.includes(event.tick)) events.push({ ...event, payload: toPortable(event.payload) });
      }
      if (tick === focus?.watch) state = run.sim.reader.snapshot();
      if (run.done || tick >= until) break;
      run.step();
    }
  });
  return { trace: run.trace, eventCounts: [...counts], events, state };
});

function halting(halt: Crash): Probe {
  return {
    enter(system, { tick }) {
      if (tick === halt.tick && system === halt.system) throw new Error(halt.message);
    },
  };
}
