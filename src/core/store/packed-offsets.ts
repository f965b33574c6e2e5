/**
 * Where the members of a packed table keep their cells. A member keeps its offset until it leaves, and the next to
 * join reuses it. Offsets depend on history; nothing observable depends on offsets.
 */

const VACANT = -1;

export class PackedOffsets {
  readonly #byRow = new Map<number, number>();
  readonly #rows: number[] = [];
  readonly #free: number[] = [];
  /** The offsets that `list` last gave, and the rows that it gave them for. */
  #listed!: Int32Array;
  #listedRows!: Int32Array;
  #hasChanged = false;

  /** Gives `rows` the offsets from 0, in order. */
  constructor(rows: Int32Array) {
    const offsets = rows.map((row) => this.take(row));
    this.#keep(offsets, rows);
  }

  of(row: number): number {
    return this.#byRow.get(row) as number;
  }

  rowAt(offset: number): number {
    return this.#rows[offset];
  }

  /** The offset of each of `rows`, which are all the members. The array is never changed. */
  list(rows: Int32Array): Int32Array {
    if (!this.#hasChanged) return this.#listed;
    const [old, oldRows] = [this.#listed, this.#listedRows];
    const offsets = new Int32Array(rows.length);
    // Most members are where the last list had them, and seeing that is cheaper than looking them up.
    for (let index = 0, next = 0; index < rows.length; index++) {
      const row = rows[index];
      while (next < old.length && oldRows[next] < row) next++;
      offsets[index] = next < old.length && this.#rows[old[next]] === row ? old[next] : this.of(row);
    }
    return this.#keep(offsets, rows);
  }

  /** Goes from one list of all members to another. `leave` must release its row. Those that stay keep their offsets. */
  change(from: Int32Array, to: Int32Array, leave: (row: number) => void): void {
    const old = this.list(from);
    const offsets = new Int32Array(to.length).fill(VACANT);
    for (let index = 0, next = 0; index < from.length; index++) {
      while (next < to.length && to[next] < from[index]) next++;
      if (next < to.length && to[next] === from[index]) offsets[next] = old[index];
      else leave(from[index]);
    }
    // After all have left, so that no more offsets are used than must be.
    for (let index = 0; index < to.length; index++)
      if (offsets[index] === VACANT) offsets[index] = this.take(to[index]);
    this.#keep(offsets, to);
  }

  take(row: number): number {
    const offset = this.#free.pop() ?? this.#rows.length;
    this.#rows[offset] = row;
    this.#byRow.set(row, offset);
    this.#hasChanged = true;
    return offset;
  }

  release(row: number): void {
    const offset = this.of(row);
    this.#free.push(offset);
    this.#rows[offset] = VACANT;
    this.#byRow.delete(row);
    this.#hasChanged = true;
  }

  #keep(offsets: Int32Array, rows: Int32Array): Int32Array {
    this.#listed = offsets;
    this.#listedRows = rows;
    this.#hasChanged = false;
    return offsets;
  }
}
