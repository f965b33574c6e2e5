/** A match that has begun: it runs the confirmed sim and the predicted one as time and frames allow, and sends the player's actions. */
import type { Frame } from "../../core/index.ts";
import type { CheckedAction, Simulation } from "../../core/internal.ts";
import { expectFinite, systemFailureOf } from "../../replay/internal.ts";
import { fail } from "../../values/internal.ts";
import type { ClientMessage } from "../protocol/messages.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";
import { meansAway } from "./give-frame.ts";
import { HeldIntents, hasIntentsWithEntities } from "./held-intents.ts";
import { expectSendable, Outbox, type SentBatch } from "./outbox.ts";
import { Pace, type PaceOptions } from "./pace.ts";
import { Prediction } from "./prediction.ts";
import type { RelayClock } from "./relay-clock.ts";

/** More to confirm than this is catching up, whose ticks are not shown. */
const CATCH_UP_SECONDS = 1;
/** The longest that one call catches up for. */
const CATCH_UP_BUDGET_MS = 50;
/** Actions go out with each tick, but no closer together than the first, and no further apart than the second. */
const [LEAST_GAP_MS, MOST_GAP_MS] = [5, 50];

export interface PlayOptions extends PaceOptions {
  readonly player: number | null;
  readonly startedAtMs: number;
  readonly clock: RelayClock;
  now(): number;
  send(message: ClientMessage): void;
}

export class Play {
  readonly player: number | null;
  readonly confirmedJournal: Simulation["journal"];
  readonly run: ConfirmedRun;
  readonly prediction: Prediction | undefined;
  /** The one to draw. */
  readonly sim: Simulation;
  /** Is called before actions go out, for devices that are read once a tick. */
  onInputDue: (() => void) | undefined;
  readonly #options: PlayOptions;
  readonly #pace: Pace;
  readonly #outbox = new Outbox();
  readonly #heldIntents: HeldIntents | undefined;
  #isOnline = false;
  #sentAtMs = Number.NEGATIVE_INFINITY;

  constructor(run: ConfirmedRun, options: PlayOptions) {
    this.player = options.player;
    this.confirmedJournal = run.sim.journal;
    this.run = run;
    this.prediction = options.prediction > 0 ? new Prediction(run.sim) : undefined;
    this.sim = this.prediction?.sim ?? run.sim;
    this.sim.takeInputFrom(this);
    if (this.prediction && hasIntentsWithEntities(this.sim.game))
      this.#heldIntents = new HeldIntents(this.sim, run.sim, this.#outbox);
    this.#options = options;
    this.#pace = new Pace(this.sim, options, options.clock, options.startedAtMs, options.now());
  }

  /** Whether every action that the player has given is confirmed, or too late for the run. */
  get isIdle(): boolean {
    const hasUnsent = this.#outbox.hasWaiting || this.#heldIntents?.isEmpty === false;
    return this.run.hasEnded || (!hasUnsent && this.#outbox.unconfirmed.length === 0);
  }

  /** Whether every frame that has come has been run. */
  get isCurrent(): boolean {
    return this.run.hasEnded || this.run.sim.tick === this.run.received;
  }

  act(action: CheckedAction): void {
    const player = this.player ?? fail("bad-call", "a spectator cannot act");
    if (meansAway(this.sim.game, action.name)) fail("bad-call", `only the match itself presses "${action.name}"`);
    expectFinite(action, "an action in a match");
    expectSendable(action);
    if (!this.run.hasEnded) (this.#heldIntents ?? this.#outbox).give({ ...action, player });
  }

  /** On a new line, whose relay has the seat's batches up to `lastBatch`. */
  goOnline(lastBatch: number, hasJumped: boolean): void {
    this.#isOnline = true;
    if (hasJumped) {
      this.#outbox.confirmUpTo(lastBatch);
      this.prediction?.abandon();
    }
    this.#send(this.#outbox.resume(lastBatch));
  }

  goOffline(): void {
    this.#isOnline = false;
  }

  /** Throws what a renderer's followers throw, but not what the game does: that is the confirmed sim's `crash`. */
  frame(nowMs: number): Frame {
    const { run, prediction } = this;
    const nextTick = this.#pace.tick + 1;
    const frame = this.#pace.frame(nowMs, run.received);
    if (frame.ticks > 0) this.onInputDue?.();
    if (nowMs - this.#sentAtMs >= (frame.ticks > 0 ? LEAST_GAP_MS : MOST_GAP_MS)) this.sendActions(nowMs, nextTick);

    const upTo = Math.min(run.received, this.#pace.tick);
    const isCatchingUp = !run.hasEnded && upTo - run.sim.tick > CATCH_UP_SECONDS * this.sim.game.tickRate;
    if (isCatchingUp) this.#catchUp(upTo, nowMs);
    else while (run.sim.tick < upTo && !run.hasEnded) this.#confirmTick(prediction);
    if (!run.sim.crash) {
      const mayGuess = run.sim.tick >= upTo && !run.hasEnded;
      prediction?.runTo(mayGuess ? this.#pace.tick : run.sim.tick, this.#outbox.unconfirmed);
      this.#heldIntents?.forgetConfirmed();
    }
    return frame;
  }

  /** While nobody asks for frames, as in a hidden tab: keeps the confirmed run up to date, and predicts nothing. */
  keepUp(nowMs: number): void {
    this.onInputDue?.();
    if (nowMs - this.#sentAtMs >= MOST_GAP_MS) this.sendActions(nowMs);
    this.#catchUp(this.run.received, nowMs);
    this.#pace.tick = Math.max(this.#pace.tick, this.run.sim.tick);
  }

  /** For when no frame may come for a while. */
  sendInputNow(): void {
    this.onInputDue?.();
    this.sendActions(this.#options.now());
  }

  sendActions(nowMs: number, nextTick = this.#pace.tick + 1): void {
    this.#heldIntents?.release();
    if (!this.#isOnline || !this.#outbox.hasWaiting) return;
    this.#sentAtMs = nowMs;
    this.#send(this.#outbox.seal(this.#pace.frameFor(nextTick, nowMs), nowMs));
  }

  dispose(): void {
    this.prediction?.sim.dispose();
    this.run.sim.dispose();
  }

  #send(batches: readonly SentBatch[]): void {
    for (const { number, tick, actions } of batches) this.#options.send({ type: "actions", number, tick, actions });
  }

  #catchUp(upTo: number, sinceMs: number): void {
    const { run } = this;
    if (run.sim.tick >= upTo || run.hasEnded) return;
    this.prediction?.abandon();
    for (const observer of this.sim.observers) observer.catchingUp?.();
    do this.#confirmTick(undefined);
    while (run.sim.tick < upTo && !run.hasEnded && this.#options.now() - sinceMs < CATCH_UP_BUDGET_MS);
  }

  #confirmTick(prediction: Prediction | undefined): void {
    for (const entry of this.run.feed())
      if (entry.player === this.player && "number" in entry)
        this.#outbox.confirmUpTo(entry.number, this.run.sim.tick + 1);
    prediction?.confirm();
    systemFailureOf(() => this.run.sim.advance());
  }
}
