/** The numbers that tune the built-in policies: their defaults, and how a suggested command gives others. */
import { DEFAULT_MAX_DECISIONS } from "../../../src/bots/internal.ts";

export const DEFAULT_TUNING = {
  samples: 5,
  depth: 1,
  risk: 0,
  patience: 20,
  budget: 50_000,
  agentSeed: 0,
  maxDecisions: DEFAULT_MAX_DECISIONS,
};

type Tuning = typeof DEFAULT_TUNING;

/** Such as `--agent-seed 3`, for each number that is not the default. */
export function tuningWords(tuning: Tuning): string[] {
  return (Object.keys(DEFAULT_TUNING) as (keyof Tuning)[])
    .filter((name) => tuning[name] !== DEFAULT_TUNING[name])
    .flatMap((name) => [`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, String(tuning[name])]);
}
