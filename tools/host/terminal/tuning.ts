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

/** The least and the most, for a flag and for a fixture's `policy` alike. All but `risk` are whole numbers. */
export const TUNING_LIMITS: Record<keyof Tuning, readonly [number, number]> = {
  samples: [1, 10_000],
  depth: [1, 8],
  risk: [-1, 1],
  patience: [1, Number.MAX_SAFE_INTEGER],
  budget: [1, Number.MAX_SAFE_INTEGER],
  agentSeed: [0, Number.MAX_SAFE_INTEGER],
  maxDecisions: [1, Number.MAX_SAFE_INTEGER],
};

/** Such as `--agent-seed 3`, for each number that is not the default. */
export function tuningWords(tuning: Tuning): string[] {
  return (Object.keys(DEFAULT_TUNING) as (keyof Tuning)[])
    .filter((name) => tuning[name] !== DEFAULT_TUNING[name])
    .flatMap((name) => [`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, String(tuning[name])]);
}
