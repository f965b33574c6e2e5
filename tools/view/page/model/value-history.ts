/**
 * The writes to one value, and which of them is shown. Of the whole run it holds two numbers a tick. Only a page of writes
 * is spelt out, and going beyond it plays the replay again, so millions of writes take no more memory than a few.
 */
import type { Write } from "../../../../src/core/internal.ts";
import {
  type History,
  type HistoryRequest,
  historyInSteps,
  Lane,
  type Timeline,
} from "../../../../src/replay/internal.ts";
import { type Place, placeWords, subjectOf } from "./places.ts";
import type { Playhead } from "./playhead.ts";
import { Job } from "./slices.ts";
import { partsOf } from "./words.ts";

const PAGE_WRITES = 2000;

export class ValueHistory {
  readonly place: Place;
  /** Its count is that of the writes. */
  readonly lane: Lane;
  /** The first play, which goes through the whole run. The rest waits for its result. */
  readonly search: Job<History>;
  /** The value at the end of each tick, by the tick less the first. It is NaN where that is no finite number. */
  readonly values: Float64Array;
  /** How many writes there have been by the end of each tick. */
  readonly #totals: Float64Array;
  readonly #playhead: Playhead;
  readonly #timeline: Timeline;
  readonly #onChange: () => void;
  #page: { readonly start: number; readonly job: Job<History> };
  #chosen = -1;

  constructor(place: Place, playhead: Playhead, onChange: () => void) {
    const { timeline } = playhead.cursor;
    const { firstTick, lastTick } = timeline;
    this.place = place;
    this.lane = new Lane(placeWords(place), firstTick, lastTick);
    this.values = new Float64Array(lastTick - firstTick + 1).fill(Number.NaN);
    this.#totals = new Float64Array(this.values.length);
    this.#playhead = playhead;
    this.#timeline = timeline;
    this.#onChange = onChange;
    this.search = new Job(this.#search(), onChange);
    this.#page = { start: 0, job: this.search };
  }

  /** The write that was gone to, if it is in this tick, or else the last so far. It is -1 before the first. */
  get index(): number {
    const { target } = this.#playhead;
    const through = this.#totalAt(target);
    return this.#chosen >= this.#totalAt(target - 1) && this.#chosen < through ? this.#chosen : through - 1;
  }

  /** The write at `index`, once its page has been found. */
  get write(): Write | undefined {
    return this.#page.job.result?.writes[this.index - this.#page.start];
  }

  get failure(): string | undefined {
    return this.#page.job.failure;
  }

  /** Finds the page of `index`, unless the replay is playing and would leave it at once. */
  refresh(): void {
    if (!this.search.result || !this.#playhead.driver.paused) return;
    const { index } = this;
    if (index < 0 || (index >= this.#page.start && index < this.#page.start + PAGE_WRITES)) return;
    this.#page.job.cancel();
    const start = Math.max(index - PAGE_WRITES / 2, 0);
    const [from, to] = [start, Math.min(start + PAGE_WRITES, this.lane.count) - 1].map((at) => this.#tickOf(at));
    const keep = { skip: start - this.#totalAt(from - 1), first: PAGE_WRITES };
    this.#page = { start, job: new Job(this.#play({ from, to, keep }), this.#onChange) };
  }

  /** The write that a step would lead to, if there is one. From a tick with none, a step back leads to the one shown. */
  neighbour(direction: 1 | -1): number | undefined {
    const index = this.index + (direction < 0 && !this.lane.has(this.#playhead.target) ? 0 : direction);
    return this.search.result && index >= 0 && index < this.lane.count ? index : undefined;
  }

  /** A key that is pressed during the search counts once that is over. */
  async go(direction: 1 | -1): Promise<void> {
    await this.search.over;
    const index = this.neighbour(direction);
    if (index === undefined) return;
    this.#chosen = index;
    this.#playhead.seek(this.#tickOf(index));
    this.#onChange();
  }

  cancel(): void {
    this.search.cancel();
    this.#page.job.cancel();
  }

  #totalAt(tick: number): number {
    return this.#totals[tick - this.#timeline.firstTick] ?? 0;
  }

  #tickOf(index: number): number {
    return this.#timeline.firstTick + this.#totals.findIndex((total) => total > index);
  }

  #play(request: Omit<HistoryRequest, "subjects">): Generator<void, History> {
    const { game } = this.#playhead.cursor.sim;
    return historyInSteps(game, this.#timeline.replay, { subjects: [subjectOf(this.place)], ...request });
  }

  *#search(): Generator<void, History> {
    const { lane, values, place } = this;
    const { firstTick } = this.#timeline;
    let latest: { readonly tick: number; spell(): Write } | undefined;
    let hasParts = false;
    /** Spelling is dear, so it is done for a tick's last write alone, and never again for what cannot be plotted. */
    function plotLatest(): void {
      if (!latest || hasParts) return;
      const { tick, path, now = null } = latest.spell();
      hasParts = path !== place.path || partsOf(now).length > 0;
      if (!hasParts && typeof now === "number") values[tick - firstTick] = now;
    }
    function onWrite(tick: number, spell: () => Write): void {
      if (tick !== latest?.tick) plotLatest();
      latest = { tick, spell };
      lane.mark(tick);
      totals[tick - firstTick] = lane.count;
    }
    const totals = this.#totals;
    const history = yield* this.#play({ keep: { first: PAGE_WRITES }, onWrite });
    plotLatest();
    const start = history.start.find(({ path }) => path === place.path)?.value;
    if (totals[0] === 0 && typeof start === "number") values[0] = start;
    for (let at = 1; at < totals.length; at++) {
      if (totals[at] > 0) continue;
      totals[at] = totals[at - 1];
      if (firstTick + at <= history.to) values[at] = values[at - 1];
    }
    if (hasParts) values.fill(Number.NaN);
    return history;
  }
}
