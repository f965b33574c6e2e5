/** A sweep's findings. They follow from the plan and the play-outs alone, and only the baseline's rate is judged. */
import { BASELINE } from "../../core/internal.ts";
import { type Entry, entryAt, type Played, type SweepPlan } from "./plan.ts";
import { type Tally, tally } from "./tally.ts";

/** The first of these that played is judged: the nearest to a real player. A module comes after the first. */
const JUDGES = ["honest", "clairvoyant", "explore", "random"];

export type Row = Omit<Entry, "seed"> & Tally;

export interface Flag extends Pick<Row, "level" | "games" | "wins" | "losses" | "capped" | "crashes" | "winRate"> {
  /** The most common of each among the losses, if there were any. */
  readonly cause: string | null;
  readonly phase: string | null;
  /** A play-out to look at. */
  readonly seed: number;
}

export interface Rung {
  readonly level: string | null;
  /** 1 for the easiest. Levels that were won equally often share one. */
  readonly rank: number;
  /** In the order of the plan's policies. */
  readonly rates: readonly Pick<Row, "policy" | "winRate" | "capped">[];
  /** Clairvoyant less honest, if both played. */
  readonly gap: number | null;
}

/** The play-outs of one level that crashed in one way. The entry is the first of them. */
export interface CrashKind extends Entry, Pick<Played, "cause" | "phase"> {
  readonly count: number;
}

export interface SweepReport {
  /** No play-out crashed, under any policy or cohort, and no level is below the minimum. */
  readonly ok: boolean;
  readonly plan: SweepPlan;
  readonly judgedBy: string;
  readonly results: readonly Row[];
  readonly flags: readonly Flag[];
  readonly belowMinimum: readonly Pick<Row, "level" | "winRate">[];
  /** From the easiest level to the hardest. */
  readonly ladder: readonly Rung[];
  readonly crashes: readonly CrashKind[];
}

/** `played` has every position of the plan, in order. */
export function reportOf(plan: SweepPlan, played: readonly Played[]): SweepReport {
  const results: Row[] = [];
  for (let position = 0; position < played.length; position += plan.seeds) {
    const { level, policy, cohort } = entryAt(plan, position);
    results.push({ level, policy, cohort, ...tally(played.slice(position, position + plan.seeds)) });
  }
  const modules = plan.policies.filter((policy) => !JUDGES.includes(policy));
  const judgedBy = JUDGES.toSpliced(1, 0, ...modules).find((policy) => plan.policies.includes(policy)) as string;
  const baseline = results.filter(({ cohort }) => cohort === BASELINE);
  const judged = baseline.filter(({ policy }) => policy === judgedBy);
  const belowMinimum = judged
    .filter(({ winRate }) => winRate < (plan.minWinRate ?? 0))
    .map(({ level, winRate }) => ({ level, winRate }));
  const ranked = [...judged].sort((a, b) => b.wins - a.wins);
  const crashes = crashesOf(results);
  return {
    ok: crashes.length === 0 && belowMinimum.length === 0,
    plan,
    judgedBy,
    results,
    flags: judged.filter(({ winRate }) => winRate <= plan.flagAt).map(flagOf),
    belowMinimum,
    ladder: ranked.map((row) => rungOf(row.level, 1 + ranked.findIndex(({ wins }) => wins === row.wins), baseline)),
    crashes,
  };
}

function flagOf(row: Row): Flag {
  const { level, games, wins, losses, capped, crashes, winRate, endings } = row;
  const cause = row.lossesByCause[0]?.name ?? null;
  const phase = row.lossesByPhase[0]?.name ?? null;
  const example = endings.find((ending) => ending.result === "loss" && ending.cause === cause) ?? endings[0];
  return { level, games, wins, losses, capped, crashes, winRate, cause, phase, seed: example.seeds[0] };
}

function rungOf(level: string | null, rank: number, baseline: readonly Row[]): Rung {
  const rows = baseline.filter((row) => row.level === level);
  const [honest, clairvoyant] = ["honest", "clairvoyant"].map((name) => rows.find(({ policy }) => policy === name));
  return {
    level,
    rank,
    rates: rows.map(({ policy, winRate, capped }) => ({ policy, winRate, capped })),
    gap: honest && clairvoyant ? (clairvoyant.wins - honest.wins) / honest.games : null,
  };
}

function crashesOf(rows: readonly Row[]): CrashKind[] {
  const kinds = new Map<string, CrashKind>();
  for (const { level, policy, cohort, endings } of rows) {
    for (const { result, cause, phase, seeds } of endings) {
      if (result !== "crash") continue;
      const key = crashKey(level, { cause, phase });
      const kind = kinds.get(key) ?? { level, policy, cohort, seed: seeds[0], cause, phase, count: 0 };
      kinds.set(key, { ...kind, count: kind.count + seeds.length });
    }
  }
  return [...kinds.values()];
}

/** Messages that differ only in their numbers, such as an entity's, are one crash. */
export function crashKey(level: string | null, { cause = "", phase }: Pick<Played, "cause" | "phase">): string {
  return JSON.stringify([level, phase, cause.replace(/\d+/g, "0")]);
}
