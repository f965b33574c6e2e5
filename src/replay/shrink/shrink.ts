/**
 * Cuts a failing run down: to fewer actions first, then fewer ticks, then plainer values. Every step that it keeps
 * fails in the same way, so it can be stopped at any time. The seed, level, config and start state stay.
 */
import type { Game } from "../../core/declare/game.ts";
import type { TimedAction } from "../replay.ts";
import type { FailingRun } from "./failing-run.ts";
import { Search, type ShrinkOptions } from "./search.ts";
import { simplerThan, withEarlierEntities } from "./simpler.ts";

/** Above this many actions, trying every pair would cost more than it finds. */
const MAX_FOR_PAIRS = 40;

export interface Shrunk extends FailingRun {
  /** False if time ran out while there was still something to try. */
  readonly isComplete: boolean;
}

export function shrink(game: Game, run: FailingRun, options: ShrinkOptions): Shrunk {
  const search = new Search(game, run, options);
  for (let before: FailingRun | undefined; before !== search.best && !search.isOutOfTime; ) {
    before = search.best;
    for (const pass of [dropControls, dropChunks, dropPairs, pullEarlier, simplifyValues]) pass(search);
  }
  return { ...search.best, isComplete: !search.isOutOfTime };
}

function dropControls(search: Search): void {
  const controlOf = (action: TimedAction): string => `${"player" in action ? action.player : "pose"} ${action.name}`;
  for (const control of new Set(search.actions.map(controlOf))) {
    const rest = search.actions.filter((action) => controlOf(action) !== control);
    if (rest.length < search.actions.length) search.try(rest);
  }
}

/** From the end, where a trial is cheapest. A chunk goes with the time that it took or, failing that, without. */
function dropChunks(search: Search): void {
  for (let size = search.actions.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = search.actions.length; end > 0 && !search.isOutOfTime; ) {
      const { actions } = search;
      const start = Math.max(0, end - size);
      const rest = actions.toSpliced(start, end - start);
      const span = end < actions.length ? actions[end].tick - actions[start].tick : 0;
      if (span === 0 || !search.try(shifted(rest, start, rest.length, span))) search.try(rest);
      end = Math.min(start, search.actions.length);
    }
  }
}

/** Some actions can only go together: a press and its release, or a spawn and the entity numbers after it. */
function dropPairs(search: Search): void {
  if (search.actions.length > MAX_FOR_PAIRS) return;
  for (let first = 0; first < search.actions.length && !search.isOutOfTime; first++) {
    const rest = search.actions.toSpliced(first, 1);
    const renumbered = rest.map((action, index) => (index < first ? action : withEarlierEntities(search.game, action)));
    if (renumbered.some((action, index) => action !== rest[index]) && search.try(renumbered)) continue;
    for (let second = first; second < rest.length; second++) if (search.try(rest.toSpliced(second, 1))) break;
  }
}

/** Closes the gap before each action: with all that follows it, and then alone. */
function pullEarlier(search: Search): void {
  for (const count of [Number.POSITIVE_INFINITY, 1]) {
    for (let index = 0; index < search.actions.length && !search.isOutOfTime; index++) {
      const gap = (): number =>
        index < search.actions.length
          ? search.actions[index].tick - (search.actions[index - 1]?.tick ?? search.firstTick)
          : 0;
      for (let step = gap(); step > 0; ) {
        const moved = search.try(shifted(search.actions, index, index + count, step));
        step = Math.min(gap(), moved ? step : step >> 1);
      }
    }
  }
}

function simplifyValues(search: Search): void {
  for (let index = 0; index < search.actions.length && !search.isOutOfTime; ) {
    const { actions } = search;
    if (!simplerThan(search.game, actions[index]).some((simpler) => search.try(actions.with(index, simpler)))) index++;
  }
}

function shifted(actions: readonly TimedAction[], start: number, end: number, ticks: number): TimedAction[] {
  return actions.map((action, index) =>
    index >= start && index < end ? { ...action, tick: action.tick - ticks } : action,
  );
}
