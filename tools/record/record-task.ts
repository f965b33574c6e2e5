/** In a fresh process: lets a policy play, and gives the text of the run's replay. */

import { resolve } from "node:path";
import { type ExploreStart, type PlayOut, type Policy, playOut, playPolicy } from "../../src/bots/index.ts";
import {
  BOT_POLICY_NAMES,
  botOf,
  builtInPolicy,
  exploreToWin,
  POLICY_NAMES,
  type PolicySettings,
} from "../../src/bots/internal.ts";
import type { Game, Outcome, SimOptions } from "../../src/core/index.ts";
import { BASELINE, derivedValuesOf, type Simulation, startSimulation, whyUnsavable } from "../../src/core/internal.ts";
import { encodeReplay, makeFixture, type Replay, record } from "../../src/replay/index.ts";
import {
  checkInputs,
  MAX_REPLAY_TICKS,
  type PlaybackFault,
  rerunReplay,
  systemFailureOf,
} from "../../src/replay/internal.ts";
import { expectFunction, expectObject, refuseName, unwrap } from "../../src/values/internal.ts";
import { withBuild } from "../host/project/build.ts";
import { importDefault } from "../host/project/import-default.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { beat } from "../host/runner/heartbeat.ts";
import { defineTask } from "../host/runner/task.ts";
import { type ChangedDerived, findChangedDerived } from "../host/verify/changed-derived.ts";
import { repeats, type VerifyResult, verifyAs } from "../host/verify/verify-file.ts";

const DEFAULT_SECONDS = 600;
/** A builder may be slow and a run long, so derived values are built afresh at only so many ticks. */
const REBUILDS = 300;

export interface RecordSettings extends PolicySettings {
  /** A built-in policy's name, or a module. */
  readonly policy: string;
  readonly seed: number;
  readonly level?: string;
  readonly cohort: string;
  readonly config?: Record<string, unknown>;
  readonly ticks?: number;
  /** How long `explore` may search. */
  readonly seconds?: number;
}

/** What `explore` met on its way. */
export interface Explored {
  readonly ticks: number;
  readonly furthest?: {
    readonly tick: number;
    readonly levels: readonly string[];
    readonly events: Record<string, number>;
  };
  readonly outcomes: readonly Outcome[];
  readonly failures: readonly PlaybackFault[];
}

export interface NoWin {
  readonly explored: Explored;
}

export interface Recorded {
  readonly text: string;
  readonly ticks: number;
  readonly outcome: Outcome | null;
  readonly finalHash: string;
  /** Set if a bot played. */
  readonly playOut?: PlayOut;
  readonly explored?: Explored;
  /** Of a second run in this process, which shows state that the first left behind. */
  readonly again: VerifyResult;
  /** Set if a load would change the run. */
  readonly changedDerived?: ChangedDerived;
}

export default defineTask(
  import.meta.url,
  async (request: RecordSettings & { readonly file: string }, { module, load }): Promise<Recorded | NoWin> => {
    const { file, seed, level } = request;
    const game = await load();
    const start = { seed, level: level ?? [...game.levels.keys()].at(0), config: configOf(game, request) };
    const sim = startSimulation(game, start as SimOptions);
    const isSearch = request.policy === "explore";
    // The search makes sims of its own, and a game may allow only one. This one has checked the start.
    if (isSearch) sim.dispose();
    const { replay, played, explored } = isSearch
      ? recordWin(game, start, request)
      : await recordPlay(sim, request).finally(() => sim.dispose());
    if (!replay) return { explored: explored as Explored };
    const again = verifyAs(file, game, replay);
    const mayBeBuiltAfresh = derivedValuesOf(sim.world).declared.length > 0 && !whyUnsavable(game);
    const changedDerived =
      mayBeBuiltAfresh && repeats(again) ? findChangedDerived(unwrap(checkInputs(game, replay)), REBUILDS) : undefined;
    const fixture = repeats(again) ? makeFixture(game, replay) : replay;
    beat();
    const { outcome, finalHash } = replay.expected;
    return {
      text: encodeReplay(withBuild(fixture, module)),
      ticks: replay.length,
      outcome,
      finalHash,
      playOut: played,
      explored,
      again,
      changedDerived,
    };
  },
);

interface Played {
  /** Absent if `explore` found no win. */
  readonly replay?: Replay;
  readonly played?: PlayOut;
  readonly explored?: Explored;
}

function recordWin(game: Game, start: ExploreStart, settings: RecordSettings): Played {
  const deadline = Date.now() + (settings.seconds ?? 0) * 1000;
  const limits = { lastTick: settings.ticks, isOutOfTime: () => Date.now() > deadline };
  const { found, ticks, furthest, reached, failures } = exploreToWin(game, start, settings, limits);
  return {
    replay: found && rerunReplay(game, { ...found, recordedOn: THIS_ENGINE }).replay,
    explored: {
      ticks,
      furthest: furthest && {
        tick: furthest.tick,
        levels: furthest.levels,
        events: Object.fromEntries(furthest.events),
      },
      outcomes: reached.outcomes,
      failures: failures.map(({ fault }) => fault),
    },
  };
}

async function recordPlay(sim: Simulation, settings: RecordSettings): Promise<Played> {
  const recorder = record(sim, { recordedOn: THIS_ENGINE });
  const played = await play(sim, settings);
  beat();
  return { replay: recorder.finish(), played };
}

async function play(sim: Simulation, settings: RecordSettings): Promise<PlayOut | undefined> {
  const { ticks, cohort, agentSeed } = settings;
  const name = BOT_POLICY_NAMES.find((name) => name === settings.policy);
  if (name) {
    const maxDecisions = Math.min(
      settings.maxDecisions,
      Math.floor((ticks ?? MAX_REPLAY_TICKS) / botOf(sim.game).decisionTicks),
    );
    return playOut(sim, builtInPolicy(name, settings), { agentSeed, cohort, maxDecisions });
  }
  beat();
  const what = `the policy (the built-in ones are ${POLICY_NAMES.join(", ")})`;
  const policy = expectFunction((await importDefault(resolve(settings.policy), what)) as Policy, "the policy");
  const beating: Policy = (context) => {
    beat("(policy)", context.tick);
    return policy(context);
  };
  // A crash is part of the recording, and is reported when that is replayed.
  systemFailureOf(() => playPolicy(sim, beating, ticks ?? DEFAULT_SECONDS * sim.game.tickRate));
  return undefined;
}

function configOf(game: Game, { cohort, config }: RecordSettings): RecordSettings["config"] {
  if (cohort === BASELINE) return config;
  const { cohorts } = botOf(game);
  if (!Object.hasOwn(cohorts, cohort)) refuseName("cohort", cohort, [BASELINE, ...Object.keys(cohorts)]);
  return { ...cohorts[cohort], ...expectObject(config ?? {}, "--config") };
}
