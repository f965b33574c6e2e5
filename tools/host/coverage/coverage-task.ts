/**
 * Plays one fixture on the instrumented code, once, in a fresh process. Nothing else of the game runs, not even its
 * invariants, so whatever is counted was reached by loading the game or by the run itself.
 */
import type { Snapshot } from "../../../src/core/index.ts";
import { disposingAfter, restoreSim, type Simulation } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { ComparedPlayback, checkInputs, Playback, recordedTrace } from "../../../src/replay/internal.ts";
import { unwrap } from "../../../src/values/internal.ts";
import type { ReplayOrSave } from "../files/replay-or-save.ts";
import { defineTask } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { number } from "../terminal/words.ts";
import { runOnInputs } from "../verify/verify-save.ts";
import { Counters } from "./counters.ts";
import { type Declared, DeclaredUse } from "./declared-use.ts";
import type { Counts, Plan } from "./plan.ts";

export interface CoverageRequest {
  readonly plan: Plan;
  /** With none, it only loads the game. */
  readonly fixture?: ReplayOrSave;
}

export interface Reached {
  readonly counts: Counts;
  readonly unused: readonly Declared[];
  readonly unplanned: readonly string[];
}

/** Throws unless the run is the recorded one. */
export default defineTask(import.meta.url, async ({ plan, fixture }: CoverageRequest, { load }): Promise<Reached> => {
  const counters = new Counters(plan);
  const use = new DeclaredUse(await load());
  if (fixture?.replay) playReplay(use, fixture.replay);
  if (fixture?.save) playSave(use, fixture.save);
  return { counts: counters.counts(), unused: use.unused, unplanned: counters.unplanned };
});

function playReplay(use: DeclaredUse, replay: Replay): void {
  const playback = new ComparedPlayback(unwrap(checkInputs(use.game, replay)), recordedTrace(replay));
  play(use, playback);
  if (playback.divergedAt !== undefined) throw new UsageError(`it diverges at tick ${number(playback.divergedAt)}`);
}

function playSave(use: DeclaredUse, save: Snapshot): void {
  const sim = unwrap(restoreSim(use.game, save)) as Simulation;
  play(use, new Playback(runOnInputs(sim), { sim }));
}

function play(use: DeclaredUse, playback: Playback): void {
  disposingAfter(playback, () => {
    const { sim } = playback;
    use.began(sim);
    let taken: Parameters<DeclaredUse["ticked"]>[1] = [];
    sim.observers.add({
      ticked(actions) {
        taken = actions;
      },
    });
    while (!playback.done) {
      playback.step();
      use.ticked(playback.orThrow().sim, taken);
    }
  });
}
