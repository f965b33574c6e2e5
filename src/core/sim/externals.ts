/** Ties a sim's externals to it, and gives game code the sim's own randomness and time for as long as it runs. */

import type { ExternalPart } from "../externals/external-part.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import type { Part } from "../kernel/part.ts";
import { createRng } from "../kernel/rng.ts";
import { type Surroundings, surround } from "../kernel/running.ts";
import type { ScheduledSystem } from "../kernel/schedule.ts";
import type { State } from "../kernel/state.ts";
import { attempt, unwrap } from "../values/failure.ts";

type Systems = readonly ScheduledSystem<Context>[];

export function surroundingsOf(state: State<Game>): Surroundings {
  return {
    random: () => state.streams.root.fork("Math.random").next(),
    now: () => (state.tick * 1000) / state.game.tickRate,
  };
}

export class Externals {
  /** In the order that the game lists them. */
  readonly parts: readonly ExternalPart[];
  /** The rest of the state, whose fields are declared and so never come or go. */
  readonly otherParts: readonly Part[];
  readonly #before: Systems;
  readonly #after: Systems;

  constructor(state: State<Game>, context: Context) {
    const { gate, game } = state;
    const { now } = surroundingsOf(state);
    /** How often an adapter is asked depends on the tools, so its draws come from a stream that is no part of the state. */
    function aside<T>(work: () => T): T {
      let rng: Context["rng"] | undefined;
      function random(): number {
        rng ??= createRng(state.tick);
        return rng.next();
      }
      const [wasOpen, outer] = [gate.open, surround({ random, now })];
      gate.open = false;
      const result = attempt(work);
      gate.open = wasOpen;
      surround(outer);
      return unwrap(result);
    }
    this.parts = game.externals.map((declared) => Object.assign(state.part(declared), { host: { context, aside } }));
    this.otherParts = state.parts.filter((part) => !this.parts.includes(part as ExternalPart));
    this.#before = this.parts.map((part) => ({ name: `before ${part.name}`, run: () => part.wake() }));
    this.#after = this.parts.map((part) => ({ name: `observe ${part.name}`, run: () => part.observe() }));
  }

  /** An adapter that fails here stops the tick as a system would. */
  around(systems: Systems): Systems {
    return this.parts.length === 0 ? systems : [...this.#before, ...systems, ...this.#after];
  }

  /** Runs other sims of the game. An external that keeps its state in a module, and so is moved by them, is loaded again. */
  shielded<T>(work: () => T): T {
    const images = this.parts.map((part) => attempt(() => part.capture()));
    const result = attempt(work);
    for (const [index, image] of images.entries())
      if (image.ok && !this.parts[index].isAsObserved()) this.parts[index].restore(image.value);
    return unwrap(result);
  }

  /** The last first, as it may use the others. */
  dispose(): void {
    const results = this.parts.toReversed().map((part) => attempt(() => part.dispose()));
    for (const result of results) unwrap(result);
  }
}
