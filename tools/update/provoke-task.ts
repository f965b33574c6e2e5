/** In a fresh process, on a past revision: which of some rules that code can be made to break. Nothing, if the search fails. */
import { explore } from "../../src/bots/index.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { checkInputs, RuleWatch } from "../../src/replay/internal.ts";
import { unlessThrows } from "../../src/values/internal.ts";
import { defineTask } from "../host/runner/task.ts";

const MOST_TICKS = 1_000_000;

interface Request {
  /** The search plays these first, and goes on from anywhere along them. Those that do not fit are left out. */
  readonly runs: readonly ReplayInputs[];
  readonly names: readonly string[];
  readonly seconds: number;
}

export default defineTask(
  import.meta.url,
  async ({ runs, names, seconds }: Request, { load }): Promise<string[] | undefined> => {
    const game = await load();
    const deadline = performance.now() + 1000 * seconds;
    const watch = new RuleWatch();
    const isBroken = (name: string): boolean => watch.breaches.has(name);
    const searched = unlessThrows(() =>
      explore(game, {
        starts: runs.filter((run) => checkInputs(game, run).ok).map((replay) => ({ replay })),
        goal(_, sim) {
          watch.follow(sim);
          return names.every(isBroken);
        },
        ticks: MOST_TICKS,
        mustStop: () => performance.now() > deadline,
        tidy: false,
      }),
    );
    return searched && names.filter(isBroken);
  },
  () => MOST_TICKS,
);
