/**
 * Compares the checks that a room's clients report. Where players differ, more than half of them are right, if they are at
 * least two. Only players count: a spectator is held to what those agree on.
 */
import { fail } from "../../values/internal.ts";
import { CHECK_LENGTH, firstUnequal, KEPT_BLOCKS } from "../protocol/checks.ts";
import type { Checks, Mismatch } from "../protocol/messages.ts";
import type { ClientRun } from "./client-run.ts";

/** These are kept even when every player has reported them, for spectators and for players who reload. */
const RECENT_BLOCKS = 120;
/** Two who differ may agree again by chance, for a moment. A dispute is over once they have for so long. */
const CALM_BLOCKS = 20;
/** How long a ruling waits for the checks of players who are there and could tip it. */
const PATIENCE_MS = 3000;

/** The runs that report the same checks for one block. */
interface Camp {
  readonly report: Checks;
  runs: ClientRun[];
}

export interface Ruling extends Required<Mismatch> {
  /** The runs of `players`. */
  readonly parties: readonly ClientRun[];
  readonly strays: readonly ClientRun[];
  /** Whether they have only strayed again at once, from the state that they were given, and no dispute has been made of that. */
  readonly isRepeat: boolean;
}

/** The last state of a block. */
export interface AgreedState {
  readonly tick: number;
  readonly check: string;
  readonly isLast: boolean;
}

export class Referee {
  /** The last tick that every seat's checks have confirmed. */
  agreedTick = 0;
  /** Set while players differ and no side has a majority. */
  dispute: Ruling | undefined;
  /** The tick of the latest ruling. */
  desyncTick = 0;
  /** The first block that can still be compared. */
  oldestBlock = 0;
  readonly #blockTicks: number;
  /** The largest camp is first. */
  readonly #blocks = new Map<number, Camp[]>();
  /** The blocks with several camps that have not been ruled on, and since when. */
  readonly #conflicts = new Map<number, number>();
  #latestBlock = 0;
  #latestConflict = 0;
  #hasNews = false;

  constructor(blockTicks: number) {
    this.#blockTicks = blockTicks;
  }

  get hasConflicts(): boolean {
    return this.#conflicts.size > 0;
  }

  /** `closed` is the last frame that has closed. Returns whether the report counts, and throws if it cannot be true. */
  accept(run: ClientRun, { block, checks, isLast }: Checks, closed: number, nowMs: number): boolean {
    const ticks = checks.length / CHECK_LENGTH;
    if (ticks > this.#blockTicks || block * this.#blockTicks + ticks - 1 > closed)
      fail("bad-value", "it reports checks of ticks that it cannot have run");
    if (run.strayedAt || run.hasEnded || block < run.nextBlock) return false;
    if (block > run.nextBlock && run.player !== null) fail("bad-value", "it leaves out the checks of some ticks");
    run.nextBlock = block + 1;
    run.hasEnded = isLast === true;
    run.reportedAtMs = nowMs;
    return block >= this.oldestBlock;
  }

  /** Counts a player's report. It replaces what an earlier run in that seat reported for the block. */
  note(run: ClientRun, report: Checks, nowMs: number): void {
    const { block } = report;
    const isSameSeat = ({ player }: ClientRun): boolean => player === run.player;
    if (this.#blocks.get(block)?.some(({ runs }) => runs.some(isSameSeat))) this.#strike(block, isSameSeat);
    const camps = this.#blocks.get(block) ?? [];
    const own = camps.find((camp) => areAlike(camp.report, report));
    if (own) own.runs.push(run);
    else this.#blocks.set(block, [...camps, { report, runs: [run] }]);
    this.#latestBlock = Math.max(this.#latestBlock, block);
    this.#hasNews = true;
    if (camps.length === 0) return;
    if (!own || camps.length > 1) {
      this.#conflicts.set(block, this.#conflicts.get(block) ?? nowMs);
      this.#latestConflict = Math.max(this.#latestConflict, block);
    } else if (
      block > this.#latestConflict + CALM_BLOCKS &&
      this.dispute?.parties.every((one) => own.runs.includes(one))
    )
      this.dispute = undefined;
  }

  /** Rules on the conflicts that can be, earliest first. `present` are the players who are there. */
  rule(present: readonly ClientRun[], nowMs: number): Ruling[] {
    const rulings: Ruling[] = [];
    for (const [block, sinceMs] of [...this.#conflicts].sort(([a], [b]) => a - b)) {
      const camps = this.#blocks.get(block)?.sort((a, b) => b.runs.length - a.runs.length) ?? [];
      const isAwaited = (run: ClientRun): boolean =>
        nowMs - sinceMs < PATIENCE_MS && run.nextBlock <= block && !run.strayedAt && !run.hasEnded;
      const awaited = present.filter(isAwaited).length;
      if (camps.length > 1 && 2 * camps[0].runs.length > countOf(camps) + awaited)
        rulings.push(this.#ruleFor(camps, present, nowMs));
      else if (camps.length > 1 && awaited > 0) break;
      else if (camps.length > 1 && !this.dispute) {
        this.dispute = this.#disputeOf(camps);
        rulings.push(this.dispute);
        this.retire(this.dispute.parties.find(({ isGone }) => isGone));
      }
      this.#conflicts.delete(block);
    }
    this.desyncTick = rulings.at(-1)?.tick ?? this.desyncTick;
    return rulings;
  }

  /** Returns the first block that it is to report. With `state`, it goes on from that, and so confirms all before. */
  expect(run: ClientRun, state: AgreedState | undefined): number {
    if (state) {
      run.nextBlock = state.isLast ? this.#blockOf(state.tick) + 1 : this.#blockOf(state.tick + 1);
      run.hasEnded = state.isLast;
      this.#hasNews = true;
    }
    run.nextBlock = Math.max(run.nextBlock, this.oldestBlock);
    if (run.strayedAt) run.restartBlock = run.nextBlock;
    return run.nextBlock;
  }

  /** A run that is over for good is no longer a side in a dispute. */
  retire(run: ClientRun | undefined): void {
    if (!run) return;
    run.isGone = true;
    if (!this.dispute?.parties.includes(run)) return;
    this.#strikeFrom(this.#blockOf(this.dispute.tick), [run]);
    this.dispute = undefined;
  }

  /** What most have reported of a block, once so many players have. */
  agreedReport(block: number, players: number): Checks | undefined {
    const camps = this.#blocks.get(block) ?? [];
    const most = camps.find(({ runs }) => 2 * runs.length > countOf(camps));
    return most && most.runs.length >= players && !this.#conflicts.has(block) ? most.report : undefined;
  }

  agreedState(block: number, players: number): AgreedState | undefined {
    const report = this.agreedReport(block, players);
    if (!report) return undefined;
    const { checks, state = checks.slice(-CHECK_LENGTH), isLast = false } = report;
    return { tick: this.#lastTickOf(report), check: state, isLast };
  }

  /** The first tick of which two reports of one block say something else, if there is one. */
  partingOf(a: Checks, b: Checks): number | undefined {
    if (areAlike(a, b)) return undefined;
    const tick = a.block * this.#blockTicks + firstUnequal(a.checks, b.checks);
    return a.checks === b.checks ? tick - 1 : tick;
  }

  /** `seated` are the runs in the seats that are taken or kept. Blocks wait for them, as a player who is away has yet to report. */
  sweep(seated: readonly ClientRun[]): void {
    this.retire(this.dispute?.parties.find((party) => !seated.includes(party)));
    const unreported = Math.min(...seated.map(({ nextBlock }) => nextBlock), this.#latestBlock + 1);
    // Only a check moves it on. A seat that is given up has confirmed nothing.
    const camps = this.#hasNews && !seated.some(({ strayedAt }) => strayedAt) && this.#blocks.get(unreported - 1);
    if (camps && camps.length === 1) this.agreedTick = Math.max(this.agreedTick, this.#lastTickOf(camps[0].report));
    this.#hasNews = false;

    const needed = Math.max(Math.min(unreported, this.#latestBlock - RECENT_BLOCKS), this.#latestBlock - KEPT_BLOCKS);
    if (needed <= this.oldestBlock) return;
    // A room that opens from a save has no early blocks.
    for (let block = Math.max(this.oldestBlock, needed - 2 * KEPT_BLOCKS); block < needed; block++)
      this.#blocks.delete(block);
    this.oldestBlock = needed;
  }

  #ruleFor([majority, ...others]: readonly Camp[], present: readonly ClientRun[], nowMs: number): Ruling {
    const { block } = majority.report;
    const partings = others
      .map(({ report, runs }) => ({ tick: this.partingOf(majority.report, report) as number, runs }))
      .sort((a, b) => a.tick - b.tick);
    const strays = partings.flatMap(({ runs }) => runs);
    for (const { tick, runs } of partings) for (const run of runs) run.stray(tick, nowMs);
    this.#strikeFrom(block, strays);

    // If this settles a dispute, that has the true first tick, and its evidence has been given.
    const earlier = this.dispute;
    const [right, wrong] = [majority.runs, strays].map((side) => earlier?.parties.find((one) => side.includes(one)));
    const parties =
      right && wrong
        ? [right, wrong]
        : [majority.runs.find((run) => present.includes(run)) ?? majority.runs[0], strays[0]];
    if (wrong) this.dispute = undefined;
    return {
      tick: earlier && right && wrong ? earlier.tick : partings[0].tick,
      players: playersOf(parties),
      strayed: playersOf(strays).sort((a, b) => a - b),
      parties,
      strays,
      isRepeat: !wrong && strays.every(({ restartBlock }) => restartBlock === block),
    };
  }

  /** A dispute between the first camp and the camp that differs from it at the earliest tick. */
  #disputeOf([first, ...others]: readonly Camp[]): Ruling {
    const [{ tick, camp }] = others
      .map((camp) => ({ tick: this.partingOf(first.report, camp.report) as number, camp }))
      .sort((a, b) => a.tick - b.tick);
    const parties = [first.runs[0], camp.runs[0]].sort((a, b) => Number(a.player) - Number(b.player));
    return { tick, players: playersOf(parties), strayed: [], parties, strays: [], isRepeat: false };
  }

  #strikeFrom(first: number, struck: readonly ClientRun[]): void {
    for (const block of this.#blocks.keys()) if (block >= first) this.#strike(block, (one) => struck.includes(one));
  }

  #strike(block: number, isStruck: (run: ClientRun) => boolean): void {
    const camps = this.#blocks.get(block);
    if (!camps) return;
    for (const camp of camps) camp.runs = camp.runs.filter((run) => !isStruck(run));
    this.#blocks.set(
      block,
      camps.filter(({ runs }) => runs.length > 0),
    );
  }

  #blockOf(tick: number): number {
    return Math.floor(tick / this.#blockTicks);
  }

  #lastTickOf({ block, checks }: Checks): number {
    return block * this.#blockTicks + checks.length / CHECK_LENGTH - 1;
  }
}

function areAlike(a: Checks, b: Checks): boolean {
  return a.checks === b.checks && a.state === b.state && a.isLast === b.isLast;
}

function countOf(camps: readonly Camp[]): number {
  return camps.reduce((count, { runs }) => count + runs.length, 0);
}

function playersOf(runs: readonly ClientRun[]): number[] {
  return runs.map(({ player }) => player as number);
}
