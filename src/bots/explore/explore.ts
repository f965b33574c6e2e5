/** Looks for a run that meets a goal, with no knowledge of the game but its declarations. */
import stringify from "fast-json-stable-stringify";
import type { Game, Outcome, Point } from "../../core/index.ts";
import { disposingAfter, expectGame, MAX_SEED } from "../../core/internal.ts";
import type { ReplayInputs } from "../../replay/index.ts";
import { checkInputs, type Goal, migrateReplay, type PlaybackFault, type Reached } from "../../replay/internal.ts";
import { cached, expectInteger, expectObject, unwrap } from "../../values/internal.ts";
import type { FailingRun } from "../fuzz/failing-run.ts";
import { generatedInputs } from "../fuzz/random-input.ts";
import type { Reading } from "./features.ts";
import { Search } from "./search.ts";
import { straighten, tidy } from "./straighten.ts";
import { inputsTo, lastRecorded, type Stop } from "./trail.ts";

const DEFAULT_TICKS = 2_000_000;
const MAX_FAILURES = 64;
/** To take the detours out of a failure, it may play this many times the run. */
const RUNS_FOR_A_FAILURE = 20;
const MAX_OUTCOMES = 64;

/** A new run, or a recorded one. The search may leave a recorded one anywhere from the tick `from` on. */
export type ExploreStart =
  | { readonly seed: number; readonly level?: string | null; readonly config?: unknown }
  | { readonly replay: ReplayInputs; readonly from?: number };

export interface ExploreOptions {
  readonly starts: readonly ExploreStart[];
  /** Default: a win. Of a list, all must hold at once, and each that does counts as progress. */
  readonly goal?: Goal | readonly Goal[];
  /** The budget: how many ticks it may play in all. Default 2,000,000. */
  readonly ticks?: number;
  /** Ends the search sooner. It is asked many times a second, with the ticks played. */
  readonly mustStop?: (ticks: number, hasFound: boolean) => boolean;
  /** Whether to take the dithering out of the run that it finds, which may take twice as long again. Default true. */
  readonly tidy?: boolean;
  /** Of the search's own choices. Default 0. */
  readonly seed?: number;
  /** Faults with the same signature are one failure. Default: those of one kind in one system. */
  readonly signatureOf?: (fault: PlaybackFault) => string;
  /** Is told before each try how many have been made. */
  readonly onTry?: (tries: number) => void;
}

export interface Visit extends Point {
  readonly level: string | null;
}

export interface Exploration {
  /** The run that met the goal, up to that tick. */
  readonly found?: ReplayInputs;
  /** The run that seemed to be furthest, and what it had reached. */
  readonly furthest?: Reached & { readonly tick: number };
  /** What any run reached. An event has the most that one run had. */
  readonly reached: Omit<Reached, "outcome"> & { readonly outcomes: readonly Outcome[] };
  /** The shortest run of each distinct crash, NaN or broken invariant. */
  readonly failures: readonly (FailingRun & { readonly place?: Visit })[];
  /** How many the search played. */
  readonly ticks: number;
  /** How many states it held at the end. */
  readonly states: number;
  /** Where it has been, if input moves something about. A square counts the situations that were met in it. */
  readonly map?: {
    readonly axes: readonly string[];
    readonly squareSize: Point;
    readonly squares: readonly (Visit & { readonly states: number })[];
  };
}

export const WIN: Goal = ({ outcome }) => outcome?.result === "win";
const KEYS = ["starts", "goal", "ticks", "mustStop", "tidy", "seed", "signatureOf", "onTry"];

export function explore(game: Game, options: ExploreOptions): Exploration {
  expectGame(game);
  expectObject(options, "the options of explore", KEYS);
  const { goal = WIN, signatureOf = ({ kind, system }) => `${kind} ${system}` } = options;
  const goals = [goal].flat();
  const budget = expectInteger(options.ticks ?? DEFAULT_TICKS, "ticks", 0);
  const reached = {
    levels: new Set<string>(),
    events: new Map<string, number>(),
    outcomes: new Map<string, Outcome>(),
  };
  const failures = new Map<string, { fault: PlaybackFault; stop: Stop; before?: Reading }>();
  const straightened = new Set<string>();

  let limit = budget;
  const mustStop = (): boolean =>
    search.trail.ticks >= limit || (options.mustStop?.(search.trail.ticks, search.found !== undefined) ?? false);
  const search: Search = new Search(game, expectInteger(options.seed ?? 0, "the seed", 0, MAX_SEED), {
    goals,
    goal: (soFar, sim) => goals.every((goal) => goal(soFar, sim)),
    mustStop,
    reached({ levels, events, outcome }) {
      for (const level of levels) reached.levels.add(level);
      for (const [type, count] of events) reached.events.set(type, Math.max(count, reached.events.get(type) ?? 0));
      if (outcome && reached.outcomes.size < MAX_OUTCOMES)
        reached.outcomes.set(stringify([outcome.result, outcome.cause]), outcome);
    },
    failed(fault, stop, before) {
      const signature = signatureOf(fault);
      const known = failures.get(signature);
      if (known ? fault.tick < known.fault.tick : failures.size < MAX_FAILURES)
        failures.set(signature, { fault, stop: stop(), before });
    },
  });

  let [found, ticks]: [ReplayInputs | undefined, number] = [undefined, 0];
  disposingAfter(search, () => {
    const worlds = new Map<string, number>();
    for (const start of options.starts) {
      if (search.found) break;
      const inputs =
        "replay" in start
          ? migrateReplay(game, start.replay)
          : generatedInputs(game, { ...start, level: start.level ?? [...game.levels.keys()].at(0), ticks: 0 }, []);
      const name = stringify([inputs.seed, inputs.config, inputs.start?.tick]);
      const world = cached(worlds, name, () => worlds.size);
      const checked = unwrap(checkInputs(game, inputs));
      search.follow({ inputs, checked, world, keepFrom: ("from" in start && start.from) || 0 });
    }
    while (!search.found && search.archive.entries.length > 0 && !mustStop()) {
      options.onTry?.(search.tries);
      search.tryOnce();
      // A shorter way to the same failure takes the place of the first, which gives shrinking a better start.
      for (const [signature, { stop }] of failures) {
        if (straightened.has(signature) || search.found) continue;
        straightened.add(signature);
        limit = Math.min(budget, search.trail.ticks + RUNS_FOR_A_FAILURE * (stop.tick - lastRecorded(stop).tick));
        straighten(search, stop, (fault) => signatureOf(fault) === signature);
        limit = budget;
      }
    }
    ticks = search.trail.ticks;
    const limitTo = (more: number): void => {
      limit = search.trail.ticks + more;
    };
    found = search.found && (options.tidy === false ? inputsTo(search.found) : tidy(search, search.found, limitTo));
  });

  const { lens, ladders, archive } = search;
  const { furthest } = ladders;
  return {
    found,
    furthest: furthest && { ...furthest.reached, tick: furthest.tick },
    reached: { levels: [...reached.levels], events: reached.events, outcomes: [...reached.outcomes.values()] },
    failures: [...failures.values()].map(({ fault, stop, before }) => {
      const point = before && lens.pointOf(before);
      return { fault, inputs: inputsTo(stop), place: point && { ...point, level: stop.level } };
    }),
    ticks,
    states: archive.entries.length,
    map: mapOf(search),
  };
}

function mapOf({ lens, archive }: Search): Exploration["map"] {
  if (lens.place.length === 0 || lens.place.some(({ isSum }) => isSum)) return undefined;
  const [width, height = 1] = lens.sizes;
  const squares = new Map<string, Visit & { states: number }>();
  for (const { stop, reading } of archive.entries) {
    const point = lens.pointOf(reading) as Point;
    const square = {
      level: stop.level,
      x: Math.floor(point.x / width) * width,
      y: Math.floor(point.y / height) * height,
    };
    const key = JSON.stringify(square);
    squares.set(key, { ...square, states: (squares.get(key)?.states ?? 0) + 1 });
  }
  const axes = lens.place.slice(0, 2).map(({ path }) => path);
  return { axes, squareSize: { x: width, y: height }, squares: [...squares.values()] };
}
