/** In a fresh process: one search of a game, from each level's start and from all along its fixtures. */
import { existsSync, writeFileSync } from "node:fs";
import { type Exploration, type ExploreStart, explore, type Reached } from "../../src/bots/index.ts";
import { planRun } from "../../src/bots/internal.ts";
import type { Game } from "../../src/core/index.ts";
import { disposingAfter, restoreSim } from "../../src/core/internal.ts";
import { record } from "../../src/replay/index.ts";
import { checkInputs, withSameEntities } from "../../src/replay/internal.ts";
import { attempt, messageOf, unwrap } from "../../src/values/internal.ts";
import { Counters } from "../host/coverage/counters.ts";
import type { Counts, Plan } from "../host/coverage/plan.ts";
import type { ReplayOrSave } from "../host/files/replay-or-save.ts";
import { beginItem } from "../host/runner/heartbeat.ts";
import { defineTask, type LoadableSubject } from "../host/runner/task.ts";
import { signatureOf } from "../host/shrink/signature.ts";

/** What is thrown in place of the system that did not return. */
export const STOP_MARK = "ticktape: the search stopped here";

export type Fixture = ReplayOrSave & { readonly file: string };

export interface Unused {
  readonly file: string;
  readonly reason: string;
}

export interface Deadlines {
  /** As `Date.now()` counts. */
  readonly last: number;
  /** The deadline once anything has failed, which leaves time to shrink. */
  readonly afterFailure: number;
  /** This file exists from then on. It is how one search tells the others. */
  readonly failureFlag: string;
}

export interface SearchRequest {
  readonly seed: number;
  /** Which of the game's searches it is. */
  readonly round: number;
  readonly fixtures: readonly Fixture[];
  /** The budget, beside the fixtures' own ticks. */
  readonly ticks: number;
  readonly deadlines: Deadlines;
  readonly plan?: Plan;
  /** The `item` of a stop. The same search is made again, and ends with a throw in place of that call of a system. */
  readonly stopAt?: number;
}

export interface Searched extends Exploration {
  /** The levels that a run came to from another. */
  readonly entered: readonly string[];
  readonly unfit: readonly Unused[];
  /** Whether it got past its starts. */
  readonly hasTried: boolean;
  readonly counts?: Counts;
  readonly unplanned: readonly string[];
}

export default defineTask(import.meta.url, search, ({ ticks }) => ticks);

/** The reply is the reason, if the game does not load with the plan's counters. */
async function search(request: SearchRequest, { load }: LoadableSubject): Promise<Searched | string> {
  const { plan, deadlines, stopAt } = request;
  const counters = plan && new Counters(plan);
  const game = await (plan ? load().catch(messageOf) : load());
  if (typeof game === "string") return game;
  const { seed } = planRun(request.seed, game.id, null, request.round);
  const { recorded, unfit } = startsOf(game, request.fixtures);
  const levels = game.levels.size > 0 ? [...game.levels.keys()] : [null];
  const entered = new Set<string>();
  let [calls, hasTried, hasFailed] = [0, false, false];

  // One try may play a tick several times, so only the count of calls says which time it was.
  function enter(): void {
    beginItem(calls);
    if (calls++ === stopAt) throw new Error(STOP_MARK);
  }
  function goal({ levels }: Reached): boolean {
    if (levels.length > 1) entered.add(levels[levels.length - 1]);
    return false;
  }
  const ticks = recorded.reduce((sum, { replay }) => sum + replay.length, request.ticks);
  const isLate = lateness(deadlines);
  const exploration = explore(
    { ...game, probes: [...game.probes, { enter }] },
    {
      starts: [...levels.map((level) => ({ seed, level })), ...recorded],
      seed,
      goal,
      ticks: Math.min(ticks, Number.MAX_SAFE_INTEGER),
      mustStop: stopAt === undefined ? isLate : () => calls > stopAt,
      onTry() {
        hasTried = true;
      },
      signatureOf(fault) {
        if (!hasFailed) writeFileSync(deadlines.failureFlag, "");
        hasFailed = true;
        return fault.kind === "crash" && fault.message === STOP_MARK ? STOP_MARK : signatureOf(fault);
      },
    },
  );
  const unplanned = counters?.unplanned ?? [];
  return { ...exploration, entered: [...entered], unfit, hasTried, counts: counters?.counts(), unplanned };
}

type RecordedStart = Extract<ExploreStart, { readonly replay: unknown }>;

function startsOf(game: Game, fixtures: readonly Fixture[]): { recorded: RecordedStart[]; unfit: Unused[] } {
  const recorded: RecordedStart[] = [];
  const unfit: Unused[] = [];
  for (const { file, replay, save } of fixtures) {
    const fitted = attempt(() => {
      if (save) return disposingAfter(unwrap(restoreSim(game, save)), (sim) => record(sim).finish());
      const inputs = withSameEntities(game, replay);
      unwrap(checkInputs(game, inputs));
      return inputs;
    });
    if (fitted.ok) recorded.push({ replay: fitted.value });
    else unfit.push({ file, reason: messageOf(fitted.error) });
  }
  return { recorded, unfit };
}

const FLAG_POLL_MS = 50;

function lateness(deadlines: Deadlines): () => boolean {
  let { last, afterFailure: nextPoll } = deadlines;
  return () => {
    const now = Date.now();
    if (now >= nextPoll) {
      nextPoll = now + FLAG_POLL_MS;
      if (existsSync(deadlines.failureFlag)) last = now;
    }
    return now >= last;
  };
}
