/** What a player reports about the tick of a desync, from the states that it has kept and from running the tick again. */
import type { GameEvent } from "../../core/index.ts";
import { disposingAfter, whyUnsavable } from "../../core/internal.ts";
import {
  type Outline,
  placeOfParting,
  type RestartableInputs,
  type SystemHash,
  SystemWatch,
  systemFailureOf,
  type Trace,
  TracedPlayback,
  watchingWrites,
} from "../../replay/internal.ts";
import { toPortable, unlessThrows } from "../../values/internal.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";

/** A counter in a module may tip a rule only once in hundreds of calls. */
const MOST_RUNS = 1000;
const MOST_MS = 250;

export interface TickSummary extends Outline {
  /** Whether running the tick again gave what the match had. */
  readonly repeats: boolean;
  /** If not: a system that gives different results from one state. */
  readonly unsteadySystem?: string;
  /** Whether it still has the state that the match had after the tick. */
  readonly hasState: boolean;
  /** The check of that state, without the tick's events. */
  readonly check: number | undefined;
  /** What the match's tick emitted. One has its system if the tick emitted the same when it was run again. */
  readonly events: readonly (GameEvent & { readonly system?: string })[];
}

export function summarizeTick(
  run: ConfirmedRun,
  tick: number,
  now: () => number,
): { summary: TickSummary; trace?: Trace } {
  const { sim, kept, recording } = run;
  const events = sim.journal
    .read({ from: tick, to: tick })
    .map((event) => ({ ...event, payload: toPortable(event.payload) }));
  const known = { repeats: false, hasState: kept.at(tick) !== undefined, check: recording.checkAt(tick), events };
  // A game that cannot be saved would have to be played again from its start, while the match goes on.
  if (whyUnsavable(sim.game)) return { summary: known };
  const found = unlessThrows(() => {
    const inputs = recording.inputsBefore(tick, kept.before(tick));
    const { trace } = new TracedPlayback(inputs, watchingWrites(tick)).finish(tick);
    const { checks, firstTick, watched, emitted = [], crash } = trace;
    const repeats = checks[tick - firstTick] === recording.checkAt(tick);
    const summary = {
      ...known,
      repeats,
      ...(areSameEvents(emitted, events) && { events: emitted }),
      watched: watched?.map(({ snapshot: _, ...result }) => result),
      crash: crash && { tick: crash.tick, system: crash.system },
      unsteadySystem: !repeats && firstTick === tick - 1 ? findUnsteadySystem(inputs, now) : undefined,
    };
    return { summary, trace };
  });
  return found ?? { summary: known };
}

function areSameEvents(a: readonly GameEvent[], b: readonly GameEvent[]): boolean {
  const [left, right] = [a, b].map((events) => JSON.stringify(events.map(({ type, payload }) => [type, payload])));
  return left === right;
}

/** Runs the first tick of `inputs` over and over, until a system gives another result than it did the first time. */
function findUnsteadySystem(inputs: RestartableInputs, now: () => number): string | undefined {
  const untilMs = now() + MOST_MS;
  const results: SystemHash[] = [];
  const watch = new SystemWatch((result) => results.push(result));
  const tick = inputs.firstTick + 1;
  return disposingAfter(inputs.begin(), (sim) => {
    sim.attach(watch);
    let first: Outline | undefined;
    for (let runs = 0; runs < MOST_RUNS && (runs < 2 || now() < untilMs); runs++) {
      watch.reset();
      results.length = 0;
      inputs.restart(sim);
      inputs.feed(sim);
      const error = systemFailureOf(() => sim.step());
      const outline = { watched: [...results], crash: error && { tick, system: error.system as string } };
      first ??= outline;
      if (JSON.stringify(outline) !== JSON.stringify(first)) return placeOfParting(tick, first, outline).system;
    }
    return undefined;
  });
}
