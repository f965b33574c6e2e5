/** A fixture of format 2 has no event checks. Its fingerprints stand in: a sum for each type, which is blind to order. */
import type { GameEvent } from "../../core/index.ts";
import type { OtherFingerprints } from "../file/fingerprints.ts";
import type { Replay } from "../file/replay.ts";
import { EventHistory } from "../history/event-history.ts";
import { markTicksOf } from "../history/print.ts";

export class EventSums {
  readonly #recorded: OtherFingerprints["events"];
  readonly #history: EventHistory;

  static neededFor(replay: Replay): EventSums | undefined {
    const { eventChecks, fingerprints } = replay.expected;
    return fingerprints && !eventChecks ? new EventSums(replay, fingerprints.events) : undefined;
  }

  private constructor(replay: Replay, recorded: OtherFingerprints["events"]) {
    this.#recorded = recorded;
    this.#history = new EventHistory(markTicksOf(replay));
  }

  note(event: GameEvent): void {
    this.#history.note(event);
  }

  /** For a whole run: whether it had other types of event, or had them at other ticks or with other payloads. */
  get differ(): boolean {
    const history = this.#history;
    return (
      this.#recorded.length !== history.types.length ||
      this.#recorded.some(([type, , marks]) => history.marksOf(type) !== marks)
    );
  }
}
