/** In a fresh process: lets a policy play, and gives the text of the run's replay. */

import type { ExploreStart, PlayOut } from "../../src/bots/index.ts";
import { BOT_POLICY_NAMES, botOf, exploreToWin } from "../../src/bots/internal.ts";
import type { Game, Outcome, SimOptions } from "../../src/core/index.ts";
import { BASELINE, derivedValuesOf, type Simulation, startSimulation, whyUnsavable } from "../../src/core/internal.ts";
import { encodeReplay, type Replay, record } from "../../src/replay/index.ts";
import { checkInputs, type PlaybackFault, parseClaim, rerunReplay } from "../../src/replay/internal.ts";
import { expectObject, refuseName, unwrap } from "../../src/values/internal.ts";
import { fixtureOf } from "../host/page-runs/page-facts.ts";
import { isOfProject, type NamedPolicy, settingsOf } from "../host/policies/named-policy.ts";
import { playNamed } from "../host/policies/play-named.ts";
import { withBuild } from "../host/project/build.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { beat } from "../host/runner/heartbeat.ts";
import { defineTask } from "../host/runner/task.ts";
import { addClaims, goalsAskedFor, type Unproven } from "../host/verify/add-claims.ts";
import { type ChangedDerived, findChangedDerived } from "../host/verify/changed-derived.ts";
import { repeats, type VerifyResult, verifyAs } from "../host/verify/verify-file.ts";

/** A builder may be slow and a run long, so derived values are built afresh at only so many ticks. */
const REBUILDS = 300;
/** How long a policy will play is not known beforehand. */
const USUAL_TICKS = 5000;

export interface RecordSettings {
  readonly seed: number;
  readonly level?: string;
  readonly cohort: string;
  readonly config?: Record<string, unknown>;
  readonly ticks?: number;
  /** How long `explore` may search. */
  readonly seconds?: number;
  /** Beyond the usual claims. */
  readonly proves?: readonly string[];
}

interface RecordRequest extends RecordSettings {
  readonly file: string;
  readonly policy: NamedPolicy;
  readonly root: string;
}

/** What `explore` met on its way. */
export interface Explored {
  readonly ticks: number;
  readonly furthest?: {
    readonly tick: number;
    readonly levels: readonly string[];
    readonly events: Record<string, number>;
  };
  /** The most that any one run had of each. */
  readonly events: Record<string, number>;
  readonly outcomes: readonly Outcome[];
  readonly failures: readonly PlaybackFault[];
}

/** What a search is after: a win, unless a claim names another outcome. */
export function soughtBy(proves: readonly string[] = []): readonly string[] {
  return proves.some((claim) => parseClaim(claim).kind === "outcome") ? proves : ["win", ...proves];
}

/** It has no `policy` if that is outside the project. */
export interface Recorded extends Pick<Replay, "proves" | "policy"> {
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
  async (request: RecordRequest, { module, load }): Promise<Recorded | { readonly explored: Explored } | Unproven> => {
    const { file, seed, level, policy, root, proves = [] } = request;
    const game = await load();
    // A claim that cannot be read is refused before anything plays.
    goalsAskedFor(game, proves);
    const start = { seed, level: level ?? [...game.levels.keys()].at(0), config: configOf(game, request) };
    const sim = startSimulation(game, start as SimOptions);
    const isSearch = policy.name === "explore";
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
    const fixture = repeats(again) ? await addClaims(game, module, fixtureOf(game, replay), proves) : replay;
    if ("unproven" in fixture) return fixture;
    const named = isOfProject(policy, root) ? policy : undefined;
    beat();
    const { outcome, finalHash } = fixture.expected;
    return {
      text: encodeReplay(withBuild({ ...fixture, policy: named }, module)),
      proves: fixture.proves,
      policy: named,
      ticks: replay.length,
      outcome,
      finalHash,
      playOut: BOT_POLICY_NAMES.some((name) => name === policy.name) ? played : undefined,
      explored,
      again,
      changedDerived,
    };
  },
  ({ policy }) => (policy.name === "explore" ? Infinity : USUAL_TICKS),
);

interface Played {
  /** Absent if `explore` found no win. */
  readonly replay?: Replay;
  readonly played?: PlayOut;
  readonly explored?: Explored;
}

function recordWin(game: Game, start: ExploreStart, settings: RecordRequest): Played {
  const deadline = Date.now() + (settings.seconds ?? 0) * 1000;
  const goals = goalsAskedFor(game, soughtBy(settings.proves));
  const limits = { goals, lastTick: settings.ticks, isSpent: () => Date.now() > deadline };
  const { found, ticks, furthest, reached, failures } = exploreToWin(game, start, settingsOf(settings.policy), limits);
  return {
    replay: found && rerunReplay(game, { ...found, recordedOn: THIS_ENGINE }).replay,
    explored: {
      ticks,
      furthest: furthest && {
        tick: furthest.tick,
        levels: furthest.levels,
        events: Object.fromEntries(furthest.events),
      },
      events: Object.fromEntries(reached.events),
      outcomes: reached.outcomes,
      failures: failures.map(({ fault }) => fault),
    },
  };
}

async function recordPlay(sim: Simulation, { policy, root, ticks }: RecordRequest): Promise<Played> {
  const recorder = record(sim, { recordedOn: THIS_ENGINE });
  const played = await playNamed(sim, policy, root, ticks);
  beat();
  return { replay: recorder.finish(), played };
}

function configOf(game: Game, { cohort, config }: RecordSettings): RecordSettings["config"] {
  if (cohort === BASELINE) return config;
  const { cohorts } = botOf(game);
  if (!Object.hasOwn(cohorts, cohort)) refuseName("cohort", cohort, [BASELINE, ...Object.keys(cohorts)]);
  return { ...cohorts[cohort], ...expectObject(config ?? {}, "--config") };
}
