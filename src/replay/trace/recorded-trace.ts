/** What a replay's file says that its run did, in the form in which runs are compared. */
import { firstTickOf, type Replay } from "../replay.ts";
import type { Trace } from "./trace.ts";

export function recordedTrace(replay: Replay): Trace {
  const { checks, outcome, finalHash } = replay.expected;
  return {
    firstTick: firstTickOf(replay),
    checks: [...checks],
    closingCheck: Number.parseInt(finalHash.slice(8), 16),
    changes: [],
    outcome,
    crash: replay.crash ?? undefined,
  };
}
