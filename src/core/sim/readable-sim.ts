/** The half of a sim that reads its state. `Simulation` adds all that moves it. */

import { isScalar, type JsonObject, refuse, type Scalar } from "../../values/internal.ts";
import type { Game } from "../game/game.ts";
import type { Context, ReadContext } from "../game/system.ts";
import type { CellWriter } from "../kernel/cell-writer.ts";
import type { ReadonlyTime } from "../kernel/clock.ts";
import { hashed } from "../kernel/digests.ts";
import { hashState } from "../kernel/hash.ts";
import { type EventFilter, type GameEvent, Journal } from "../kernel/journal.ts";
import type { Outcome } from "../kernel/outcome.ts";
import { withGateShut } from "../kernel/run-systems.ts";
import { running } from "../kernel/running.ts";
import type { State, StateImage } from "../kernel/state.ts";
import { toHex } from "../math/xxh64.ts";
import { takeSnapshot } from "../snapshot/snapshot.ts";
import type { ReadonlyWorld } from "../store/world-api.ts";
import { createContext } from "./context.ts";
import { Externals } from "./externals.ts";
import { type EntityIndex, STATE, type StateReader } from "./tool-api.ts";

export class ReadableSim {
  readonly game: Game;
  readonly reader: StateReader;
  readonly entities: EntityIndex;
  readonly journal = new Journal();
  readonly externals: Externals;
  protected readonly state: State<Game>;
  protected readonly context: Context;
  protected readonly cells: CellWriter;

  constructor(state: State<Game>, cells: CellWriter) {
    this.game = state.game;
    this.state = state;
    this.entities = state.part(state.game.store);
    this.reader = {
      game: state.game,
      readWith: (read) => this.readWith(read),
      get tick() {
        return state.tick;
      },
      get groups() {
        return state.parts.length === 1 ? state.parts[0].groups : state.parts.flatMap(({ groups }) => groups);
      },
      get mayHoldNaN() {
        return hashed.hasMetNaN;
      },
      journal: this.journal,
      digest: () => hashState(state, cells),
      snapshot: () => takeSnapshot(state),
      [STATE]: state,
    };
    this.context = createContext(state, this.journal);
    this.externals = new Externals(state, this.context);
    this.cells = cells;
  }

  get tick(): number {
    return this.state.tick;
  }
  get seed(): number {
    return this.state.streams.seed;
  }
  get level(): string | null {
    return this.state.status.level;
  }
  get config(): JsonObject {
    return this.state.status.config;
  }
  get outcome(): Outcome | null {
    return this.state.status.outcome;
  }
  get world(): ReadonlyWorld {
    return this.context.world;
  }
  get time(): ReadonlyTime {
    return this.context.time;
  }
  get readContext(): ReadContext {
    const { world, time, config, level } = this.context;
    return { world, time, config, level };
  }

  readWith<T>(read: (context: ReadContext) => T): T {
    return withGateShut(this.state.gate, running.current, () => read(this.readContext));
  }

  /** A copy of the state alone, for `restore` and `snapshotOf`. */
  capture(reuse?: StateImage): StateImage {
    return this.state.capture(reuse);
  }

  diagnostics(): Record<string, Scalar> {
    return Object.fromEntries(
      Array.from(this.game.diagnostics, ([name, read]) => {
        const value: unknown = this.readWith(read);
        return [name, isScalar(value) ? value : refuse(`the diagnostic ${name}`, "a single value", value)];
      }),
    );
  }

  events(filter?: EventFilter): GameEvent[] {
    return this.journal.read(filter);
  }

  drainEvents(): GameEvent[] {
    return this.journal.drain();
  }

  hash(): string {
    return toHex(this.digest());
  }

  digest(): bigint {
    return hashState(this.state, this.cells);
  }
}
