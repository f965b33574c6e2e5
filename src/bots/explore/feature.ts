/** One number that is read from every state, and what the search has seen it do. Nothing else is known of a game. */

/** Past this many values, a feature counts as having very many. */
export const MANY_VALUES = 40;

export class Feature {
  readonly index: number;
  readonly name: string;
  readonly parent: Feature | undefined;
  readonly children = new Map<string, Feature>();
  /** Whether all that went into it was an integer. */
  isWhole = true;
  /** Whether it has stood for a text or for several values at once, so that its size means little. */
  isSum = false;
  /** Whether it is how many there are of something. */
  isCount = false;
  min = Number.POSITIVE_INFINITY;
  max = Number.NEGATIVE_INFINITY;
  readonly values = new Set<number>();
  /** Looks at which it was not 0. The rates are of these, as a feature of one level is 0 in the others. */
  looks = 0;
  rises = 0;
  falls = 0;
  /** About the median of its changes. */
  step = 0;
  /** Spells without input, and those in which it changed even so. */
  idleSpells = 0;
  idleChanges = 0;
  /** How often a moment of input left it elsewhere than a moment without. */
  obeyed = 0;
  /** The losses in which it changed, and the sum of what it was just before them. */
  losses = 0;
  sumBeforeLosses = 0;
  /** What it was at the latest of those, and how often that was as at the one before. */
  atLoss = Number.NaN;
  sameLosses = 0;

  constructor(index: number, name: string, parent?: Feature) {
    this.index = index;
    this.name = name;
    this.parent = parent;
  }

  /** Such as `Position.Player.x`. */
  get path(): string {
    return this.parent?.parent ? `${this.parent.path}.${this.name}` : this.name;
  }

  get rate(): number {
    return (this.rises + this.falls) / Math.max(this.looks, 1);
  }

  get idleRate(): number {
    return this.idleChanges < 2 ? 0 : this.idleChanges / this.idleSpells;
  }

  /** 1 if it only rises, -1 if it only falls, and else 0. What cannot be undone is what progress looks like. */
  get direction(): number {
    const { rises, falls } = this;
    return Math.min(rises, falls) > 0.02 * (rises + falls) ? 0 : Math.sign(rises - falls);
  }

  /** From 0 at its least to 1 at its most. */
  shareOf(value: number): number {
    return this.max > this.min ? (value - this.min) / (this.max - this.min) : 0;
  }

  /** Between two looks at a run that goes on. */
  note(was: number, now: number): void {
    if (was !== 0 || now !== 0) this.looks++;
    if (was === now) return;
    if (now > was) this.rises++;
    else this.falls++;
    const size = Math.abs(now - was);
    this.step = this.step === 0 ? size : this.step * (size > this.step ? 1.05 : 0.95);
    this.min = Math.min(this.min, was, now);
    this.max = Math.max(this.max, was, now);
    if (this.values.size <= MANY_VALUES) this.values.add(was).add(now);
  }
}
