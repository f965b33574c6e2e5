/** Gives each frame the events that no frame has had. A rewind makes ticks run again, and most then emit what they did before. */

import type { GameEvent } from "../../../core/index.ts";
import type { SimReader } from "../../../core/internal.ts";
import { JOURNAL_CAPACITY } from "../../../values/internal.ts";
import type { VisualFrame } from "./renderer.ts";

export class EventFeed {
  readonly #journal: SimReader["journal"];
  /** The journal's total at the last frame, or at a rewind to before that. */
  #seen: number;
  /** The latest events up to there. */
  #given: GameEvent[] = [];
  /** Events that were given and then rewound over: how many of each. The oldest is first. */
  readonly #undone = new Map<string, number>();

  constructor(journal: SimReader["journal"]) {
    this.#journal = journal;
    this.#seen = journal.total;
  }

  take(): Pick<VisualFrame, "events" | "repeats"> {
    const [events, repeats]: GameEvent[][] = [[], []];
    for (const event of this.#journal.since(this.#seen)) {
      (this.#wasGiven(event) ? repeats : events).push(event);
      this.#given.push(event);
    }
    this.#seen = this.#journal.total;
    if (this.#given.length > 2 * JOURNAL_CAPACITY) this.#given = this.#given.slice(-JOURNAL_CAPACITY);
    return { events, repeats };
  }

  rewound(): void {
    const count = this.#seen - this.#journal.total;
    if (count <= 0) return;
    this.#seen -= count;
    const undone = this.#undone;
    for (const key of this.#given.splice(-count).map(keyOf)) undone.set(key, (undone.get(key) ?? 0) + 1);
    for (const key of undone.keys()) if (undone.size <= JOURNAL_CAPACITY || !undone.delete(key)) break;
  }

  /** Skips what has not been taken, and forgets what has. */
  startOver(): void {
    this.#seen = this.#journal.total;
    this.#given = [];
    this.#undone.clear();
  }

  #wasGiven(event: GameEvent): boolean {
    if (this.#undone.size === 0) return false;
    const key = keyOf(event);
    const count = this.#undone.get(key) ?? 0;
    if (count > 1) this.#undone.set(key, count - 1);
    else this.#undone.delete(key);
    return count > 0;
  }
}

function keyOf({ tick, type, payload }: GameEvent): string {
  return JSON.stringify([tick, type, payload]);
}
