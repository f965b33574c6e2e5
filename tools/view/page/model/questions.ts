/** What the viewer answers by playing the replay again: a value's history, the profile, and a pause in the debugger. */
import { PausableGame } from "../../../../src/replay/internal.ts";
import { pauseInSteps } from "./pause.ts";
import type { Place } from "./places.ts";
import type { Playhead } from "./playhead.ts";
import { Job } from "./slices.ts";
import { type Timing, timeInSteps } from "./timing.ts";
import { ValueHistory } from "./value-history.ts";

export class Questions {
  readonly pausable: PausableGame;
  history: ValueHistory | undefined;
  profile: Job<Timing> | undefined;
  /** The system that the debugger pauses before, if not the tick's first. */
  system: string | undefined;
  #pause: Job<string> | undefined;
  readonly #playhead: Playhead;
  readonly #onChange: () => void;
  readonly #say: (text: string, stays?: boolean) => void;

  constructor(playhead: Playhead, onChange: () => void, say: (text: string, stays?: boolean) => void) {
    this.pausable = new PausableGame(playhead.cursor.sim.game);
    this.#playhead = playhead;
    this.#onChange = onChange;
    this.#say = say;
  }

  /** With no place, it closes the history. */
  follow(place?: Place): void {
    this.history?.cancel();
    this.history = place && new ValueHistory(place, this.#playhead, this.#onChange);
    this.#onChange();
  }

  goToWrite(direction: 1 | -1): void {
    if (this.history) this.history.go(direction);
    else this.#say("Click a value in the inspector first, to get its history.");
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
    this.#say("Playing up to the pause. There, step into the call to reach your system.", true);
    const pause = new Job(
      pauseInSteps(this.pausable, this.#playhead.cursor.timeline, { tick, system }),
      this.#onChange,
    );
    this.#pause = pause;
    await pause.over;
    const outcome = pause.result ?? pause.failure;
    if (outcome) this.#say(outcome);
  }

  /** The answers are about one replay. */
  clear(): void {
    this.follow();
    if (this.profile) this.toggleProfile();
    this.#pause?.cancel();
  }
}
