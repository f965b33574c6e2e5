/**
 * A second sim that runs ahead of the confirmed one, on the guess that the others go on holding what they held. The confirmed
 * sim is always a state to go back to, so a predicted tick needs no checkpoint and no hash.
 */
import { type CheckedAction, portableAction, type Simulation, type StateImage } from "../../core/internal.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { TicktapeError } from "../../values/internal.ts";
import type { SentBatch } from "./outbox.ts";

export class Prediction {
  readonly sim: Simulation;
  rollbacks = 0;
  rolledBackTicks = 0;
  /** Set if running ahead has spoilt the confirmed sim. */
  fault: TicktapeError | undefined;
  readonly #confirmed: Simulation;
  /** What each tick after the confirmed one took. */
  #guesses: (readonly CheckedAction[])[] = [];
  /** A guessed tick that threw. Whether it really does is for its frame to show. */
  #crashTick = Number.POSITIVE_INFINITY;
  #isAbandoned = false;
  #image: StateImage | undefined;

  constructor(confirmed: Simulation) {
    this.#confirmed = confirmed;
    this.sim = confirmed.fork();
  }

  /** Call it when the confirmed sim has been given its next frame, and before it runs that. */
  confirm(): void {
    const { tick, controls } = this.#confirmed;
    if (this.#isAbandoned) return;
    if (tick + 1 >= this.#crashTick) this.#crashTick = Number.POSITIVE_INFINITY;
    if (this.#guesses.length > 0) {
      if (isSameInput(this.#guesses[0], controls.pending)) {
        this.#guesses.shift();
        return;
      }
      this.rollbacks++;
      this.rolledBackTicks += this.#guesses.length;
      this.#crashTick = Number.POSITIVE_INFINITY;
      this.#goBack("past");
    }
    for (const action of controls.pending) this.sim.controls.give(action);
    // Only a game that does not repeat itself can have ended here alone.
    this.#isAbandoned = this.sim.outcome !== null || systemFailureOf(() => this.sim.advance()) !== undefined;
    this.#checkApart();
  }

  /** The confirmed sim goes on alone. The next `runTo` starts from wherever that is then. */
  abandon(): void {
    this.#isAbandoned = true;
    this.#crashTick = Number.POSITIVE_INFINITY;
  }

  /** `own` are the player's batches that no frame has confirmed. One that is overdue is expected in the very next frame. */
  runTo(tick: number, own: readonly SentBatch[]): void {
    const { sim } = this;
    const confirmedTick = this.#confirmed.tick;
    if (this.#isAbandoned) this.#goBack("elsewhere");
    while (sim.tick < Math.min(tick, this.#crashTick - 1) && sim.outcome === null) {
      const next = sim.tick + 1;
      for (const batch of own) {
        if (Math.max(batch.tick, confirmedTick + 1) !== next) continue;
        batch.guessedTick = next;
        for (const action of batch.checked) sim.controls.give(action);
      }
      this.#guesses.push(sim.controls.pending.slice());
      if (!systemFailureOf(() => sim.advance())) continue;
      this.#crashTick = next;
      this.#goBack("past");
    }
    this.#checkApart();
  }

  #goBack(from: "past" | "elsewhere"): void {
    this.#guesses = [];
    this.#isAbandoned = false;
    this.#image = this.#confirmed.capture(this.#image);
    this.sim.restore({ ...this.#image, pending: [] }, from);
  }

  #checkApart(): void {
    const shared = this.#confirmed.externals.findChanged();
    if (shared === undefined) return;
    this.fault ??= new TicktapeError(
      "bad-call",
      `two sims share the state of the external ${shared}, as through a module, so one cannot run ahead: join with prediction: 0`,
    );
  }
}

function isSameInput(a: readonly CheckedAction[], b: readonly CheckedAction[]): boolean {
  return a.length === b.length && a.every((action, index) => textOf(action) === textOf(b[index]));
}

function textOf(action: CheckedAction): string {
  return JSON.stringify(portableAction(action));
}
