/** The built-in policies by name, from settings that are plain data, so that any process can make the same one. */
import type { Weights } from "../../core/index.ts";
import { clairvoyant, type Planner } from "./clairvoyant.ts";
import { honest } from "./honest.ts";
import { type BotPolicy, random } from "./turn.ts";

/** Those that choose among a `bot`'s legal actions. */
export const BOT_POLICY_NAMES = ["random", "honest", "clairvoyant"] as const;
export const POLICY_NAMES = [...BOT_POLICY_NAMES, "explore"] as const;

export type BotPolicyName = (typeof BOT_POLICY_NAMES)[number];

/** Named as the command line's flags are. */
export interface PolicySettings {
  readonly samples: number;
  readonly depth: number;
  readonly weight?: Weights;
  readonly risk: number;
  readonly patience: number;
  readonly budget: number;
  readonly agentSeed: number;
  readonly maxDecisions: number;
}

export function builtInPolicy(
  name: BotPolicyName,
  { samples, depth, weight, risk, patience, budget }: PolicySettings,
): BotPolicy | Planner {
  if (name === "random") return random();
  return name === "honest" ? honest({ samples, depth, weights: weight, risk, patience }) : clairvoyant({ budget });
}
