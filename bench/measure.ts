/** Times contenders in turns and takes medians, so that load from other processes falls on all of them alike. */

export interface Contender {
  run(): unknown;
  /** Runs before each `run`, off the clock. */
  prepare?(): unknown;
}

const WARM_UP_ROUNDS = 5;
const MEASURED_ROUNDS = 15;
const TURN_NS = 5e6;
const RUNS_UNTIL_HOT = 1500;

/** The median microseconds per `run` of each contender. */
export function race<Name extends string>(contenders: Record<Name, Contender>): Record<Name, number> {
  const lanes = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    turns: [] as number[],
  }));
  for (let round = 0; round < WARM_UP_ROUNDS + MEASURED_ROUNDS; round++) {
    for (const { contender, turns } of lanes) turns.push(takeTurn(contender));
  }
  const medians = lanes.map(({ name, turns }) => [name, median(turns.slice(WARM_UP_ROUNDS))]);
  return Object.fromEntries(medians);
}

/** As `race`, once the engine has optimised work that is so slow that the usual rounds run it only a few dozen times. */
export function raceWhenHot<Name extends string>(contenders: Record<Name, Contender>): Record<Name, number> {
  for (const contender of Object.values<Contender>(contenders)) {
    for (let count = 0; count < RUNS_UNTIL_HOT; count++) {
      contender.prepare?.();
      contender.run();
    }
  }
  return race(contenders);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function takeTurn(contender: Contender): number {
  const runsUs: number[] = [];
  const endNs = Bun.nanoseconds() + TURN_NS;
  do {
    contender.prepare?.();
    const startNs = Bun.nanoseconds();
    contender.run();
    runsUs.push((Bun.nanoseconds() - startNs) / 1000);
  } while (Bun.nanoseconds() < endNs);
  return median(runsUs);
}
