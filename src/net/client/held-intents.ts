/**
 * An intent that names an entity of the prediction waits here until that entity is confirmed, and leaves with its true
 * number. So the relay, the other clients and the replay only ever meet plain actions.
 */
import type { Entity, Game } from "../../core/index.ts";
import { type CheckedAction, checkAction, type Simulation } from "../../core/internal.ts";
import { type Birth, Births } from "./births.ts";
import { expectSendable, type Outbox } from "./outbox.ts";
import { Sighting } from "./sighting.ts";

/** It has as many digits as any. */
const LONGEST_ENTITY = 1e9;

interface Waiting {
  readonly action: CheckedAction;
  /** The predicted entities that it names. */
  readonly awaited: readonly Birth[];
  readonly sighting: Sighting | undefined;
}

export function hasIntentsWithEntities({ actions }: Game): boolean {
  return actions.some((declared) => declared.kind === "intent" && declared.shape.holdsEntities);
}

export class HeldIntents {
  readonly #confirmed: Simulation;
  readonly #outbox: Outbox;
  readonly #seen: Births;
  readonly #born: Births;
  readonly #queue: Waiting[] = [];

  constructor(predicted: Simulation, confirmed: Simulation, outbox: Outbox) {
    this.#confirmed = confirmed;
    this.#outbox = outbox;
    this.#seen = new Births(predicted, () => true);
    this.#born = new Births(confirmed, () => !this.isEmpty);
  }

  get isEmpty(): boolean {
    return this.#queue.length === 0;
  }

  /** Later actions keep their place behind one that waits, as they may build on it. Only an axis goes ahead. */
  give(action: CheckedAction): void {
    const named = new Set<Entity>();
    this.#renumbered(action, (entity) => named.add(entity) && entity);
    const awaited = this.#seen.all.filter(({ entity }) => named.has(entity));
    if (awaited.length > 0) {
      expectSendable(this.#renumbered(action, (entity) => (entity < awaited[0].entity ? entity : LONGEST_ENTITY)));
      const sighting = new Sighting(this.#seen.all, this.#outbox.unconfirmed, action.player);
      this.#queue.push({ action, awaited, sighting });
    } else if (this.isEmpty || action.type === "axis") this.#outbox.give(action);
    else this.#queue.push({ action, awaited, sighting: undefined });
  }

  /** Call it when the prediction has been brought in line with the confirmed sim. */
  forgetConfirmed(): void {
    this.#seen.forgetUpTo(this.#confirmed.tick);
  }

  /** Moves to the outbox what need wait no longer. */
  release(): void {
    while (!this.isEmpty) {
      const { action, awaited, sighting } = this.#queue[0];
      const found = new Map<Entity, Entity>();
      for (const birth of awaited.toReversed()) {
        const entity = sighting?.find(birth, this.#born.all, this.#confirmed.tick);
        if (entity === undefined) return;
        found.set(birth.entity, entity);
      }
      this.#queue.shift();
      let namesAny = awaited.length === 0;
      const renumbered = this.#renumbered(action, (seen) => {
        const entity = found.get(seen) ?? seen;
        namesAny ||= entity !== 0;
        return entity;
      });
      if (namesAny) this.#outbox.give(renumbered);
    }
    this.#born.all = [];
  }

  #renumbered(action: CheckedAction, renumber: (entity: Entity) => Entity): CheckedAction {
    return checkAction(this.#confirmed.game, action, (entity) => renumber(entity as Entity));
  }
}
