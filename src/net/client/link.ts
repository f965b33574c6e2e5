/** A client's line to the relay. Once the client has been let in, a line that breaks or goes quiet is made again. */
import { attempt, isPlainObject } from "../../values/internal.ts";
import type { ClientMessage, Farewell, RelayMessage } from "../protocol/messages.ts";

const SILENT_MS = 5000;
/** Between the welcome and the start, when a large state may be on its way. */
const SILENT_BEFORE_START_MS = 30_000;
const GIVE_UP_MS = 120_000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [100, 2000];
/**
 * After a longer gap between two pulses, messages may be waiting for a client that was busy, so it is not held against
 * the relay. A second one with no message between is: the client could listen, and only its timers are slow.
 */
const LONGEST_PULSE_MS = 1000;

export interface Socket {
  send(text: string): void;
  close(): void;
}

export interface SocketEvents {
  opened(): void;
  received(text: string): void;
  closed(reason: string): void;
}

/** The clock, sockets and randomness that a client runs on. Tests give it simulated ones. */
export interface Platform {
  /** Milliseconds, from any origin. */
  now(): number;
  /** Opens a socket to the room. It calls none of `events` before it returns. */
  connect(events: SocketEvents): Socket;
  /** From 0 to 2^32 - 1. No other client may be able to guess it. */
  random(): number;
}

export interface LinkEvents {
  /** The socket is open, and the relay waits for a hello. */
  opened(): void;
  received(message: Exclude<RelayMessage, { type: "farewell" }>): void;
  /** Another socket will be opened. */
  interrupted(): void;
  /** With `dropped`, the relay could not be reached. */
  ended(farewell: Farewell): void;
}

export class Link {
  readonly #platform: Platform;
  readonly #events: LinkEvents;
  #socket: Socket | undefined;
  #isOpen = false;
  #isEnded = false;
  #wasWelcome = false;
  #pulseAtMs: number;
  #wasPulseLate = false;
  /** Since the last message, or since the last socket was made or lost. */
  #quietMs = 0;
  /** Since the last welcome was followed by a loss. */
  #lostMs: number | undefined;
  #patienceMs = SILENT_MS;
  #retryMs = FIRST_RETRY_MS;

  constructor(platform: Platform, events: LinkEvents) {
    this.#platform = platform;
    this.#events = events;
    this.#pulseAtMs = platform.now();
    this.#connect();
  }

  /** A message is lost if no socket is open. */
  send(message: ClientMessage): void {
    if (this.#isOpen) this.#socket?.send(JSON.stringify(message));
  }

  pulse(nowMs: number): void {
    if (this.#isEnded) return;
    const gapMs = nowMs - this.#pulseAtMs;
    const passedMs = this.#wasPulseLate ? gapMs : Math.min(gapMs, LONGEST_PULSE_MS);
    [this.#pulseAtMs, this.#wasPulseLate] = [nowMs, gapMs > LONGEST_PULSE_MS];
    this.#quietMs += passedMs;
    if (this.#lostMs !== undefined) this.#lostMs += passedMs;
    if (this.#socket && this.#quietMs > this.#patienceMs)
      this.lose(`the relay has been silent for ${this.#patienceMs / 1000} s`);
    // The pulse after a late one may come too late for the seat.
    if (!this.#socket && !this.#isEnded && (this.#quietMs >= this.#retryMs || this.#wasPulseLate)) {
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
      this.#connect();
    }
  }

  /** Drops the socket. Another is tried if the client was let in before, and the time to reconnect has not run out. */
  lose(reason: string): void {
    this.#drop();
    this.#lostMs ??= 0;
    if (this.#wasWelcome && this.#lostMs < GIVE_UP_MS) this.#events.interrupted();
    else this.#end({ kind: "dropped", reason });
  }

  close(): void {
    this.#isEnded = true;
    this.#drop();
  }

  #connect(): void {
    this.#quietMs = 0;
    this.#patienceMs = SILENT_MS;
    const socket = this.#platform.connect({
      opened: () => {
        if (socket !== this.#socket) return;
        this.#isOpen = true;
        this.#events.opened();
      },
      received: (text) => socket === this.#socket && this.#receive(text),
      closed: (reason) => socket === this.#socket && this.lose(reason),
    });
    this.#socket = socket;
  }

  #receive(text: string): void {
    [this.#quietMs, this.#pulseAtMs, this.#wasPulseLate] = [0, this.#platform.now(), false];
    const parsed = attempt(() => JSON.parse(text));
    const message = (parsed.ok && isPlainObject(parsed.value) ? parsed.value : {}) as Partial<RelayMessage>;
    if (message.type === "farewell") {
      const farewell = message as Farewell;
      if (farewell.kind === "dropped") this.lose(farewell.reason);
      else this.#end(farewell);
      return;
    }
    if (message.type === "welcome") [this.#wasWelcome, this.#lostMs, this.#retryMs] = [true, undefined, FIRST_RETRY_MS];
    if (message.type === "welcome" || message.type === "start")
      this.#patienceMs = message.type === "start" ? SILENT_MS : SILENT_BEFORE_START_MS;
    if (this.#wasWelcome) this.#events.received(message as Parameters<LinkEvents["received"]>[0]);
    else this.#end({ kind: "dropped", reason: "what answered is not a ticktape relay" });
  }

  #drop(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#isOpen = false;
    this.#quietMs = 0;
    socket?.close();
  }

  #end(farewell: Farewell): void {
    this.close();
    this.#events.ended(farewell);
  }
}
