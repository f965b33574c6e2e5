/**
 * What the search takes a game's features to mean, from what they have done so far:
 * - the *place* is what input moves at once, such as the player's position;
 * - the *situation* is what changes seldom, and not by itself: keys, doors, the level. In a game on a board, it is the board;
 * - the *score* is how far all that cannot be undone has gone;
 * - the *safety* is how far a run is from the values that came just before losses.
 */
import type { Point } from "../../core/index.ts";
import { type Feature, MANY_VALUES } from "./feature.ts";
import type { Features, Reading } from "./features.ts";

/** A feature that changes in more of the looks, or of the spells without input, is in motion. */
const RESTLESS = 0.15;
/** A count with more values than this is no part of a situation, or there would be no end of situations. */
const MAX_STAGES = 12;
/** Whole numbers that span no more than this, in small steps, are squares of a board. */
const MAX_BOARD = 128;
/** A place is this many typical steps wide. */
const STEPS_TO_A_PLACE = 1.6;
/** What the game says about progress outweighs all that was guessed. */
const HINT_WEIGHT = 20;
/** A new level or a part of the goal outweighs any score. A level sets many counts back. */
const STAGE_SCORE = 1000;
const AXIS_NAMES = /^(x|y|z|col(umn)?|row)$|[a-z_][XYZ]$/;

export class Lens {
  readonly place: readonly Feature[];
  /** The size of a place along each of those. */
  readonly sizes: readonly number[];
  readonly situation: readonly Feature[];
  /** Whether anything moves without input, apart from clocks. */
  readonly isRealTime: boolean;
  /** Two lenses with the same signature sort states in the same way. */
  readonly signature: string;
  readonly #sliding: readonly Feature[];
  readonly #gates: readonly Feature[];
  readonly #scored: readonly (readonly [Feature, weightPerUnit: number])[];
  readonly #dangers: readonly (readonly [Feature, deadlyEnd: number])[];
  readonly #features: Features;

  /** The sizes of `before` are kept while they are about right. */
  constructor(features: Features, before?: Lens) {
    const { level, progress, safety, losses } = features;
    const moving = features.all.filter((feature) => feature.max - feature.min > 1e-9 && feature !== safety);
    this.isRealTime = moving.some((feature) => feature.idleRate > 0.03 && feature.direction === 0);
    // To have lasted is progress only where a run can be lost by standing still.
    const varied = moving.filter((feature) => feature !== features.tick || (losses > 0 && this.isRealTime));
    this.#features = features;
    this.place = placeAmong(varied);
    this.#sliding = this.place.filter(({ idleRate }) => idleRate > RESTLESS);
    const isBoard = this.place.every(({ isWhole, min, max, step }) => isWhole && max - min <= MAX_BOARD && step < 3);
    this.sizes = this.place.map((feature) => {
      const [size, old] = [feature.step * STEPS_TO_A_PLACE, before?.sizes[before.place.indexOf(feature)] ?? 0];
      return isBoard ? 1 : size < 1.5 * old && old < 1.5 * size ? old : size;
    });
    const rest = varied.filter((feature) => !this.place.includes(feature));
    this.situation = [...new Set([level, ...rest.filter((feature) => isOfSituation(feature, isBoard))])];
    this.#gates = this.situation.filter(
      (feature) => feature.parent !== features.events && (isBoard || feature.isSum || feature.direction !== 0),
    );
    this.signature = JSON.stringify([
      [...this.place, ...this.situation].map(({ index }) => index),
      this.sizes,
      this.#sliding.length,
    ]);

    this.#dangers = rest.flatMap((feature) => {
      if (feature.losses < Math.max(3, 0.2 * losses) || feature.isSum) return [];
      // What always changes is a danger only as a limit, such as that of time.
      if (feature.idleRate > 0.5 && feature.sameLosses < 0.6 * feature.losses) return [];
      const share = feature.shareOf(feature.sumBeforeLosses / feature.losses);
      return share < 0.3 || share > 0.7 ? [[feature, Math.round(share)] as const] : [];
    });
    this.#scored = rest.flatMap((feature) => {
      const weight = feature === progress ? HINT_WEIGHT : feature.direction * (isCheap(feature) ? 0.1 : 1);
      const isDanger = feature !== progress && this.#dangers.some(([danger]) => danger === feature);
      return weight === 0 || isDanger || feature === level ? [] : [[feature, weight / (feature.max - feature.min)]];
    });
  }

  situationOf(reading: Reading, start: number): number {
    let key = start;
    for (const { index } of this.situation) key = mix(key, reading[index] ?? 0);
    return key;
  }

  placeOf(reading: Reading, start: number): number {
    let key = mix(start, reading[this.#features.level.index]);
    for (const [axis, { index }] of this.place.entries())
      key = mix(key, Math.floor((reading[index] ?? 0) / this.sizes[axis]));
    return key;
  }

  /**
   * A bit for each axis that is at rest although it can move by itself. Standing on a ledge is not the same as falling
   * past it, and is a better state to try from.
   */
  footingOf(reading: Reading, before: Reading): number {
    let bits = 0;
    for (const { index } of this.#sliding) bits = 2 * bits + Number(reading[index] === before[index]);
    return bits;
  }

  /** The place, with as much of the situation as may bar the way on: not the events, which are no state, nor health. */
  landmarkOf(reading: Reading, before: Reading): number {
    let key = this.placeOf(reading, this.footingOf(reading, before));
    for (const { index } of this.#gates) key = mix(key, reading[index] ?? 0);
    return key;
  }

  /** In the game's own units. */
  pointOf(reading: Reading): Point | undefined {
    const [x, y = 0] = this.place.map(({ index }) => reading[index] ?? 0);
    return x === undefined ? undefined : { x, y };
  }

  scoreOf(reading: Reading, stage: number, ofSituationAlone = false): number {
    let score = STAGE_SCORE * stage;
    for (const [feature, weight] of this.#scored)
      if (!ofSituationAlone || this.situation.includes(feature)) score += weight * (reading[feature.index] ?? 0);
    return score;
  }

  /** From 0 to 1. */
  safetyOf(reading: Reading): number {
    const { safety } = this.#features;
    if (safety.max > safety.min) return Math.max(reading[safety.index], 0);
    let least = 1;
    for (const [feature, end] of this.#dangers)
      least = Math.min(least, Math.abs(feature.shareOf(reading[feature.index] ?? 0) - end));
    return least;
  }
}

/** Up to three numbers that belong together. A position has more values than a speed, and often a telling name. */
function placeAmong(varied: readonly Feature[]): Feature[] {
  const steered = varied.filter(
    (feature) =>
      feature.obeyed > 0 && feature.direction === 0 && !feature.isCount && !(feature.isSum && feature.isWhole),
  );
  const merit = (feature: Feature): number =>
    Math.min((feature.max - feature.min) / feature.step, MANY_VALUES) *
    (feature.isSum ? 0.05 : 1) *
    Math.sqrt(feature.obeyed) *
    (AXIS_NAMES.test(feature.name) ? 3 : 1);
  const [best, ...others] = steered.sort((a, b) => merit(b) - merit(a) || a.index - b.index);
  if (!best) return [];
  const siblings = others.filter(({ parent }) => parent === best.parent);
  const spelling = ({ name }: Feature): string | undefined =>
    AXIS_NAMES.test(name) ? name.replace(/^(col(umn)?|row)$|.$/, "") : undefined;
  const partners =
    spelling(best) === undefined
      ? siblings.slice(0, 1)
      : siblings.filter((other) => spelling(other) === spelling(best)).slice(0, 2);
  return [best, ...partners].sort((a, b) => a.index - b.index);
}

/** A count of what happens all the time, or at the press of a button. */
function isCheap({ rate, obeyed, values }: Feature): boolean {
  return rate > RESTLESS || (obeyed > 1 && values.size > MANY_VALUES);
}

function isOfSituation(feature: Feature, isBoard: boolean): boolean {
  const { size } = feature.values;
  if (feature.idleRate > RESTLESS || (feature.direction !== 0 && size > MAX_STAGES)) return false;
  if (isBoard && feature.isWhole && feature.idleRate === 0) return true;
  return feature.rate < RESTLESS && (size <= MANY_VALUES || (feature.isWhole && feature.idleRate < 0.03));
}

// ticktape-allow module-state: it holds a number only while that is split into its halves
const BITS = new DataView(new ArrayBuffer(8));

/** A key of 52 bits. Two states that share one by chance only cost the search one of them. */
function mix(key: number, value: number): number {
  BITS.setFloat64(0, value + 0);
  const word = Math.imul(BITS.getInt32(0), 0x9e3779b1) ^ BITS.getInt32(4);
  const low = Math.imul((key | 0) ^ word ^ (word >>> 15), 0x85ebca6b);
  const high = Math.imul(((key / 0x100000000) | 0) + (low >>> 9) + word, 0xc2b2ae35);
  return (high >>> 12) * 0x100000000 + ((low ^ (low >>> 13)) >>> 0);
}
