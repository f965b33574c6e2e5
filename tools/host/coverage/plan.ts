/** What can be reached in the simulation code, and how often it was. It is all plain data, which passes between processes. */

/** A function, one way through a branch, or a statement. */
export interface Point {
  readonly kind: "function" | "branch" | "statement";
  /** Both from 1. */
  readonly line: number;
  readonly column: number;
  /** The code that runs only if it is reached, as numbers that rise through the file. */
  readonly span: readonly [from: number, to: number];
  /** Where istanbul counts it. */
  readonly counter: readonly [table: "f" | "b" | "s", id: number, way?: number];
  /** What it means that it was never reached. */
  readonly words: string;
  /** Of a function. */
  readonly name?: string;
  /** Whether a miss just before it explains a miss of its own. */
  readonly isSequel?: boolean;
}

export interface Module {
  /** The file with counters in it. Each line has its number, and each function its name. */
  readonly code: string;
  /** In the file's order, with each before those inside it. */
  readonly points: readonly Point[];
}

/** By absolute path. */
export type Plan = Readonly<Record<string, Module>>;

/** For each module that was loaded, a number for each of its points. */
export type Counts = Record<string, number[]>;

export const COUNTERS = "ticktape$coverage";

export function addCounts(total: Counts, more: Counts): void {
  for (const [path, counts] of Object.entries(more))
    total[path] = counts.map((count, index) => count + (total[path]?.[index] ?? 0));
}

/** How often each line on which a statement starts was reached. */
export function lineCounts({ points }: Module, counts: readonly number[] = []): Map<number, number> {
  const lines = new Map<number, number>();
  for (const [index, { kind, line }] of points.entries())
    if (kind === "statement") lines.set(line, Math.max(lines.get(line) ?? 0, counts[index] ?? 0));
  return lines;
}

/** The points that were never reached, without those that another of them explains. */
export function missedPoints({ points }: Module, counts: readonly number[]): Point[] {
  let missedUntil = -1;
  return points.filter(({ span: [, to], isSequel }, index) => {
    if (counts[index] > 0 || to <= missedUntil) return false;
    missedUntil = to;
    return !(isSequel && counts[index - 1] === 0);
  });
}
