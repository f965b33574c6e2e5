/** The check of a run's events against a fixture's, for every tool that plays one. */
import type { Fingerprints } from "../file/fingerprints.ts";
import type { EventHistory } from "../history/event-history.ts";

/** Whether a whole run had the recorded types of event and no others, at the recorded ticks and with the recorded payloads. */
export function hasSameEvents(history: EventHistory, recorded: Fingerprints["events"]): boolean {
  return (
    recorded.length === history.types.length && recorded.every(([type, , marks]) => history.marksOf(type) === marks)
  );
}
