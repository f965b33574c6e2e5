/**
 * Ties a sim's externals to it, and gives game code the sim's own randomness and time for as long as it runs.
 *
 * An external may keep its state in a module, where a second sim overwrites it. So before a sim makes an instance, the sim
 * that made the last one is saved. When the newer sim is disposed of, the older one is loaded again if it was changed.
 */

import { attempt, cached, unlessThrows, unwrap } from "../../values/internal.ts";
import type { External, ExternalImage, ExternalPart } from "../externals/external-part.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import type { Part } from "../kernel/part.ts";
import { createRng } from "../kernel/rng.ts";
import { withGateShut } from "../kernel/run-systems.ts";
import type { Surroundings } from "../kernel/running.ts";
import type { ScheduledSystem } from "../kernel/schedule.ts";
import type { State } from "../kernel/state.ts";

type Systems = readonly ScheduledSystem<Context>[];

/** Bounds the memory that is held for sims that nobody disposes of. */
const MAX_STACKED = 8;

// ticktape-allow module-state: instances that share a module can be kept apart only by something that all sims share
const STACKS = new WeakMap<External, Externals[]>();

/** The sims of a game that have made an instance and are not disposed of. The last one made the newest. */
function stackOf({ externals: [first] }: Game): Externals[] {
  return first ? cached(STACKS, first, () => []) : [];
}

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
  readonly #stack: Externals[];
  /** What each part held when a newer sim made an instance. */
  #setAside: (ExternalImage | undefined)[] = [];

  constructor(state: State<Game>, context: Context) {
    const { gate, game } = state;
    const { now } = surroundingsOf(state);
    /** Tools decide how often an adapter is called, so its random numbers come from a stream outside the state. */
    function aside<T>(work: () => T): T {
      let rng: Context["rng"] | undefined;
      function random(): number {
        rng ??= createRng(state.tick);
        return rng.next();
      }
      return withGateShut(gate, { random, now }, work);
    }
    const host = { context, aside, beforeInstance: () => this.#moveToTop() };
    this.#stack = stackOf(game);
    this.parts = game.externals.map((declared) => Object.assign(state.part(declared), { host }));
    this.otherParts = state.parts.filter((part) => !this.parts.includes(part as ExternalPart));
    this.#before = this.parts.map((part) => ({ name: `before ${part.name}`, run: () => part.wake() }));
    this.#after = this.parts.map((part) => ({ name: `observe ${part.name}`, run: () => part.observe() }));
  }

  /** An adapter that fails here stops the tick as a system would. */
  around(systems: Systems): Systems {
    return this.parts.length === 0 ? systems : [...this.#before, ...systems, ...this.#after];
  }

  /** The name of the first one that has been changed since game code last ran. */
  findChanged(): string | undefined {
    return this.parts.find((part) => !part.isAsObserved())?.name;
  }

  /** From now on, a tick fails if one was changed since the tick before. */
  watchForChanges(): void {
    for (const part of this.parts) part.isLent = true;
  }

  /** Saves the instances and disposes of them. The sim loads them again when it next needs them. */
  unload(): void {
    for (const part of this.parts) attempt(() => part.capture());
    this.dispose();
  }

  /** For when newer sims have run that may never be disposed of. A change that cannot be undone fails the next tick. */
  reclaim(): void {
    this.#repair();
    for (const part of this.parts) part.isLent ||= !part.isAsObserved();
    this.#moveToTop();
  }

  /** In reverse order, as a later one may use an earlier one. */
  dispose(): void {
    const results = this.parts.toReversed().map((part) => attempt(() => part.dispose()));
    const wasOnTop = this.#stack.at(-1) === this;
    this.#leaveStack();
    const older = this.#stack.at(-1);
    if (wasOnTop && older) older.#repair();
    for (const result of results) unwrap(result);
  }

  #moveToTop(): void {
    const older = this.#stack.at(-1);
    if (older === this) return;
    if (older) older.#setAside = older.parts.map(imageIfUnchanged);
    this.#leaveStack();
    if (this.#stack.push(this) > MAX_STACKED) this.#stack.shift();
  }

  #leaveStack(): void {
    const index = this.#stack.indexOf(this);
    if (index >= 0) this.#stack.splice(index, 1);
  }

  #repair(): void {
    for (const [index, image] of this.#setAside.splice(0).entries()) {
      const part = this.parts[index];
      // A part that has run since then has observed again, and the image is out of date.
      if (image?.observed === part.observed && !part.isAsObserved()) part.restore(image);
    }
  }
}

/** A change that was made before is the game's own mistake, and must still fail the next tick. */
function imageIfUnchanged(part: ExternalPart): ExternalImage | undefined {
  return part.isAsObserved() ? unlessThrows(() => part.copy()) : undefined;
}
