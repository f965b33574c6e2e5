/** One client of a test network, and its line to the relay. */
import type { Game, Result, Rng } from "../../../src/core/index.ts";
import type { Match, MatchOptions } from "../../../src/net/index.ts";
import { Client, type Member, type Relay, type Socket, type SocketEvents } from "../../../src/net/internal.ts";
import { fail, unwrap } from "../../../src/values/internal.ts";
import type { NetworkConditions, TestClient } from "./network-api.ts";
import { type Timeline, Wire } from "./wire.ts";

const LONGEST_FAULT_MS = 2000;

export class TestLine implements TestClient {
  readonly conditions: NetworkConditions;
  readonly client: Client;
  isHidden = false;
  /** Until when it is stalled or down. */
  troubledUntilMs = 0;
  readonly #relay: Relay;
  readonly #timeline: Timeline;
  readonly #rng: Rng;
  #settled: Result<Match, unknown> | undefined;
  #stalledUntilMs = 0;
  #downUntilMs = 0;
  #asleepUntilMs = 0;
  #sleptMs = 0;
  #cut = (): void => {};

  constructor(
    game: Game,
    options: MatchOptions,
    relay: Relay,
    timeline: Timeline,
    rng: Rng,
    conditions: NetworkConditions,
  ) {
    this.conditions = { ...conditions };
    this.#relay = relay;
    this.#timeline = timeline;
    this.#rng = rng;
    // No two machines' clocks agree.
    const clockOffsetMs = rng.next() * 1e6;
    this.client = new Client(game, options, {
      name: "a test network",
      now: () => Math.max(timeline.nowMs, this.#asleepUntilMs) - this.#sleptMs + clockOffsetMs,
      random: () => Math.floor(rng.next() * 2 ** 32),
      connect: (events) => this.#connect(options, events),
      settled: (result) => {
        this.#settled = result;
      },
      ended() {},
    });
  }

  get hasJoined(): boolean {
    return this.#settled?.ok === true;
  }

  get isAsleep(): boolean {
    return this.#timeline.nowMs < this.#asleepUntilMs;
  }

  get match(): Match {
    return unwrap(
      this.#settled ?? fail("bad-call", "the client has not joined yet: fill the room, and run the network"),
    );
  }

  stall(ms: number): void {
    this.#stalledUntilMs = Math.max(this.#stalledUntilMs, this.#timeline.nowMs + ms);
    this.troubledUntilMs = Math.max(this.troubledUntilMs, this.#stalledUntilMs);
  }

  drop(ms = 0): void {
    this.#downUntilMs = Math.max(this.#downUntilMs, this.#timeline.nowMs + ms);
    this.troubledUntilMs = Math.max(this.troubledUntilMs, this.#downUntilMs);
    this.#cut();
  }

  sleep(ms: number): void {
    this.#asleepUntilMs = Math.max(this.#asleepUntilMs, this.#timeline.nowMs) + ms;
    this.#sleptMs += ms;
    this.drop(this.#asleepUntilMs - this.#timeline.nowMs);
  }

  /** The faults of a stretch of time. */
  suffer(ms: number): void {
    const { stallsPerMinute = 0, dropsPerMinute = 0 } = this.conditions;
    const rng = this.#rng;
    if (rng.next() < (stallsPerMinute * ms) / 60_000) this.stall(rng.next() * LONGEST_FAULT_MS);
    if (rng.next() < (dropsPerMinute * ms) / 60_000) this.drop(rng.next() * LONGEST_FAULT_MS);
  }

  #arrivalMs(): number {
    const { delayMs = 0, jitterMs = 0 } = this.conditions;
    return Math.max(this.#timeline.nowMs, this.#stalledUntilMs) + delayMs + this.#rng.next() * jitterMs;
  }

  #connect({ room, spectator = false }: MatchOptions, events: SocketEvents): Socket {
    const [relay, timeline] = [this.#relay, this.#timeline];
    const [up, down] = [0, 1].map(() => new Wire(timeline, () => this.#arrivalMs()));
    let member: Member | undefined;
    const hangUp = (): void => member && relay.disconnect(member, timeline.nowMs);
    this.#cut = () => {
      up.cut();
      down.cut();
      // Each end notices in its own time, so a client may be back before the relay has missed it.
      timeline.at(timeline.nowMs + this.#rng.next() * 500, hangUp);
      timeline.at(timeline.nowMs + this.#rng.next() * 100, () => events.closed("the line is down"));
    };
    if (timeline.nowMs < this.#downUntilMs) this.#cut();
    up.carry(() => {
      down.carry(events.opened);
      const connection = {
        send: (text: string) => down.carry(() => events.received(text), text.length),
        close: () => down.carry(() => events.closed("the relay has closed the connection")),
        unreadBytes: () => down.bytes,
      };
      member = relay.connect(connection, { room, spectator }, timeline.nowMs);
    });
    return {
      send: (text) => up.carry(() => member && relay.receive(member, text, timeline.nowMs)),
      close: () => up.carry(hangUp),
    };
  }
}
