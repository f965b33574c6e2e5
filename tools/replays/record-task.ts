/** In a fresh process: lets a policy play, and gives the text of the run's replay. */
import { resolve } from "node:path";
import { builtInPolicy, POLICY_NAMES, type PolicySettings } from "../../src/bots/built-in.ts";
import { type PlayOut, playOut } from "../../src/bots/play-out.ts";
import { playPolicy } from "../../src/bots/play-policy.ts";
import type { Policy } from "../../src/bots/policy.ts";
import { botOf } from "../../src/bots/seam.ts";
import { BASELINE } from "../../src/core/declare/bot.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { expectFunction, expectObject, refuseName } from "../../src/core/expect.ts";
import { startSimulation } from "../../src/core/sim/create-sim.ts";
import type { SimOptions } from "../../src/core/sim/sim-api.ts";
import type { Simulation } from "../../src/core/sim/simulation.ts";
import type { Outcome } from "../../src/core/state/outcome.ts";
import { systemFailureOf } from "../../src/replay/fault.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import { record } from "../../src/replay/record.ts";
import { MAX_REPLAY_TICKS } from "../../src/replay/replay.ts";
import { beat, HEARTBEAT } from "../processes/heartbeat.ts";
import { defineTask, THIS_ENGINE } from "../processes/task.ts";
import { withHeartbeat } from "../processes/with-heartbeat.ts";
import { importDefault } from "../project/import-default.ts";
import { loadGame } from "../project/load-game.ts";
import { type VerifyResult, verifyAs } from "./verify-file.ts";

const DEFAULT_SECONDS = 600;

export interface RecordSettings extends PolicySettings {
  /** A built-in policy's name, or a module. */
  readonly policy: string;
  readonly seed: number;
  readonly level?: string;
  readonly cohort: string;
  readonly config?: Record<string, unknown>;
  readonly ticks?: number;
}

export interface Recorded {
  readonly text: string;
  readonly ticks: number;
  readonly outcome: Outcome | null;
  readonly finalHash: string;
  /** Set if a built-in policy played. */
  readonly playOut?: PlayOut;
  /** Of a second run in this process, which shows state that the first left behind. */
  readonly again: VerifyResult;
}

export default defineTask(
  import.meta.url,
  async (request: RecordSettings & { readonly file: string; readonly module: string }): Promise<Recorded> => {
    const { file, module, seed, level } = request;
    const game = withHeartbeat(await loadGame(module));
    const sim = startSimulation(game, { seed, level, config: configOf(game, request) } as SimOptions, [HEARTBEAT]);
    sim.probes = [];
    const recorder = record(sim, { recordedOn: THIS_ENGINE });
    const played = await play(sim, request);
    beat();
    const replay = recorder.finish();
    const again = verifyAs(file, game, replay);
    beat();
    const { outcome, finalHash } = replay.expected;
    return { text: encodeReplay(replay), ticks: replay.length, outcome, finalHash, playOut: played, again };
  },
);

async function play(sim: Simulation, settings: RecordSettings): Promise<PlayOut | undefined> {
  const { ticks, cohort, agentSeed } = settings;
  const name = POLICY_NAMES.find((name) => name === settings.policy);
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
