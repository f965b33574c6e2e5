/** What a process or a page lends to a remote. */
import type { Game, ReadonlySim } from "../../../../src/core/index.ts";
import type { Replay } from "../../../../src/replay/index.ts";

export interface RemoteHost<G extends Game = Game> {
  /** The one sim, for good: starting a run rewinds it. */
  readonly sim: ReadonlySim<G>;
  /** From a flight recorder on that sim. */
  replay(): Replay;
  /** Runs one tick. Default: the sim's own `step`. */
  step?(): void;
  /** For a host that runs ticks by itself. */
  pause?(): void;
  resume?(): void;
  /** A wall clock, in milliseconds. With it, a long step returns early and says so. */
  now?(): number;
}
