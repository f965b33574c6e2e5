/** A test world as tests see it. Names, payloads and fields are typed from the game, and every read is a copy. */
/// <reference lib="esnext.disposable" preserve="true" />
import type {
  AnyComponent,
  ClockDeclaration,
  ComponentValue,
  Entity,
  Fields,
  Game,
  GameEvent,
  Resource,
  Sim,
  Values,
} from "../../src/core/index.ts";
import type { Given, PerComponent, Stored, Term } from "../../src/core/internal.ts";
import type { Replay } from "../../src/replay/index.ts";
import type { Plain } from "../../src/values/internal.ts";

export type EntityOrName = Entity | string;

export interface Budget {
  /** How many ticks it may take. Default: one minute at the game's tick rate. */
  readonly maxTicks?: number;
}

type Reads = "tick" | "level" | "outcome" | "time" | "hash" | "events" | "snapshot" | "diagnostics";
type Drives = "step" | "act" | "press" | "release" | "setAxis" | "setPointer" | "dispatch" | "debug";

export interface TestWorld<G extends Game = Game> extends Pick<Sim<G>, Reads | Drives>, Disposable {
  spawn(...values: ComponentValue[]): Entity;
  spawn(name: string, ...values: ComponentValue[]): Entity;
  /** Changes the listed fields, and first adds the component if the entity lacks it. */
  set<F extends Fields>(entity: EntityOrName, component: AnyComponent & Stored<F>, values: Given<NoInfer<F>>): void;
  /** Adds the component, or replaces every field of it. */
  set(entity: EntityOrName, value: ComponentValue): void;
  remove(entity: EntityOrName, component: AnyComponent): void;
  despawn(entity: EntityOrName): void;
  /** Changes the listed fields. */
  setResource<F extends Fields>(resource: Resource<F>, values: Given<NoInfer<F>>): void;
  /** Of the game's clock, unless another is given. */
  setTimeScale(scale: number, clock?: ClockDeclaration): void;

  /** Steps until a tick emits an event of this type, and returns the event. Earlier events do not count. */
  stepUntil(eventType: string, budget?: Budget): GameEvent;
  /** Steps until the condition holds, and returns how many ticks that took: 0 if it holds already. */
  stepUntil(condition: (world: TestWorld<G>) => unknown, budget?: Budget): number;

  /** The living entity that has this name. Fails if none has. */
  entity(name: string): Entity;
  /** Whether the entity exists and, if a component is given, has it. */
  has(entity: EntityOrName, component?: AnyComponent): boolean;
  /** `undefined` if the entity lacks the component. A name that no living entity has is an error. */
  get<F extends Fields>(entity: EntityOrName, component: AnyComponent & Stored<F>): Values<F> | undefined;
  /** One row per entity, ascending: the values of each listed component, then the entity. */
  query<const Terms extends readonly Term[]>(terms: Terms): Plain<[...PerComponent<Terms, "write">, entity: Entity]>[];
  count(terms?: AnyComponent | readonly Term[]): number;
  resource<F extends Fields>(resource: Resource<F>): Values<F>;

  /** The scenario so far, which may go on afterwards. Refused unless the world runs a game's own schedule. */
  replay(): Replay;
  /** Replays it, and then writes it. A file that holds anything else is kept, unless `overwrite` is set. */
  saveReplay(path: string | URL, options?: { readonly overwrite?: boolean }): Promise<void>;
  /** Lets go of the sim. Any later use, other than disposing again, is an error. */
  dispose(): void;
}
