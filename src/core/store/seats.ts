/**
 * Where the members of a packed table keep their cells. A member holds its seat until it leaves, and the next to
 * join takes that seat over. Seats depend on history; nothing observable depends on seats.
 */

const VACANT = -1;

export class Seats {
  readonly #byRow = new Map<number, number>();
  readonly #rows: number[] = [];
  readonly #free: number[] = [];
  /** The seats that `list` last gave, and the rows that it gave them for. */
  #listed!: Int32Array;
  #listedRows!: Int32Array;
  #hasChanged = false;

  /** Seats `rows` in order. */
  constructor(rows: Int32Array) {
    const seats = rows.map((row) => this.take(row));
    this.#keep(seats, rows);
  }

  of(row: number): number {
    return this.#byRow.get(row) as number;
  }

  rowAt(seat: number): number {
    return this.#rows[seat];
  }

  /** The seat of each of `rows`, which are all the members. The array is never changed. */
  list(rows: Int32Array): Int32Array {
    if (!this.#hasChanged) return this.#listed;
    const [old, oldRows] = [this.#listed, this.#listedRows];
    const seats = new Int32Array(rows.length);
    // Most members are where the last list had them, and seeing that is cheaper than looking them up.
    for (let index = 0, next = 0; index < rows.length; index++) {
      const row = rows[index];
      while (next < old.length && oldRows[next] < row) next++;
      seats[index] = next < old.length && this.#rows[old[next]] === row ? old[next] : this.of(row);
    }
    return this.#keep(seats, rows);
  }

  /** Goes from one list of all members to another. `leave` must release its row. Those that stay keep their seats. */
  change(from: Int32Array, to: Int32Array, leave: (row: number) => void): void {
    const old = this.list(from);
    const seats = new Int32Array(to.length).fill(VACANT);
    for (let index = 0, next = 0; index < from.length; index++) {
      while (next < to.length && to[next] < from[index]) next++;
      if (next < to.length && to[next] === from[index]) seats[next] = old[index];
      else leave(from[index]);
    }
    // After all have left, so that no more seats are used than must be.
    for (let index = 0; index < to.length; index++) if (seats[index] === VACANT) seats[index] = this.take(to[index]);
    this.#keep(seats, to);
  }

  take(row: number): number {
    const seat = this.#free.pop() ?? this.#rows.length;
    this.#rows[seat] = row;
    this.#byRow.set(row, seat);
    this.#hasChanged = true;
    return seat;
  }

  release(row: number): void {
    const seat = this.of(row);
    this.#free.push(seat);
    this.#rows[seat] = VACANT;
    this.#byRow.delete(row);
    this.#hasChanged = true;
  }

  #keep(seats: Int32Array, rows: Int32Array): Int32Array {
    this.#listed = seats;
    this.#listedRows = rows;
    this.#hasChanged = false;
    return seats;
  }
}
