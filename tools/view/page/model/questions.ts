/** What the viewer answers by playing the replay again: a value's history, the profile, and a pause in the debugger. */

import type { Game } from "../../../../src/core/index.ts";
import {
  checkInputs,
  PausableGame,
  Playback,
  type Profile,
  SystemTimes,
  type Timeline,
} from "../../../../src/replay/internal.ts";
import { endingWith, unwrap } from "../../../../src/values/internal.ts";
import type { Place } from "./places.ts";
import type { Playhead } from "./playhead.ts";
import { Job, stepsTo } from "./slices.ts";
import { ValueHistory } from "./value-history.ts";
import type { Viewer } from "./viewer.ts";
import { number } from "./words.ts";

export const TIMED_PLAYS = 3;
const CLOCK_SAMPLES = 5;

/** A page cannot ask whether the tools are open. But nobody looks at a pause and resumes in less time than this. */
const SHORTEST_PAUSE_MS = 250;
const PLAYING_UP = "Playing up to the pause. There, step into the call to reach your system.";
const OPEN_THE_TOOLS = "open the browser's developer tools (F12), and try again.";

export interface Timing extends Profile {
  readonly times: SystemTimes;
  /** By the tick less the first. */
  readonly tickMs: Float32Array;
  /** The least time that the browser's clock can tell from none. */
  readonly clockStepMs: number;
}

export class Questions {
  readonly pausable: PausableGame;
  history: ValueHistory | undefined;
  profile: Job<Timing> | undefined;
  /** The system that the debugger pauses before, if not the tick's first. */
  system: string | undefined;
  #pause: Job<string> | undefined;
  readonly #playhead: Playhead;
  readonly #onChange: Viewer["choose"];

  constructor(playhead: Playhead, onChange: Viewer["choose"]) {
    this.pausable = new PausableGame(playhead.cursor.sim.game);
    this.#playhead = playhead;
    this.#onChange = onChange;
  }

  /** With no place, it closes the history. */
  follow(place?: Place): void {
    this.history?.cancel();
    this.history = place && new ValueHistory(place, this.#playhead, this.#onChange);
    this.#onChange();
  }

  goToWrite(direction: 1 | -1): void {
    if (this.history) this.history.go(direction);
    else this.#onChange({ notice: { text: "Click a value in the inspector first, to get its history." } });
  }

  toggleProfile(): void {
    const { sim, timeline } = this.#playhead.cursor;
    this.profile?.cancel();
    this.profile = this.profile ? undefined : new Job(timeInSteps(sim.game, timeline), this.#onChange);
    this.#onChange();
  }

  /** From one of the slowest ticks, it goes on to the next. */
  async goToSlowest(): Promise<void> {
    if (!this.profile) this.toggleProfile();
    await this.profile?.over;
    const ticks = this.profile?.result?.slowest.map(({ tick }) => tick) ?? [];
    if (ticks.length > 0) this.#playhead.seek(ticks[(ticks.indexOf(this.#playhead.target) + 1) % ticks.length]);
  }

  async pauseBefore(tick = this.#playhead.target, system = this.system): Promise<void> {
    this.#playhead.driver.pause();
    this.#pause?.cancel();
    this.#onChange({ notice: { text: PLAYING_UP, stays: true } });
    const { timeline } = this.#playhead.cursor;
    const pause = new Job(pauseInSteps(this.pausable, timeline, { tick, system }), this.#onChange);
    this.#pause = pause;
    await pause.over;
    const text = pause.result ?? pause.failure;
    if (text) this.#onChange({ notice: { text } });
  }

  /** The answers are about one replay. */
  clear(): void {
    this.follow();
    if (this.profile) this.toggleProfile();
    this.#pause?.cancel();
  }
}

/** `ticktape/portable` covers `performance.now` with the sim's time while a system runs. */
function now(): number {
  return Performance.prototype.now.call(performance);
}

/** A replay's profile, measured in this browser. */
function* timeInSteps(game: Game, { checkedInputs, firstTick, lastTick }: Timeline): Generator<void, Timing> {
  const plays = Array.from({ length: TIMED_PLAYS }, () => new SystemTimes(game, firstTick, lastTick, now));
  for (const probe of plays) {
    // A sim that is begun here keeps `setup` out of the times, where it would dwarf every tick.
    const run = new Playback(checkedInputs, { sim: checkedInputs.begin(), probes: [probe] });
    yield* endingWith(() => run.dispose(), stepsTo(run, lastTick));
  }
  const times = plays.reduce((least, other) => least.keepLeast(other));
  const clockStepMs = Math.min(...Array.from({ length: CLOCK_SAMPLES }, clockStep));
  return { ...times.profile(), times, tickMs: times.tickTimes(), clockStepMs };
}

function clockStep(): number {
  const began = now();
  let later = began;
  while (later === began) later = now();
  return later - began;
}

/**
 * Stops in the browser's debugger, in a run of its own, so that nothing done there can change what the viewer shows.
 * Returns what to tell the user afterwards.
 */
function* pauseInSteps(
  pausable: PausableGame,
  { replay, firstTick }: Timeline,
  due: NonNullable<PausableGame["due"]>,
): Generator<void, string> {
  const inputs = unwrap(checkInputs(pausable.game, replay));
  const tick = number(due.tick);
  // The first tick is `setup`, which runs as a playback begins.
  let run = due.tick > firstTick ? new Playback(inputs) : undefined;
  function* play(): Generator<void, string> {
    if (run) yield* stepsTo(run, due.tick - 1);
    const beganMs = performance.now();
    pausable.due = due;
    if (run) run.step();
    else run = new Playback(inputs);
    const isMissed = pausable.due !== undefined;
    pausable.due = undefined;
    if (isMissed)
      return `Nothing paused: ${due.system ? `“${due.system}” does not run` : "no system runs"} in tick ${tick}.`;
    return performance.now() - beganMs < SHORTEST_PAUSE_MS
      ? `Nothing paused: ${OPEN_THE_TOOLS}`
      : `Tick ${tick} has run. If it did not pause, ${OPEN_THE_TOOLS}`;
  }
  return yield* endingWith(() => run?.dispose(), play());
}
