/**
 * The search's breadth: for each situation and place, the state that got there in the fewest ticks. It offers the states
 * that runs seldom come through, as those are at the edge of what is known.
 */
import type { Rng } from "../../core/index.ts";
import { MANY_VALUES } from "./feature.ts";
import type { Reading } from "./features.ts";
import type { Lens } from "./lens.ts";
import type { Sighting } from "./scout.ts";
import type { Stop } from "./trail.ts";

const MAX_BYTES = 128 * 1024 * 1024;
/** What a state takes beside its reading: its entry, and its share of the inputs and the states on the way to it. */
const BYTES_PER_STATE = 3000;
/** A way to a state that saves this share of the ticks makes it worth trying from again. */
const MUCH_SOONER = 0.1;
/** How much more worn a state is after a try from it than after a run that came through. */
const WEAR_OF_A_TRY = 4;
const APPEAL_OF_FOOTING = 10;
/** A situation gives way to all the others after this many tries in vain for each of its states. */
const SPENT = 10;
const MAX_COMPARED = 128;

export interface Entry {
  stop: Stop;
  reading: Reading;
  before: Reading;
  /** Rises with each run that comes through, and more with each try from it. */
  wear: number;
  /** Tries from it since it was last reached sooner. */
  tries: number;
  readonly situation: Situation;
  readonly place: Place;
}

interface Situation {
  readonly byPlace: Map<Place, Entry>;
  readonly entries: Entry[];
  /** Whether some feature first had its value here. Any other situation only mixes what was known. */
  readonly isFirst: boolean;
  readonly score: number;
  /** Tries since one found a new state. */
  stale: number;
}

/** One place of a level, in all situations. */
interface Place {
  /** In the situation with the highest score. */
  best?: Entry;
  readonly appeal: number;
  wear: number;
}

/** `first` is a value or a place that was never seen, `new` any other state that was not known, and `sooner` a much quicker way. */
export type Novelty = "first" | "new" | "sooner" | undefined;

export class Archive {
  readonly entries: Entry[] = [];
  readonly #lens: Lens;
  readonly #situations = new Indexed<Situation>();
  readonly #places = new Indexed<Place>();
  readonly #firsts: Situation[] = [];
  /** The situations that each had the highest score when they were met. */
  readonly #leaders: Situation[] = [];
  /** For each feature of the situation. */
  readonly #values: readonly Set<number>[];
  #bytes = 0;
  #lastPlace: Place | undefined;

  constructor(lens: Lens) {
    this.#lens = lens;
    this.#values = lens.situation.map(() => new Set());
  }

  offer(sighting: Sighting): Novelty {
    const { reading, before, tick, world } = sighting;
    const lens = this.#lens;
    const { length } = this.#firsts;
    const footing = lens.footingOf(reading, before);
    const situation = this.#situations.at(lens.situationOf(reading, 256 * world + sighting.stage), () =>
      this.#open(sighting),
    );
    const place = this.#places.at(lens.placeOf(reading, 8 * world + footing), () => ({
      wear: 0,
      appeal: footing ? APPEAL_OF_FOOTING : 1,
    }));
    const old = situation.byPlace.get(place);
    if (place !== this.#lastPlace) place.wear++;
    if (old && place !== this.#lastPlace) old.wear++;
    this.#lastPlace = place;
    if (old) {
      const saved = old.stop.tick - tick;
      if (saved > 0) Object.assign(old, { stop: sighting.stop(), reading, before, tries: 0 });
      if (saved <= MUCH_SOONER * (tick - old.stop.start.checked.firstTick)) return undefined;
      old.wear /= 4;
      return "sooner";
    }
    const entry = { stop: sighting.stop(), reading, before, wear: 0, tries: 0, situation, place };
    const isFirst = this.#firsts.length > length || !place.best;
    if (!place.best || situation.score > place.best.situation.score) place.best = entry;
    situation.byPlace.set(place, entry);
    situation.entries.push(entry);
    this.entries.push(entry);
    this.#bytes += BYTES_PER_STATE + reading.byteLength;
    return isFirst ? "first" : "new";
  }

  /** Call `tried` afterwards. */
  choose(rng: Rng): Entry {
    const roll = rng.next();
    // Early states that were lately reached sooner pass the gain on, which a game with a time limit needs.
    if (rng.chance(0.2)) return leastOf(this.entries, rng, lateness);
    if (roll < 0.15 && this.#lens.place.length > 0)
      return leastOf(this.#places.all, rng, ({ wear, appeal }) => wear / appeal).best as Entry;
    const among = roll < 0.6 ? this.#leaders.slice(roll < 0.35 ? -1 : -3) : roll < 0.85 ? this.#firsts : undefined;
    let situation = among && leastOf(among, rng, staleness);
    if (!situation || situation.stale > SPENT * (situation.entries.length + 5))
      situation = leastOf(this.#situations.all, rng, staleness);
    return leastOf(situation.entries, rng, ({ wear, place }) => wear / place.appeal);
  }

  tried(entry: Entry, novelty: Novelty): void {
    entry.tries++;
    entry.wear += WEAR_OF_A_TRY;
    entry.place.wear += WEAR_OF_A_TRY;
    entry.situation.stale = novelty === "first" || novelty === "new" ? 0 : entry.situation.stale + 1;
  }

  /** Itself, unless it is full or `lens` sorts states in another way. Of a full one, the less worn half is kept. */
  through(lens: Lens, lasting: readonly Sighting[]): Archive {
    const isFull = this.#bytes > MAX_BYTES;
    if (!isFull && lens.signature === this.#lens.signature) return this;
    const costOf = ({ situation, wear }: Entry): number => wear + (situation.isFirst ? 0 : 4 * WEAR_OF_A_TRY);
    const { entries } = this;
    const dropped = new Set(isFull ? entries.toSorted((a, b) => costOf(a) - costOf(b)).slice(entries.length / 2) : []);
    const next = new Archive(lens);
    for (const entry of entries) {
      if (dropped.has(entry)) continue;
      const { stop, reading, before, wear } = entry;
      const { length } = next.entries;
      next.offer(sightingOf(stop, reading, before));
      if (next.entries.length === length) continue;
      next.entries[length].wear = wear;
      next.entries[length].place.wear += wear;
    }
    for (const sighting of isFull ? [] : lasting) next.offer(sighting);
    return next;
  }

  #open({ reading, stage }: Sighting): Situation {
    const score = this.#lens.scoreOf(reading, stage, true);
    const isLeader = score > (this.#leaders.at(-1)?.score ?? Number.NEGATIVE_INFINITY);
    let isFirst = isLeader;
    for (const [at, { index }] of this.#lens.situation.entries()) {
      // Where there is no end of values, a new one is no news.
      const { size } = this.#values[at];
      if (size < MANY_VALUES && this.#values[at].add(reading[index] ?? 0).size > size) isFirst = true;
    }
    const situation = { byPlace: new Map(), entries: [], isFirst, score, stale: 0 };
    if (isFirst) this.#firsts.push(situation);
    if (isLeader) this.#leaders.push(situation);
    return situation;
  }
}

export function sightingOf(stop: Stop, reading: Reading, before = reading): Sighting {
  const { tick, stage, start } = stop;
  return { reading, before, tick, world: start.world, stage, stop: () => stop };
}

/** Items by key, and as a list. */
class Indexed<T> {
  readonly all: T[] = [];
  readonly #byKey = new Map<number, T>();

  at(key: number, make: () => T): T {
    let item = this.#byKey.get(key);
    if (item) return item;
    item = make();
    this.#byKey.set(key, item);
    this.all.push(item);
    return item;
  }
}

const staleness = ({ stale }: Situation): number => stale;
const lateness = ({ tries, stop }: Entry): number =>
  (1 + tries) * (1 + tries) * (stop.tick - stop.start.checked.firstTick + 60);

/** Each cost is first multiplied by a random number, so that none is starved. Of a long list, the newest and some others compete. */
function leastOf<T>(items: readonly T[], rng: Rng, costOf: (item: T) => number): T {
  let [least, lowest] = [items[0], Number.POSITIVE_INFINITY];
  for (let back = 1; back <= Math.min(items.length, MAX_COMPARED); back++) {
    const isDrawn = items.length > MAX_COMPARED && back > MAX_COMPARED / 4;
    const item = items[isDrawn ? Math.floor(rng.next() * items.length) : items.length - back];
    const cost = 2 + costOf(item);
    if (cost * 0.1 > lowest) continue;
    const drawn = cost * (0.1 + rng.next());
    if (drawn < lowest) [least, lowest] = [item, drawn];
  }
  return least;
}
