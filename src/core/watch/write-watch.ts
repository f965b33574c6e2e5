/**
 * A probe that tells each change that game code makes to chosen paths, with the stack of the writer. It is attached only
 * from `enter` to `leave`, it changes no state, and a sim without one does no work for it.
 */
import type { Json } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Entity } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import type { State } from "../kernel/state.ts";
import { CHANGE_LEVEL } from "../sim/level.ts";
import { type Probe, STATE, type StateReader } from "../sim/tool-api.ts";
import { ANY_VALUE, follow, outsideStore, parsePath, type StatePath, wholePaths } from "./state-path.ts";
import { TableWatch } from "./table-watch.ts";
import {
  type OnWrite,
  type Place,
  placeOf,
  portableOf,
  type Spot,
  type Subject,
  type Target,
  WriteLog,
} from "./write-log.ts";

interface Attached {
  readonly state: State<Game>;
  readonly tables: readonly TableWatch[];
  /** Externals and the level change with no notice, so they are compared after each system. */
  readonly polled: readonly { readonly spot: Spot; last: Cell | undefined }[];
}

export class WriteWatch implements Probe {
  readonly #targets: readonly Target[];
  readonly #log: WriteLog;
  readonly #onWrite: OnWrite;
  /** The writes of the running system, while they must wait for names. */
  readonly #held: Parameters<OnWrite>[] | undefined;
  /** The entity of each watched name when the system began, and the first that it may spawn. */
  #named = new Map<string, Entity | undefined>();
  #firstNew = Number.POSITIVE_INFINITY;
  /** The call of `changeLevel`, which stands for all that the change then does. */
  #levelChanger: Error | undefined;
  #attached: Attached | undefined;

  /** A subject with neither a path nor an entity is all that can have a line: everything but the externals. */
  constructor(game: Game, subjects: readonly Subject[], onWrite: OnWrite) {
    this.#targets = subjects.flatMap((subject) =>
      pathsOf(game, subject).map((path) => ({ subject, path, ...this.#testsFor(subject.entity) })),
    );
    this.#onWrite = onWrite;
    this.#held = subjects.some(({ entity }) => typeof entity === "string") ? [] : undefined;
    this.#log = new WriteLog(this.#held ? (...write) => this.#held?.push(write) : onWrite);
  }

  enter(system: string, reader: StateReader): void {
    const { state, tables } = this.#attachTo(reader);
    const log = Object.assign(this.#log, { tick: state.tick, system });
    log.standIn = system === CHANGE_LEVEL ? this.#levelChanger : undefined;
    state.gate.beforeWrite = this.#beforeWrite;
    if (this.#held) this.#lookUpNames(state);
    for (const table of tables) table.begin();
  }

  /** A system that throws never leaves, so call it also when a run has crashed. */
  leave(): void {
    if (this.#attached?.state.gate.beforeWrite !== this.#beforeWrite) return;
    const { state, tables, polled } = this.#attached;
    state.gate.beforeWrite = undefined;
    this.#log.settle();
    for (const table of tables) table.end();
    for (const item of polled) {
      const was = item.last;
      item.last = item.spot.read();
      this.#log.note(item.spot, was, item.last);
    }
    if (!this.#held) return;
    const before = this.#named;
    this.#lookUpNames(state);
    for (const [spell, place, subject] of this.#held.splice(0)) {
      const { entity: name } = subject;
      if (typeof name !== "string" || place.entity === before.get(name) || place.entity === this.#named.get(name))
        this.#onWrite(spell, place, subject);
    }
  }

  /** What the watched paths hold now, between systems. Those that hold nothing are left out. */
  *values(reader: StateReader): Generator<[spell: () => Json, Place, Subject]> {
    const { state, tables } = this.#attachTo(reader);
    this.#lookUpNames(state);
    const spots = [
      ...tables.flatMap((watch) => Array.from(watch.table.rows(), (row) => watch.spotsAt(row)).flat()),
      ...this.#spotsOf(state, "part"),
      ...this.#spotsOf(state, "sim"),
      ...state.streams.drawn().flatMap(([path]) => this.#spotsOf(state, "rng", path)),
    ];
    for (const spot of spots) {
      const cell = spot.read();
      if (cell !== undefined) yield [() => portableOf(spot.field, cell), placeOf(spot, spot.path), spot.target.subject];
    }
  }

  readonly #beforeWrite = (kind: "rng" | "sim", path: string): void => {
    const { state } = this.#attached as Attached;
    if (kind === "sim" && path === "level") this.#levelChanger = new Error();
    else {
      const spots = this.#spotsOf(state, kind, path);
      if (spots.length > 0) this.#log.announce(spots);
    }
  };

  #attachTo(reader: StateReader): Attached {
    const state = reader[STATE];
    if (this.#attached?.state === state) return this.#attached;
    const store = state.part(state.game.store);
    const tables = store.groups.flatMap((table) => {
      const kind = table.holderAt ? "entity" : "resource";
      const targets = this.#targets.filter(({ path }) => path.kind === kind && path.name === table.shape.name);
      return targets.length > 0 ? new TableWatch(table, store, targets, this.#log) : [];
    });
    const spots = [...this.#spotsOf(state, "part"), ...this.#spotsOf(state, "sim", "level")];
    this.#attached = { state, tables, polled: spots.map((spot) => ({ spot, last: spot.read() })) };
    return this.#attached;
  }

  /** Those outside the store, of one kind and perhaps of one name. */
  #spotsOf(state: State<Game>, kind: "part" | "rng" | "sim", only?: string): Spot[] {
    return this.#targets.flatMap((target) => {
      const { path } = target;
      const name = path.name ?? (only as string);
      if (path.kind !== kind || (only !== undefined && name !== only)) return [];
      const { names } = state.part(state.game.store);
      const read = (): Cell | undefined => follow(ANY_VALUE, outsideStore(state, kind, name), path.steps, names);
      return { target, path: kind === "rng" ? name : path.text, field: ANY_VALUE, read };
    });
  }

  #testsFor(wanted: Subject["entity"]): Pick<Target, "mayWant" | "few"> {
    if (typeof wanted !== "string") {
      const few = wanted === undefined ? undefined : [wanted];
      return { mayWant: (entity) => entity === (wanted ?? entity), few: () => few };
    }
    // An entity is named only after it is spawned.
    return {
      mayWant: (entity) => entity === this.#named.get(wanted) || entity >= this.#firstNew,
      few: (next) => [
        this.#named.get(wanted) ?? 0,
        ...Array.from({ length: next - this.#firstNew }, (_, index) => this.#firstNew + index),
      ],
    };
  }

  #lookUpNames(state: State<Game>): void {
    const { names, nextEntity } = state.part(state.game.store);
    this.#firstNew = nextEntity;
    this.#named = new Map();
    for (const { subject } of this.#targets)
      if (typeof subject.entity === "string") this.#named.set(subject.entity, names.find(subject.entity));
  }
}

function pathsOf(game: Game, { path, entity }: Subject): StatePath[] {
  if (path !== undefined) return [parsePath(game, path, entity !== undefined)];
  return wholePaths(game).filter(({ kind }) => (entity === undefined ? kind !== "part" : kind === "entity"));
}
