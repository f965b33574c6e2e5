/** One connection to the relay, and whether it keeps within the limits. */
import { fail } from "../../values/internal.ts";
import { Allowance } from "../protocol/allowance.ts";
import {
  type Checks,
  type Farewell,
  type Hello,
  MAX_MESSAGE_BYTES,
  MAX_STATE_BYTES,
  type RelayMessage,
} from "../protocol/messages.ts";
import type { ClientRun } from "./client-run.ts";
import type { Limits } from "./limits.ts";

/** A socket, as the relay needs it. `close` may tell the relay of its own closing; the others do not call back. */
export interface Connection {
  send(text: string): void;
  close(farewell: Farewell): void;
  unreadBytes(): number;
}

/** What a client asks for in its address, where a load balancer and a sign-in can see it. */
export interface Destination {
  readonly room: string;
  readonly spectator: boolean;
}

export class Member {
  readonly connection: Connection;
  readonly destination: Destination;
  /** `null` for a spectator, and until it has a seat. */
  player: number | null = null;
  /** Whether it has all that it needs to take the next frame. */
  isPlaying = false;
  /** Its first message. */
  hello: Hello | undefined;
  /** Set once the match has begun. */
  run: ClientRun | undefined;
  /** A spectator's reports of blocks that the players have yet to agree on. */
  unjudged: Checks[] = [];
  /** Whether it has been given a state for having strayed, and has yet to say that it has taken it on. */
  owesRestart = false;
  /** What the relay has asked this client for and not yet received. Only these messages may be large. */
  owesState = false;
  owedEvidence = 0;
  readonly #limits: Limits;
  readonly #allowance = new Allowance();
  #heardAtMs: number;
  #behindSeconds = 0;
  #keptUpAtMs: number;

  constructor(connection: Connection, destination: Destination, limits: Limits, nowMs: number) {
    this.connection = connection;
    this.destination = destination;
    this.#limits = limits;
    this.#heardAtMs = this.#keptUpAtMs = nowMs;
  }

  send(message: RelayMessage): void {
    this.connection.send(JSON.stringify(message));
  }

  /** Throws if a message of this size is too much. */
  charge(bytes: number, nowMs: number): void {
    const { messagesPerSecond, bytesPerSecond } = this.#limits;
    const limit = this.owesState || this.owedEvidence > 0 ? MAX_STATE_BYTES : MAX_MESSAGE_BYTES;
    if (bytes > limit) fail("bad-value", `a message of ${bytes} bytes is over the limit of ${limit}`);
    this.#heardAtMs = nowMs;
    const seconds = Math.max(1 / messagesPerSecond, bytes > MAX_MESSAGE_BYTES ? 0 : bytes / bytesPerSecond);
    if (!this.#allowance.take(seconds, nowMs))
      fail("bad-value", `it sends more than ${messagesPerSecond} messages or ${bytesPerSecond} bytes a second`);
  }

  noteLag(seconds: number, nowMs: number): void {
    if (seconds <= this.#limits.behindSeconds || seconds < this.#behindSeconds) this.#keptUpAtMs = nowMs;
    this.#behindSeconds = seconds;
  }

  /** The farewell to send, if the client has gone silent or is too slow. */
  farewellAt(nowMs: number): Farewell | undefined {
    const { silentSeconds, unreadBytes, behindSeconds } = this.#limits;
    if (nowMs - this.#heardAtMs > silentSeconds * 1000)
      return { kind: "dropped", reason: `the client has been silent for ${silentSeconds} s` };
    if (this.connection.unreadBytes() > unreadBytes)
      return { kind: "dropped", reason: `the client is too slow: it has over ${unreadBytes} bytes left to read` };
    if (this.#behindSeconds > behindSeconds && nowMs - this.#keptUpAtMs > silentSeconds * 1000)
      return { kind: "refused", reason: `the client is too slow: its game is over ${behindSeconds} s behind` };
    return undefined;
  }
}
