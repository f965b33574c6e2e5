/** Tells a rewind into a sim's own past from a jump to any other state: another sim's, or one on a path that it has left. */

/** Beyond this the oldest are merged, which can only make a rewind count as a jump. */
const MAX_ABANDONED = 256;

export class Ancestry {
  #latest = 0;
  /** The ranges of numbers that rewinds have gone back over, ascending. `after` is not in its range. */
  readonly #abandoned: { after: number; upTo: number }[] = [];

  /** A number for the present moment. */
  mark(): number {
    return ++this.#latest;
  }

  /** Goes to a moment, or with none to a state from elsewhere. Returns whether that was on the way to the present. */
  goTo(moment: number | undefined): boolean {
    const abandoned = this.#abandoned;
    const before = abandoned.findLast(({ after }) => after < (moment ?? 0));
    const isPast = moment !== undefined && moment > (before?.upTo ?? 0);
    const after = isPast ? moment : 0;
    abandoned.length = isPast && before ? abandoned.lastIndexOf(before) + 1 : 0;
    if (abandoned.push({ after, upTo: this.#latest }) > MAX_ABANDONED)
      abandoned.splice(0, 2, { after: abandoned[0].after, upTo: abandoned[1].upTo });
    return isPast;
  }
}
