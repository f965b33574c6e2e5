/** What a sweep plays, as plain data. It is fixed before the first play-out, so no result can change what else is run. */
import type { PolicySettings } from "../policies/built-in.ts";
import type { PlayOut } from "../policies/play-out.ts";

export const MAX_PLAY_OUTS = 1_000_000;

export interface SweepPlan {
  /** `module` is there if a command needs it to find the game. */
  readonly game: { readonly id: string; readonly version: number; readonly module?: string };
  /** A game with no levels has one, `null`. */
  readonly levels: readonly (string | null)[];
  /** Built-in names, and then the paths of modules. */
  readonly policies: readonly string[];
  /** The baseline comes first. */
  readonly cohorts: readonly string[];
  /** The seeds are 1 to this. */
  readonly seeds: number;
  /** These win over a cohort's own values. */
  readonly config: { readonly [name: string]: unknown };
  readonly settings: PolicySettings;
  /** How many ticks `explore` may search in each play-out, if it plays. */
  readonly searchTicks?: number;
  /** A baseline win rate at or below this is flagged. */
  readonly flagAt: number;
  /** A baseline win rate below this fails the sweep. */
  readonly minWinRate: number | null;
}

/** Names one play-out of a plan. */
export interface Entry {
  readonly level: string | null;
  readonly policy: string;
  readonly cohort: string;
  readonly seed: number;
}

export type Played = Omit<PlayOut, "tick">;

export function sizeOf({ levels, policies, cohorts, seeds }: SweepPlan): number {
  return levels.length * policies.length * cohorts.length * seeds;
}

/** Positions count through the seeds first, then the cohorts, the policies and the levels. */
export function entryAt({ levels, policies, cohorts, seeds }: SweepPlan, position: number): Entry {
  const row = Math.floor(position / seeds);
  return {
    level: levels[Math.floor(row / (cohorts.length * policies.length))],
    policy: policies[Math.floor(row / cohorts.length) % policies.length],
    cohort: cohorts[row % cohorts.length],
    seed: (position % seeds) + 1,
  };
}

export function positionsOf(plan: SweepPlan): number[] {
  return Array.from({ length: sizeOf(plan) }, (_, position) => position);
}
