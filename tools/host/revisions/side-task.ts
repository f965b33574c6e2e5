/** What one side of a diff does with a replay, each in a fresh process. */

import type { Game, GameEvent, Snapshot } from "../../../src/core/index.ts";
import { disposingAfter, type SimReader } from "../../../src/core/internal.ts";
import type { Crash, Replay } from "../../../src/replay/index.ts";
import {
  type Account,
  accountOf,
  agreeTerms,
  checkInputs,
  findReferences,
  type Terms,
  type Trace,
  TracedPlayback,
  Translation,
  watchingWrites,
} from "../../../src/replay/internal.ts";
import { toPortable, unwrap } from "../../../src/values/internal.ts";
import { pageRuns, type Shown } from "../page-runs/page-runs.ts";
import { defineTask, type LoadableSubject } from "../runner/task.ts";

export interface SideRequest {
  readonly replay: Replay;
  /** A system that is known never to return. It throws instead, so that what came before it comes back. */
  readonly halt?: Crash;
}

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

type TermsRequest = SideRequest & { readonly earlier: Account };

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

/** Events are taken after every tick, so the journal's bound loses none. */
export const sideTask = defineTask(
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

/** What the earlier of two versions makes of the replay. */
export const accountTask = defineTask(`${import.meta.url}#account`, async (request: SideRequest, subject) => {
  const { game, replay } = await openSide(request, subject);
  return accountOf(game, replay);
});

/** Matches the later of two versions with the earlier one's account. */
export const termsTask = defineTask(`${import.meta.url}#terms`, async (request: TermsRequest, subject) => {
  const { game, replay } = await openSide(request, subject);
  return agreeTerms(game, replay, request.earlier);
});

/** The game, and the replay with the entity numbers that it gives. */
async function openSide(
  { replay, halt }: SideRequest,
  { load }: LoadableSubject,
): Promise<{ game: Game; replay: Replay }> {
  const loaded = await load();
  const game = halt ? { ...loaded, probes: [...loaded.probes, halting(halt)] } : loaded;
  // If an entity is lost, the run has left the recording before that, and the input up to there shows where.
  return { game, replay: findReferences(game, replay).inputs };
}

function halting(halt: Crash): Game["probes"][number] {
  return {
    enter(system, { tick }) {
      if (tick === halt.tick && system === halt.system) throw new Error(halt.message);
    },
  };
}
