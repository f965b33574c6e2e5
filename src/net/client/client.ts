/** One client of a relay, from its hello to its end, with no socket and no clock of its own. */
import { createSim, type Frame, type Game, type ReadonlySim, type Result } from "../../core/index.ts";
import { disposingOnFailure, internalsOf, readOnly } from "../../core/internal.ts";
import type { Replay } from "../../replay/index.ts";
import type { Packed } from "../../replay/internal.ts";
import { attempt, messageOf, raise, TicktapeError, unlessThrows } from "../../values/internal.ts";
import {
  type AgreedOn,
  type Farewell,
  fitsAMessage,
  type Hello,
  PROTOCOL_VERSION,
  type Start,
} from "../protocol/messages.ts";
import { ConfirmedRun } from "./confirmed-run.ts";
import { Desyncs, type ReplayRange } from "./desyncs.ts";
import { Link, type LinkEvents, type Platform } from "./link.ts";
import type { Desync, Match, MatchOptions } from "./match-api.ts";
import { checkMatchOptions } from "./options.ts";
import { Play } from "./play.ts";
import { RelayClock } from "./relay-clock.ts";

/** A client whose `update` has not been called for so long keeps up by itself. */
const UNATTENDED_MS = 1000;
/** Each try asks another player. */
const STATE_TRIES = 3;
const STILL: Frame = { ticks: 0, alpha: 1, delta: 0 };

export interface ClientPlatform extends Platform {
  /** For the replay's `recordedOn`. */
  readonly name: string;
  /** Is called once: when the match can be played, or it is clear that it cannot. */
  settled(result: Result<Match, unknown>): void;
  /** No more pulses are needed. */
  ended(): void;
}

export class Client implements Match {
  player: number | null = null;
  readonly secret: string;
  seats: readonly boolean[] = [];
  status: Match["status"] = "reconnecting";
  error: TicktapeError | null = null;
  agreedTick = 0;
  hasLeft = false;
  /** These two are there from when the client has settled as a match. */
  play!: Play;
  confirmed!: ReadonlySim;
  readonly #game: Game;
  readonly #options: MatchOptions;
  readonly #checked: ReturnType<typeof checkMatchOptions>;
  readonly #platform: ClientPlatform;
  readonly #link: Link;
  readonly #clock = new RelayClock();
  #desyncs: Desyncs | undefined;
  /** Set once it has a run to resume. */
  #startedAtMs: number | undefined;
  #hasSeats = false;
  #isClosed = false;
  #isWelcome = false;
  #isSettled = false;
  #badStates = 0;
  #updatedAtMs = 0;

  constructor(game: Game, options: MatchOptions, platform: ClientPlatform) {
    this.#checked = checkMatchOptions(game, options);
    this.#game = game;
    this.#options = options;
    this.#platform = platform;
    this.secret =
      options.secret ?? Array.from({ length: 4 }, () => platform.random().toString(16).padStart(8, "0")).join("");
    this.#link = new Link(platform, {
      opened: () => this.#link.send(this.#hello()),
      received: (message) => this.#guarded(() => this.#receive(message)),
      interrupted: () => (this.status === "ended" ? this.#end(null) : this.#goOffline("reconnecting")),
      ended: (farewell) => this.#end(this.status === "ended" ? null : errorOf(farewell, this.#isSettled)),
    });
  }

  get sim(): ReadonlySim {
    return this.play.sim;
  }
  get confirmedTick(): number {
    return this.confirmed.tick;
  }
  get desync(): Desync | null {
    return this.#desyncs?.latest ?? null;
  }
  get roundTripMs(): number {
    return this.#clock.roundTripMs;
  }
  get rollbacks(): number {
    return this.play.prediction?.rollbacks ?? 0;
  }
  get rolledBackTicks(): number {
    return this.play.prediction?.rolledBackTicks ?? 0;
  }

  act(action: unknown): void {
    this.play.sim.act(action);
  }

  update(): Frame {
    if (this.hasLeft) return STILL;
    const { run, prediction } = this.play;
    this.#updatedAtMs = this.#platform.now();
    const frame = prediction?.fault ? STILL : this.play.frame(this.#updatedAtMs);
    if (prediction?.fault) this.#quit(prediction.fault);
    this.pulse();
    const error = prediction?.fault ?? run.sim.crash;
    return error ? raise(error) : frame;
  }

  replay(range?: ReplayRange): Replay {
    return (this.#desyncs as Desyncs).replay(range);
  }

  leave(): void {
    if (this.hasLeft) return;
    this.hasLeft = true;
    this.play?.sendActions(this.#platform.now());
    this.#quit(null);
    // Save the externals before they are disposed of, as the replay's last keyframe needs their state.
    attempt(() => this.play.run.sim.capture());
    this.play?.dispose();
  }

  /** Does what time alone brings about. Its platform calls it a few times a second, and every message does too. */
  pulse(): void {
    if (this.#isClosed) return;
    const nowMs = this.#platform.now();
    this.#clock.wake(nowMs);
    this.#link.pulse(nowMs);
    if (this.#isSettled && nowMs - this.#updatedAtMs > UNATTENDED_MS) this.#guarded(() => this.play.keepUp(nowMs));
    this.#desyncs?.diagnosis?.pulse(nowMs);
    const run = this.play?.run;
    if (this.status === "playing") for (const report of run.reports.take(nowMs)) this.#link.send(report);
    if (this.#isWelcome && this.#clock.takePing(nowMs))
      this.#link.send({ type: "ping", sentAtMs: nowMs, confirmedTick: run?.sim.tick ?? 0 });
  }

  #hello(): Hello {
    const run = this.play?.run;
    return {
      type: "hello",
      protocol: PROTOCOL_VERSION,
      terms: this.#checked.terms,
      secret: this.secret,
      spareSeed: this.#platform.random(),
      wantsOwnSeat: !this.#options.spectator && (run !== undefined || this.#options.secret != null),
      seat: this.#options.seat,
      wantsFreshState: this.#badStates > 0,
      ...(this.#startedAtMs !== undefined && { resume: { startedAtMs: this.#startedAtMs, upTo: run.received } }),
    };
  }

  #receive(message: Parameters<LinkEvents["received"]>[0]): void {
    const nowMs = this.#platform.now();
    this.#clock.wake(nowMs);
    switch (message.type) {
      case "welcome":
        [this.player, this.#isWelcome] = [message.player, true];
        break;
      case "seats":
        if (this.#hasSeats && message.seats.join() === this.seats.join()) break;
        [this.seats, this.#hasSeats] = [Object.freeze(message.seats), true];
        if (!this.#isSettled) this.#options.onWaiting?.(this.seats);
        break;
      case "pong":
        this.#clock.note(message.sentAtMs, message.relayMs, nowMs);
        this.agreedTick = message.agreedTick;
        break;
      case "start":
        this.#start(message);
        break;
      case "frames":
        this.play.run.receive(message.upTo, message.frames);
        break;
      case "state-wanted":
        this.#link.send({ type: "state", block: 0, packed: null, ...this.#stateToGive() });
        break;
      case "restart":
        if (!this.#takeOn(message.state, message.nextBlock, true)) break;
        this.status = "playing";
        this.play.prediction?.abandon();
        break;
      case "ended":
        [this.status, this.agreedTick] = ["ended", message.agreedTick];
        break;
      case "mismatch":
        this.#desyncs?.hear(message);
        break;
      case "evidence":
        this.#desyncs?.diagnosis?.receive(message);
        break;
    }
    if (!this.#isSettled && this.status === "playing" && this.#clock.samples > 0) {
      [this.#isSettled, this.#updatedAtMs] = [true, nowMs];
      this.#platform.settled({ ok: true, value: this });
    }
    this.pulse();
  }

  #start({ seed, startedAtMs, lastBatch, nextBlock, state, isRestart = false }: Start): void {
    this.play ??= this.#begin(seed, startedAtMs);
    if (!this.#takeOn(state, nextBlock, isRestart)) return;
    [this.status, this.#startedAtMs] = ["playing", startedAtMs];
    this.play.goOnline(lastBatch, state !== undefined);
  }

  /** Returns false if the state is not the agreed one, and the client has asked for another or given up. */
  #takeOn(state: AgreedOn | undefined, nextBlock: number, hasStrayed: boolean): boolean {
    const { run } = this.play;
    if (hasStrayed) this.#desyncs?.keepStrayedRun();
    const jumped = attempt(() => state && run.jumpTo(state));
    if (!jumped.ok) {
      const reason = `cannot catch up: ${messageOf(jumped.error)}`;
      if (++this.#badStates < STATE_TRIES) this.#link.lose(reason);
      else this.#end(new TicktapeError("bad-snapshot", reason, { cause: jumped.error }));
      return false;
    }
    this.#badStates = 0;
    run.reports.nextBlock = nextBlock;
    if (hasStrayed) this.#link.send({ type: "restarted" });
    return true;
  }

  /** Before the match, that is the save to open the room from. */
  #stateToGive(): { readonly block?: number; readonly packed: Packed | null } | undefined {
    if (!this.play) return { packed: this.#checked.opening ?? null };
    const offered = unlessThrows(() => this.play.run.offerState());
    return offered && fitsAMessage(offered.packed) ? offered : undefined;
  }

  #begin(seed: number, startedAtMs: number): Play {
    const { level, config, build } = this.#options;
    const sim = internalsOf(createSim(this.#game, { seed, level, config }));
    this.confirmed = readOnly(sim);
    return disposingOnFailure(sim, () => {
      const run = new ConfirmedRun(sim, { recordedOn: this.#platform.name, build });
      const line = { player: this.player, now: () => this.#platform.now(), send: this.#link.send.bind(this.#link) };
      this.#desyncs = new Desyncs(run, line);
      return new Play(run, { ...this.#checked, ...line, startedAtMs, clock: this.#clock });
    });
  }

  /** No caller is there to be thrown to, so an error ends the match, and is its `error`. */
  #guarded(work: () => void): void {
    const done = attempt(work);
    if (done.ok) return;
    const { error } = done;
    this.#quit(
      error instanceof TicktapeError ? error : new TicktapeError("bad-call", messageOf(error), { cause: error }),
    );
  }

  #quit(error: TicktapeError | null): void {
    this.#link.send({ type: "leave" });
    this.#end(error);
  }

  #goOffline(status: Match["status"]): void {
    [this.status, this.#isWelcome] = [status, false];
    this.play?.goOffline();
  }

  #end(error: TicktapeError | null): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#goOffline("ended");
    this.error = error;
    this.#link.close();
    this.#desyncs?.diagnosis?.conclude();
    this.#platform.ended();
    if (this.#isSettled) return;
    this.play?.dispose();
    this.#platform.settled({
      ok: false,
      error: error ?? new TicktapeError("bad-call", "the client left before the match began"),
    });
  }
}

function errorOf({ kind, reason }: Farewell, isSettled: boolean): TicktapeError | null {
  if (kind === "stopped") return new TicktapeError("relay-stopped", reason);
  if (kind === "dropped") return new TicktapeError("connection-lost", `no connection to the relay: ${reason}`);
  return kind === "over" && isSettled
    ? null
    : new TicktapeError("relay-refused", `the relay refused this client: ${reason}`);
}
