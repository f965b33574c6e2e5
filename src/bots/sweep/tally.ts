/** Counts the play-outs of one level, policy and cohort. Each is in exactly one ending, so the sums agree. */

import { cached, grouped } from "../../values/internal.ts";
import type { Played } from "./plan.ts";

export interface Count {
  readonly name: string;
  readonly count: number;
}

export interface SeedsByResult extends Pick<Played, "result" | "cause" | "phase"> {
  readonly seeds: number[];
}

export interface Tally {
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly capped: number;
  readonly crashes: number;
  /** Of all games, capped and crashed ones included. */
  readonly winRate: number;
  readonly interval: Interval;
  readonly meanTurns: number;
  readonly decisions: number;
  /** These three are sorted with the most common first, and then by their first seed. */
  readonly lossesByCause: readonly Count[];
  readonly lossesByPhase: readonly Count[];
  readonly endings: readonly SeedsByResult[];
}

/** `played` is in the order of the seeds, from 1. */
export function tally(played: readonly Played[]): Tally {
  const having = (wanted: Played["result"]): Played[] => played.filter(({ result }) => result === wanted);
  const games = played.length;
  const wins = having("win").length;
  const losses = having("loss");
  return {
    games,
    wins,
    losses: losses.length,
    capped: having("capped").length,
    crashes: having("crash").length,
    winRate: wins / games,
    interval: wilson(wins, games),
    meanTurns: played.reduce((sum, { turns }) => sum + turns, 0) / games,
    decisions: played.reduce((sum, { decisions }) => sum + decisions, 0),
    lossesByCause: countBy(losses, "cause"),
    lossesByPhase: countBy(losses, "phase"),
    endings: endingsOf(played),
  };
}

function countBy(losses: readonly Played[], key: "cause" | "phase"): Count[] {
  const alike = grouped(losses, (loss) => loss[key] ?? "");
  return [...alike].map(([name, { length }]) => ({ name, count: length })).sort((a, b) => b.count - a.count);
}

function endingsOf(played: readonly Played[]): SeedsByResult[] {
  const endings = new Map<string, SeedsByResult>();
  for (const [index, { result, cause, phase }] of played.entries()) {
    const key = JSON.stringify([result, cause, phase]);
    cached(endings, key, () => ({ result, cause, phase, seeds: [] })).seeds.push(index + 1);
  }
  return [...endings.values()].sort((a, b) => b.seeds.length - a.seeds.length);
}

/** For 95% confidence. */
const Z = 1.959963984540054;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export function wilson(wins: number, games: number): Interval {
  const centre = wins + (Z * Z) / 2;
  const reach = Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4);
  const total = games + Z * Z;
  return { low: wins === 0 ? 0 : (centre - reach) / total, high: wins === games ? 1 : (centre + reach) / total };
}
