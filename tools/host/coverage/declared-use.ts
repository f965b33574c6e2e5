/** In a game's process: which of a game's actions, levels and enum options its runs have not used yet. */
import type { Field, Game } from "../../../src/core/index.ts";
import type { Cell, CheckedAction, FieldGroup, Shape, SimReader, StateReader } from "../../../src/core/internal.ts";

export interface Declared {
  readonly kind: "action" | "level" | "option";
  /** Its name. For an option, the first field that has its enum. */
  readonly at: string;
  readonly option?: string;
}

type Collection = Extract<Cell, { readonly isHashed: boolean }>;

interface Reader {
  /** Of each enum in the field: its options that are still unused, by index. */
  readonly unused: readonly Map<unknown, Declared>[];
  read(cell: Cell): void;
}

interface Watched {
  readonly group: FieldGroup;
  readonly index: number;
  readonly reader: Reader;
}

const MAX_SEARCHES = 16;

export class DeclaredUse {
  /** The game to run. It notes each level that opens, and the plain enum fields after each system. */
  readonly game: Game;
  readonly #actions = new Map<string, Declared>();
  readonly #levels = new Map<string | null, Declared>();
  /** An enum that several fields share is one. */
  readonly #enums = new Map<Field["options"], Map<unknown, Declared>>();
  readonly #readers = new Map<Shape, (Reader | undefined)[]>();
  readonly #watched = new WeakMap<StateReader, Watched[]>();

  constructor(game: Game) {
    const intents = game.actions.filter((action) => action.kind === "intent");
    for (const { shape } of [...game.components, ...game.resources, ...intents, { shape: game.configShape }]) {
      const readers = shape.namedFields.map(({ field, place }) => this.#readerOf(field, place));
      if (readers.some(Boolean)) this.#readers.set(shape, readers);
    }
    for (const { name } of game.actions) this.#actions.set(name, { kind: "action", at: name });
    const levels = new Map(game.levels);
    for (const [name, fill] of game.levels) {
      this.#levels.set(name, { kind: "level", at: name });
      levels.set(name, (context) => {
        this.#levels.delete(name);
        return fill(context);
      });
    }
    this.game = {
      ...game,
      levels,
      probes: [...game.probes, { leave: (_, state) => this.#readState(state as StateReader, false) }],
    };
  }

  get unused(): Declared[] {
    return [this.#actions, this.#levels, ...this.#enums.values()].flatMap((unused) => [...unused.values()]);
  }

  /** For a run's first state, which may come from a save. */
  began(sim: SimReader): void {
    this.#levels.delete(sim.level);
    this.#readValues(this.game.configShape, sim.config);
    this.ticked(sim, []);
  }

  /** It is quickest once the tick's hash has been taken. */
  ticked(sim: SimReader, actions: readonly CheckedAction[]): void {
    for (const action of actions) {
      if (action.type === "release" || (action.type === "axis" && action.value === 0)) continue;
      this.#actions.delete(action.name);
      const declared = action.type === "intent" && this.game.actions.find(({ name }) => name === action.name);
      if (declared && declared.kind === "intent") this.#readValues(declared.shape, action.payload);
    }
    this.#readState(sim.reader, true);
  }

  #readValues(shape: Shape, values: unknown): void {
    const readers = this.#readers.get(shape);
    if (readers) for (const [index, cell] of shape.toCells(values).entries()) readers[index]?.read(cell);
  }

  #readState(state: StateReader, withCollections: boolean): void {
    const watched = this.#watched.get(state) ?? this.#watch(state);
    for (const { group, index, reader } of watched) {
      const column = group.columns[index];
      const isWorthReading =
        column instanceof Uint16Array
          ? holdsAny(column, reader.unused[0])
          : withCollections && reader.unused.some(({ size }) => size > 0);
      if (isWorthReading) for (const row of group.members()) reader.read(column[row]);
    }
  }

  #watch(state: StateReader): Watched[] {
    const watched = state.groups.flatMap((group) =>
      (this.#readers.get(group.shape) ?? []).flatMap((reader, index) => (reader ? { group, index, reader } : [])),
    );
    this.#watched.set(state, watched);
    return watched;
  }

  #readerOf(field: Field, at: string): Reader | undefined {
    const { options = [], walk, shape, item, key } = field;
    if (!field.holds("enum")) return undefined;
    if (!walk) {
      const declared = (option: unknown): Declared => ({ kind: "option", at, option: String(option) });
      const unused = this.#enums.get(options) ?? new Map(options.map((option, index) => [index, declared(option)]));
      this.#enums.set(options, unused);
      return { unused: [unused], read: (cell) => void unused.delete(cell) };
    }
    const keys = key && this.#readerOf(key, `${at}[key]`);
    const items = item && this.#readerOf(item, `${at}[]`);
    const fields = shape?.namedFields.map((named) => this.#readerOf(named.field, `${at}.${named.name}`)) ?? [];
    const done = new WeakSet<Collection>();
    const read = (node: Cell): void => {
      for (const leaf of walk.leavesOf(node)) {
        if (done.has(leaf)) continue;
        // A node that has been hashed never changes.
        if (leaf.isHashed) done.add(leaf);
        for (let index = 0; index < leaf.length; index++) {
          (items ?? fields[index])?.read(leaf.at(index));
          keys?.read((key as Field).toCell(leaf.keyAt(index), at));
        }
      }
    };
    return { unused: [keys, items, ...fields].flatMap((reader) => reader?.unused ?? []), read };
  }
}

/** Far quicker than a look at each holder, and wrong only about the rows that have none. */
function holdsAny(column: Uint16Array, unused: ReadonlyMap<unknown, Declared>): boolean {
  if (unused.size > MAX_SEARCHES) return true;
  for (const index of unused.keys()) if (column.includes(index as number)) return true;
  return false;
}
