/** A player's own actions, from being given to being confirmed. Each is taken exactly once, however often the line breaks. */
import type { Json } from "../../core/index.ts";
import { type CheckedAction, portableAction } from "../../core/internal.ts";
import { expectWithin } from "../../values/internal.ts";
import { type Batch, bytesOf, ENVELOPE_BYTES, MAX_MESSAGE_BYTES } from "../protocol/messages.ts";

const MAX_BATCH_BYTES = MAX_MESSAGE_BYTES - ENVELOPE_BYTES;
/** Below what a relay allows, with room to send again all that a broken line has swallowed. */
const [BYTES_PER_MS, BURST_BYTES] = [40, 64 * 1024];

export interface SentBatch extends Batch {
  readonly checked: readonly CheckedAction[];
  /** The tick in which the prediction last took it, and the one whose frame has. Each is infinite until then. */
  guessedTick: number;
  takenTick: number;
}

export class Outbox {
  /** Sent, and in no frame that has been run. The oldest is first. */
  unconfirmed: SentBatch[] = [];
  #waiting: CheckedAction[] = [];
  /** The last action of each axis that is not at rest. */
  readonly #deflected = new Map<string, CheckedAction>();
  #lastNumber = 0;
  #lastTick = 0;
  #allowance = { bytes: BURST_BYTES, atMs: Number.NEGATIVE_INFINITY };

  get hasWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  give(action: CheckedAction): void {
    const { type, name } = action;
    // As in a sim, the last value within a tick stands.
    if (type === "axis" || type === "pointer") this.#waiting = this.#waiting.filter((other) => other.name !== name);
    if (type === "axis" && action.value !== 0) this.#deflected.set(name, action);
    else this.#deflected.delete(name);
    this.#waiting.push(action);
  }

  /** Returns what is waiting, as batches for the frame `tick`. What is too much for now waits on. */
  seal(tick: number, nowMs: number): SentBatch[] {
    const groups: CheckedAction[][] = [];
    let bytes = Number.POSITIVE_INFINITY;
    let allowed = Math.min(this.#allowance.bytes + (nowMs - this.#allowance.atMs) * BYTES_PER_MS, BURST_BYTES);
    for (const action of this.#waiting) {
      const size = sizeOf(action);
      if (size > allowed) break;
      allowed -= size;
      if (bytes + size > MAX_BATCH_BYTES) {
        groups.push([]);
        bytes = 0;
      }
      groups[groups.length - 1].push(action);
      bytes += size;
    }
    this.#waiting.splice(0, groups.flat().length);
    this.#allowance = { bytes: allowed, atMs: nowMs };
    this.#lastTick = Math.max(this.#lastTick, tick);
    const batches = groups.map((checked) => ({
      number: ++this.#lastNumber,
      tick: this.#lastTick,
      actions: checked.map(wireFormOf),
      checked,
      guessedTick: Number.POSITIVE_INFINITY,
      takenTick: Number.POSITIVE_INFINITY,
    }));
    this.unconfirmed.push(...batches);
    return batches;
  }

  /** `tick` is that of their frame, unless the client has jumped over it. */
  confirmUpTo(number: number, tick = Number.NEGATIVE_INFINITY): void {
    for (const batch of this.unconfirmed) if (batch.number <= number) batch.takenTick = tick;
    this.unconfirmed = this.unconfirmed.filter((batch) => batch.number > number);
  }

  /**
   * On a new line, whose relay has the batches up to `lastBatch`: returns those to send again. The seat's controls were
   * released meanwhile, so each axis is given anew. A button is not: the game has seen its press and its release, and
   * would act on both again.
   */
  resume(lastBatch: number): SentBatch[] {
    this.#lastNumber = Math.max(this.#lastNumber, lastBatch);
    const waitingNames = new Set(this.#waiting.map(({ name }) => name));
    for (const [name, action] of this.#deflected) if (!waitingNames.has(name)) this.#waiting.push(action);
    return this.unconfirmed.filter(({ number }) => number > lastBatch);
  }
}

export function expectSendable(action: CheckedAction): void {
  if (action.type === "intent")
    expectWithin(sizeOf(action), MAX_BATCH_BYTES, `the intent ${action.name}`, "bytes in a match");
}

/** It names no player, because the relay adds that. */
function wireFormOf(action: CheckedAction): Json {
  const { player: _, ...rest } = portableAction(action);
  return rest;
}

function sizeOf(action: CheckedAction): number {
  return bytesOf(JSON.stringify(wireFormOf(action))) + 1;
}
