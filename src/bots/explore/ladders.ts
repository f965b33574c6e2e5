/**
 * The search's depth, for games that are long rather than wide. A ladder holds states of rising score, and tries start near
 * its top. The longer the top resists, the further down they start. Each degree of safety has its own ladder, so a run that
 * is ahead but nearly dead does not displace a healthy one.
 */
import type { Rng } from "../../core/index.ts";
import type { Reading } from "./features.ts";
import type { Lens } from "./lens.ts";
import type { Sighting } from "./scout.ts";
import type { Stop } from "./trail.ts";

const DEGREES = 6;
const MAX_RUNGS = 512;
/** After this many tries in vain, the top is taken for a dead end. */
const MAX_FAILURES = 60;

interface Rung {
  readonly stop: Stop;
  readonly reading: Reading;
  readonly score: number;
}

export interface Ladder {
  rungs: Rung[];
  /** Tries since the top last rose. */
  failures: number;
  /** How many rungs go at the next dead end. It doubles until the ladder has passed the score at which it stuck. */
  retreat: number;
  stuckAt: Rung | undefined;
}

export class Ladders {
  #lens: Lens;
  readonly #ladders: readonly Ladder[] = Array.from({ length: DEGREES }, () => ({
    rungs: [],
    failures: 0,
    retreat: 4,
    stuckAt: undefined,
  }));

  constructor(lens: Lens) {
    this.#lens = lens;
  }

  get furthest(): Stop | undefined {
    const tops = this.#ladders.flatMap(({ rungs, stuckAt }) => [...rungs.slice(-1), ...(stuckAt ? [stuckAt] : [])]);
    return tops.sort((a, b) => b.score - a.score).at(0)?.stop;
  }

  /** Returns whether it is a new top. */
  offer({ reading, stop, stage }: Sighting): boolean {
    const ladder = this.#ladderOf(reading);
    const score = this.#lens.scoreOf(reading, stage);
    if (score <= (ladder.rungs.at(-1)?.score ?? Number.NEGATIVE_INFINITY)) return false;
    ladder.rungs.push({ stop: stop(), reading, score });
    ladder.failures = 0;
    if (ladder.stuckAt && score > ladder.stuckAt.score) Object.assign(ladder, { retreat: 4, stuckAt: undefined });
    if (ladder.rungs.length > MAX_RUNGS)
      ladder.rungs = ladder.rungs.filter((_, index) => index > MAX_RUNGS / 2 || index % 2 === 0);
    return true;
  }

  /** `behind` is how many ticks the state is short of its ladder's top. */
  choose(rng: Rng): { stop: Stop; behind: number } {
    const used = this.#ladders.filter(({ rungs }) => rungs.length > 0);
    let degree = used.length - 1;
    while (degree > 0 && rng.chance(used[degree].stuckAt ? 0.6 : 0.35)) degree--;
    const ladder = used[degree];
    if (++ladder.failures > MAX_FAILURES) {
      ladder.stuckAt ??= ladder.rungs.at(-1);
      ladder.rungs.length = Math.max(1, ladder.rungs.length - ladder.retreat);
      Object.assign(ladder, { failures: 1, retreat: Math.min(2 * ladder.retreat, MAX_RUNGS) });
    }
    const { rungs, failures } = ladder;
    const down = Math.min(Math.floor(rng.next() * (1 + failures / 2)), rungs.length - 1);
    const { stop } = rungs[rungs.length - 1 - down];
    return { stop, behind: Math.max(rungs[rungs.length - 1].stop.tick - stop.tick, 0) };
  }

  /** Scores its states again, and hangs each on the ladder that it now belongs to. */
  refocus(lens: Lens): void {
    this.#lens = lens;
    const rescored = (rung: Rung): Rung => ({
      ...rung,
      score: this.#lens.scoreOf(rung.reading, rung.stop.stage),
    });
    const rungs = this.#ladders.flatMap((ladder) => ladder.rungs.splice(0).map(rescored));
    for (const rung of rungs.sort((a, b) => a.score - b.score || a.stop.tick - b.stop.tick)) {
      const ladder = this.#ladderOf(rung.reading);
      if (rung.score > (ladder.rungs.at(-1)?.score ?? Number.NEGATIVE_INFINITY)) ladder.rungs.push(rung);
    }
    for (const ladder of this.#ladders) ladder.stuckAt &&= rescored(ladder.stuckAt);
  }

  #ladderOf(reading: Reading): Ladder {
    return this.#ladders[Math.min(Math.floor(this.#lens.safetyOf(reading) * DEGREES), DEGREES - 1)];
  }
}
