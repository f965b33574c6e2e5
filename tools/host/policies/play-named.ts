/** In a game's process: lets a bot or a policy module play a sim, for every command that takes a policy. */
import { resolve } from "node:path";
import { type PlayOut, type Policy, playOut } from "../../../src/bots/index.ts";
import { BOT_POLICY_NAMES, botOf, builtInPolicy, POLICY_NAMES, playOutEachTick } from "../../../src/bots/internal.ts";
import type { Simulation } from "../../../src/core/internal.ts";
import { MAX_REPLAY_TICKS } from "../../../src/replay/internal.ts";
import { expectFunction } from "../../../src/values/internal.ts";
import { importDefault } from "../project/import-default.ts";
import { beat } from "../runner/heartbeat.ts";
import { type NamedPolicy, settingsOf } from "./named-policy.ts";

const MODULE_SECONDS = 600;

/** A module's path is from `root`. A crash ends the play. */
export async function playNamed(sim: Simulation, named: NamedPolicy, root: string, ticks?: number): Promise<PlayOut> {
  const settings = settingsOf(named);
  const bot = BOT_POLICY_NAMES.find((known) => known === named.name);
  if (bot) {
    const { agentSeed, cohort } = settings;
    const mostDecisions = Math.floor((ticks ?? MAX_REPLAY_TICKS) / botOf(sim.game).decisionTicks);
    const maxDecisions = Math.min(settings.maxDecisions, mostDecisions);
    return playOut(sim, builtInPolicy(bot, settings), { agentSeed, cohort, maxDecisions });
  }
  const policy = await importPolicy(resolve(root, named.name));
  const beating: Policy = (context) => {
    beat("(policy)", context.tick);
    return policy(context);
  };
  return playOutEachTick(sim, beating, ticks ?? MODULE_SECONDS * sim.game.tickRate);
}

/** Anew each time, so that what the module remembers of one run does not reach the next. */
export async function importPolicy(file: string): Promise<Policy> {
  beat();
  const what = `the policy (the built-in ones are ${POLICY_NAMES.join(", ")})`;
  const policy = expectFunction((await importDefault(file, what)) as Policy, "the policy");
  delete require.cache[require.resolve(file)];
  return policy;
}
