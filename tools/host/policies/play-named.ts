/** In a game's process: lets a bot or a policy module play a sim, for every command that takes a policy. */
import { resolve } from "node:path";
import { type PlayOut, type Policy, playOut, playPolicy } from "../../../src/bots/index.ts";
import {
  BOT_POLICY_NAMES,
  botOf,
  builtInPolicy,
  POLICY_NAMES,
  type PolicySettings,
} from "../../../src/bots/internal.ts";
import { BASELINE, type Simulation } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { MAX_REPLAY_TICKS, systemFailureOf } from "../../../src/replay/internal.ts";
import { expectFunction } from "../../../src/values/internal.ts";
import { importDefault } from "../project/import-default.ts";
import { beat } from "../runner/heartbeat.ts";
import { DEFAULT_TUNING } from "../terminal/tuning.ts";

export type NamedPolicy = NonNullable<Replay["policy"]>;

const MODULE_SECONDS = 600;

/** A module's path is from `root`. Only a bot gives a result. A crash ends the play, and is the sim's to tell. */
export async function playNamed(
  sim: Simulation,
  { name, ...chosen }: NamedPolicy,
  root: string,
  ticks?: number,
): Promise<PlayOut | undefined> {
  const bot = BOT_POLICY_NAMES.find((known) => known === name);
  if (bot) {
    const settings = { ...DEFAULT_TUNING, cohort: BASELINE, ...chosen } as PolicySettings & { cohort: string };
    const { agentSeed, cohort } = settings;
    const mostDecisions = Math.floor((ticks ?? MAX_REPLAY_TICKS) / botOf(sim.game).decisionTicks);
    const maxDecisions = Math.min(settings.maxDecisions, mostDecisions);
    return playOut(sim, builtInPolicy(bot, settings), { agentSeed, cohort, maxDecisions });
  }
  beat();
  const what = `the policy (the built-in ones are ${POLICY_NAMES.join(", ")})`;
  const policy = expectFunction((await importDefault(resolve(root, name), what)) as Policy, "the policy");
  const beating: Policy = (context) => {
    beat("(policy)", context.tick);
    return policy(context);
  };
  systemFailureOf(() => playPolicy(sim, beating, ticks ?? MODULE_SECONDS * sim.game.tickRate));
  return undefined;
}
