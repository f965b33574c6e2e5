/** A relay and its clients on a made-up network, as a test sees them. */
import type { Game } from "../../../src/core/index.ts";
import type { Match, MatchOptions, RelayLimits } from "../../../src/net/index.ts";

export interface NetworkConditions {
  /** One way, so the round trip to the relay is twice this. Default 0. */
  delayMs?: number;
  /** Each message takes up to this much longer. Default 0. */
  jitterMs?: number;
  /** How often a client's line carries nothing for up to two seconds, and then all of it. Default 0. */
  stallsPerMinute?: number;
  /** How often a client's line breaks, with what is on it, and stays down for up to two seconds. Default 0. */
  dropsPerMinute?: number;
}

export interface TestNetworkOptions extends NetworkConditions {
  /** The same seed gives the same delays and faults. Default 1. */
  readonly seed?: number;
  readonly limits?: Partial<RelayLimits>;
}

export interface TestClient<G extends Game = Game> {
  /** Throws if the client is still waiting, or was refused. */
  readonly match: Match<G>;
  readonly hasJoined: boolean;
  /** Of its own line. They start as the network's, and may be changed at any time. */
  readonly conditions: NetworkConditions;
  /** While it is set the client gets no frames, as in a hidden tab. */
  isHidden: boolean;
  /** Holds back all that is sent in either direction for so long. */
  stall(ms: number): void;
  /** Breaks the line, and keeps it down for so long. Default 0. The client comes back by itself. */
  drop(ms?: number): void;
  /** As a laptop that is shut for so long: the line breaks, and the client and its clock stand still. */
  sleep(ms: number): void;
}

export interface TestNetwork {
  readonly nowMs: number;
  /** As `joinRoom`. The room is `"test"` unless one is named. The client joins as the network runs. */
  join<G extends Game>(game: G, options?: Partial<MatchOptions<G>>): TestClient<G>;
  /** Lets time pass, at 60 frames a second. In each, `beforeFrame` runs, and then the `update` of every match. */
  run(ms: number, beforeFrame?: () => void): void;
  /** As `run`, until `isDone` returns true. Throws after `maxMs`, 60,000 by default. */
  runUntil(isDone: () => boolean, maxMs?: number): void;
  /**
   * Runs with no new faults until every action has been taken, and every client that is still in a match has confirmed the
   * same tick and had its checks compared. Their states can then be compared.
   */
  settle(): void;
}
