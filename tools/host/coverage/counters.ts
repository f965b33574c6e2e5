/** In a game's process: loads a plan's modules in place of the files, and reads their counters. */
import { packageOf, replaceSources } from "../project/sources.ts";
import { COUNTERS, type Counts, type Plan, type Point } from "./plan.ts";

type Tables = Record<Point["counter"][0], Record<number, number | number[]>>;

/** Make one before the game loads, in a process that has not loaded it. */
export class Counters {
  /** The project's own files that were loaded and are not in the plan, such as by a computed path. */
  readonly unplanned: string[] = [];
  readonly #plan: Plan;
  /** Each module adds its own as it starts to run. */
  readonly #tables: Record<string, Tables> = {};

  constructor(plan: Plan) {
    this.#plan = plan;
    Object.assign(globalThis, { [COUNTERS]: this.#tables });
    replaceSources((path) => {
      if (!plan[path] && !packageOf(path)) this.unplanned.push(path);
      return plan[path]?.code;
    });
  }

  counts(): Counts {
    const countsOf = (path: string): number[] => this.#plan[path].points.map((point) => this.#countOf(path, point));
    return Object.fromEntries(Object.keys(this.#tables).map((path) => [path, countsOf(path)]));
  }

  #countOf(path: string, { counter: [table, id, way] }: Point): number {
    const counted = this.#tables[path]?.[table][id] ?? 0;
    return typeof counted === "number" ? counted : counted[way as number];
  }
}
