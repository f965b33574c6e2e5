/** What can be known of each new entity besides its number, which a rollback may give to another. It changes no state. */
import type { Entity, JsonObject } from "../../core/index.ts";
import type { Shape, Simulation } from "../../core/internal.ts";
import { plainOf } from "../../values/internal.ts";

export interface Birth {
  readonly entity: Entity;
  readonly tick: number;
  readonly system: string;
  /** The presses, releases and intents that the system had read since it began or last spawned, in order. */
  readonly causes: readonly { readonly name: string; readonly player: number }[];
  /** A bit for the player of each of those. */
  readonly players: number;
  /** Both as they were at the end of the tick. */
  readonly name: string | undefined;
  readonly components: readonly { readonly shape: Shape; readonly values: JsonObject }[];
}

export class Births {
  /** The oldest is first. */
  all: Birth[] = [];
  readonly #sim: Simulation;
  /** Of the running tick. */
  #spawned: Pick<Birth, "entity" | "system" | "causes">[] = [];
  #nextEntity: Entity;
  #system = "";
  #causes: Birth["causes"][number][] = [];

  /** It keeps the births of those ticks at whose end `isWanted` returns true. */
  constructor(sim: Simulation, isWanted: () => boolean) {
    this.#sim = sim;
    this.#nextEntity = sim.entities.nextEntity;
    const enter = (system: string): void => {
      this.#noteSpawns();
      this.#system = system;
      this.#causes = [];
    };
    sim.attach({ enter });
    sim.controls.onRead = (name, player, isNew) => {
      this.#noteSpawns();
      if (isNew) this.#causes.push({ name, player });
    };
    sim.observers.add({
      ticked: () => {
        this.#noteSpawns();
        if (isWanted()) this.#describeSpawns();
        this.#spawned = [];
      },
      rewound: () => {
        [this.all, this.#spawned] = [[], []];
        this.#nextEntity = sim.entities.nextEntity;
      },
    });
  }

  forgetUpTo(tick: number): void {
    this.all = this.all.filter((birth) => birth.tick > tick);
  }

  #noteSpawns(): void {
    const { nextEntity } = this.#sim.entities;
    if (this.#nextEntity === nextEntity) return;
    while (this.#nextEntity < nextEntity)
      this.#spawned.push({ entity: this.#nextEntity++, system: this.#system, causes: this.#causes });
    this.#causes = [];
  }

  #describeSpawns(): void {
    const { game, tick, world } = this.#sim;
    for (const { entity, system, causes } of this.#spawned) {
      const players = causes.reduce((bits, { player }) => bits | (1 << player), 0);
      const components = game.components
        .filter((component) => world.has(entity, component))
        .map((component) => ({ shape: component.shape, values: plainOf(world.get(entity, component)) as JsonObject }));
      this.all.push({ entity, tick, system, causes, players, name: world.nameOf(entity), components });
    }
  }
}
