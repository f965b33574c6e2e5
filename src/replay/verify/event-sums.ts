/** A fixture of format 2 has no event checks. Its fingerprints stand in: a sum for each type, which is blind to order. */
import type { GameEvent } from "../../core/index.ts";
import type { Replay } from "../file/replay.ts";
import { EventHistory } from "../history/event-history.ts";
import { markTicksOf } from "../history/print.ts";

export interface EventSums {
  note(event: GameEvent): void;
  /** For a whole run: whether it had other types of event, or had them at other ticks or with other payloads. */
  differ(): boolean;
}

/** Nothing, if the file needs none. */
export function eventSumsFor(replay: Replay): EventSums | undefined {
  const { eventChecks, fingerprints } = replay.expected;
  if (!fingerprints || eventChecks) return undefined;
  const { events } = fingerprints;
  const history = new EventHistory(markTicksOf(replay));
  return {
    note: (event) => history.note(event),
    differ: () =>
      events.length !== history.types.length || events.some(([type, , marks]) => history.marksOf(type) !== marks),
  };
}
