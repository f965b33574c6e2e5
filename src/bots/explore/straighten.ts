/**
 * Takes the detours out of a run that met its goal or failed. Cutting a stretch out of a run seldom works, as all that follows starts
 * a little off. So the run is played anew, with the old one as a map: each state on it is known to be so many ticks from
 * the goal, and tries start from whichever new state promises the earliest arrival.
 */

import type { ReplayInputs } from "../../replay/index.ts";
import { type PlaybackFault, releasesOf } from "../../replay/internal.ts";
import { shrink } from "../fuzz/shrink.ts";
import { type Outing, type Sighting, scout } from "./scout.ts";
import type { Search } from "./search.ts";
import { type Given, inputsTo, lastRecorded, type Stop, scripted, wayTo } from "./trail.ts";

/** A try ends after this many looks in a row that gained nothing. */
const PATIENCE = 10;
/** A tick spent weighs this much against a tick still to go. Below 1, a try that only keeps the old pace still gains. */
const COST_OF_A_TICK = 0.5;
/** The old input is tried up to this many looks early or late. */
const JITTER = 2;
/** Each step of `tidy` may play this many times the run, but no more than the search did, and no less than the least. */
const RUNS_TO_SPEND = 300;
const LEAST_TICKS = 50_000;

/** A state of the old run. */
interface Mark {
  readonly tick: number;
  /** Ticks from here to the goal, without the loops. */
  readonly left: number;
  /** The controls that were off rest. */
  readonly held: readonly Given["action"][];
  /** The new run that is here soonest. */
  stop?: Stop;
  tries: number;
}

/**
 * For a run that met its goal: takes out first its detours, and then the actions that it can do without. `limitTo` sets how
 * many more ticks may be played before the search must stop.
 */
export function tidy(search: Search, found: Stop, limitTo: (ticks: number) => void): ReplayInputs {
  const { trail, listener } = search;
  const from = lastRecorded(found);
  const allowance = Math.max(Math.min(RUNS_TO_SPEND * (found.tick - from.tick), trail.ticks), LEAST_TICKS);

  limitTo(allowance);
  const best = straighten(search, found);
  search.dispose();

  limitTo(allowance);
  const { goal, mustStop } = listener;
  const fault: PlaybackFault = { kind: "invariant", name: "", tick: best.tick };
  function isOutOfTime(): boolean {
    trail.ticks++;
    return mustStop();
  }
  const options = { signatureOf: () => "", isOutOfTime, goal, keepUntil: from.tick };
  return shrink(search.game, { inputs: inputsTo(best), fault }, options).inputs;
}

/** Goes on until it finds no shorter run, or must stop. What was recorded stays as it is. With `seeks`, the goal is a fault. */
export function straighten(search: Search, found: Stop, seeks?: Outing["seeks"]): Stop {
  const from = lastRecorded(found);
  // Nothing to take out, and a start whose `setup` throws cannot be gone back to.
  if (from === found) return found;
  let best = found;
  for (let shorter: Stop | undefined = best; shorter; shorter = findShorter(search, from, best, seeks)) best = shorter;
  return best;
}

function findShorter(search: Search, from: Stop, found: Stop, seeks: Outing["seeks"]): Stop | undefined {
  const { trail, listener, moves, rng, lens, ticksPerLook } = search;
  const { given } = wayTo(found, (stop) => stop === from);
  const marks = marksOf(search, from, given, found.tick, seeks);
  const open = [...marks.values()].filter(({ stop }) => stop);

  /** What the old run did from that state on. */
  function asBefore({ tick, held }: Mark, now: number, delay: number): Outing["inputAt"] {
    const script = given
      .filter((old) => old.tick >= tick)
      .map((old) => ({ ...old, tick: now + Math.max(old.tick - tick + delay, 0) }));
    const next = scripted(script);
    return (sim) => (sim.tick === now ? [...releasesOf(sim.controls.held()), ...held, ...next(sim)] : next(sim));
  }

  const costOf = ({ stop, left, tries }: Mark): number =>
    COST_OF_A_TICK * (stop as Stop).tick + left + (tries * ticksPerLook) / 2;
  while (open.length > 0 && !listener.mustStop()) {
    const mark = open.reduce((best, other) => (costOf(other) < costOf(best) ? other : best));
    const stop = mark.stop as Stop;
    const sim = trail.goTo(stop);
    if (!sim) return undefined;
    const style = moves.styleAfter(stop.style, rng.pick([0, 0.8]), lens.isRealTime);
    const reach = mark.tries === 0 || search.isTurnBased ? 0 : JITTER * ticksPerLook;
    const inputAt =
      mark.tries++ % 2 === 0 ? asBefore(mark, stop.tick, rng.int(-reach, reach)) : search.inputIn(style, stop);
    let [inVain, least] = [0, costOf({ ...mark, tries: 0 })];
    function look(sighting: Sighting): boolean {
      const met = marks.get(lens.landmarkOf(sighting.reading, sighting.before));
      if (!met || sighting.tick >= found.tick) return ++inVain < PATIENCE;
      const cost = COST_OF_A_TICK * sighting.tick + met.left;
      [inVain, least] = cost < least ? [0, cost] : [inVain + 1, least];
      if (!met.stop) open.push(met);
      if (sighting.tick < (met.stop?.tick ?? found.tick)) Object.assign(met, { stop: sighting.stop(), tries: 0 });
      return inVain < PATIENCE;
    }
    const arrived = scout(search, sim, stop, { ticksPerLook, style, inputAt, look, seeks });
    if (arrived && arrived.tick < found.tick) return arrived;
  }
  return undefined;
}

/** By landmark. Only the first has a stop. There are none if the input no longer meets the goal. */
function marksOf(
  search: Search,
  from: Stop,
  given: readonly Given[],
  endTick: number,
  seeks: Outing["seeks"],
): Map<number, Mark> {
  const { trail, features, lens, ticksPerLook } = search;
  const marks = new Map<number, Mark>();
  const sim = trail.goTo(from);
  if (!sim) return marks;
  const first = features.read(sim, from.reached);
  const seen = [{ key: lens.landmarkOf(first, first), tick: from.tick, held: sim.controls.held() }];
  function look({ reading, before, tick }: Sighting): boolean {
    return seen.push({ key: lens.landmarkOf(reading, before), tick, held: sim?.controls.held() ?? [] }) > 0;
  }
  if (!scout(search, sim, from, { ticksPerLook, inputAt: scripted(given), look, seeks })) return marks;
  let after = { tick: endTick, left: 0 };
  for (const { key, tick, held } of seen.toReversed()) {
    const [known, left] = [marks.get(key), after.left + after.tick - tick];
    if (!known || left < known.left) marks.set(key, { tick, left, held, tries: 0 });
    after = { tick, left: Math.min(left, known?.left ?? left) };
  }
  Object.assign(marks.get(seen[0].key) as Mark, { stop: from });
  return marks;
}
