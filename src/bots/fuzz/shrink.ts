/**
 * Cuts a failing run down: to fewer actions first, then fewer ticks, then plainer values. Every step that it keeps
 * fails in the same way, so it can be stopped at any time. The seed, level, config and start state stay.
 */

import type { Game } from "../../core/index.ts";
import { disposingAfter } from "../../core/internal.ts";
import type { TimedAction } from "../../replay/index.ts";
import type { FailingRun } from "./failing-run.ts";
import { type ShrinkOptions, ShrinkTrials } from "./shrink-trials.ts";
import { simplerThan, withEarlierEntities } from "./simpler.ts";

/** Above this many actions, trying every pair would cost more than it finds. */
const MAX_FOR_PAIRS = 40;

export interface Shrunk extends FailingRun {
  /** False if time ran out while there was still something to try. */
  readonly isComplete: boolean;
}

export function shrink(game: Game, run: FailingRun, options: ShrinkOptions): Shrunk {
  return disposingAfter(new ShrinkTrials(game, run, options), (trials) => {
    for (let before: FailingRun | undefined; before !== trials.best && !trials.isOutOfTime; ) {
      before = trials.best;
      for (const pass of [dropControls, dropChunks, dropPairs]) pass(trials);
      // A run that meets a goal should still look like play, and not have all its moves in one tick.
      if (!options.goal) for (const pass of [pullEarlier, simplifyValues]) pass(trials);
    }
    return { ...trials.best, isComplete: !trials.isOutOfTime };
  });
}

function dropControls(trials: ShrinkTrials): void {
  const controlOf = (action: TimedAction): string => `${"player" in action ? action.player : "pose"} ${action.name}`;
  for (const control of new Set(trials.actions.map(controlOf))) {
    const rest = trials.actions.filter((action) => controlOf(action) !== control);
    if (rest.length < trials.actions.length) trials.try(rest);
  }
}

/** From the end, where a trial is cheapest. A chunk goes with the time that it took or, failing that, without. */
function dropChunks(trials: ShrinkTrials): void {
  for (let size = trials.actions.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = trials.actions.length; end > 0 && !trials.isOutOfTime; ) {
      const { actions } = trials;
      const start = Math.max(0, end - size);
      const rest = actions.toSpliced(start, end - start);
      const span = end < actions.length ? actions[end].tick - actions[start].tick : 0;
      if (span === 0 || !trials.try(shifted(rest, start, rest.length, span))) trials.try(rest);
      end = Math.min(start, trials.actions.length);
    }
  }
}

/** Some actions can only go together: a press and its release, or a spawn and the entity numbers after it. */
function dropPairs(trials: ShrinkTrials): void {
  if (trials.actions.length > MAX_FOR_PAIRS) return;
  for (let first = 0; first < trials.actions.length && !trials.isOutOfTime; first++) {
    const rest = trials.actions.toSpliced(first, 1);
    const renumbered = rest.map((action, index) => (index < first ? action : withEarlierEntities(trials.game, action)));
    if (renumbered.some((action, index) => action !== rest[index]) && trials.try(renumbered)) continue;
    for (let second = first; second < rest.length; second++) if (trials.try(rest.toSpliced(second, 1))) break;
  }
}

/** Closes the gap before each action: with all that follows it, and then alone. */
function pullEarlier(trials: ShrinkTrials): void {
  for (const count of [Number.POSITIVE_INFINITY, 1]) {
    for (let index = 0; index < trials.actions.length && !trials.isOutOfTime; index++) {
      const gap = (): number =>
        index < trials.actions.length
          ? trials.actions[index].tick - (trials.actions[index - 1]?.tick ?? trials.firstTick)
          : 0;
      for (let step = gap(); step > 0; ) {
        const moved = trials.try(shifted(trials.actions, index, index + count, step));
        step = Math.min(gap(), moved ? step : step >> 1);
      }
    }
  }
}

function simplifyValues(trials: ShrinkTrials): void {
  for (let index = 0; index < trials.actions.length && !trials.isOutOfTime; ) {
    const { actions } = trials;
    if (!simplerThan(trials.game, actions[index]).some((simpler) => trials.try(actions.with(index, simpler)))) index++;
  }
}

function shifted(actions: readonly TimedAction[], start: number, end: number, ticks: number): TimedAction[] {
  return actions.map((action, index) =>
    index >= start && index < end ? { ...action, tick: action.tick - ticks } : action,
  );
}
