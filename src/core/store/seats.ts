/**
 * Where the members of a packed table keep their cells. A member holds its seat until it leaves, and the next to
 * join takes that seat over. Seats depend on history; nothing observable depends on seats.
 */

export class Seats {
  readonly #byRow = new Map<number, number>();
  readonly #rows: number[] = [];
  readonly #free: number[] = [];
  #listed: Int32Array | undefined;

  /** Seats `rows` in order. */
  constructor(rows: Int32Array) {
    for (let index = 0; index < rows.length; index++) this.take(rows[index]);
  }

  of(row: number): number {
    return this.#byRow.get(row) as number;
  }

  rowAt(seat: number): number {
    return this.#rows[seat];
  }

  /** The seat of each of `rows`, which are all the members. The array is never changed. */
  list(rows: Int32Array): Int32Array {
    if (this.#listed) return this.#listed;
    const seats = new Int32Array(rows.length);
    for (let index = 0; index < rows.length; index++) seats[index] = this.of(rows[index]);
    this.#listed = seats;
    return seats;
  }

  /** Goes from one list of all members to another. `leave` must release its row. Those that stay keep their seats. */
  change(from: Int32Array, to: Int32Array, leave: (row: number) => void): void {
    const old = this.list(from);
    const seats = new Int32Array(to.length).fill(-1);
    for (let index = 0, next = 0; index < from.length; index++) {
      while (next < to.length && to[next] < from[index]) next++;
      if (next < to.length && to[next] === from[index]) seats[next] = old[index];
      else leave(from[index]);
    }
    // After all have left, so that no more seats are used than must be.
    for (let index = 0; index < to.length; index++) if (seats[index] < 0) seats[index] = this.take(to[index]);
    this.#listed = seats;
  }

  take(row: number): number {
    const seat = this.#free.pop() ?? this.#rows.length;
    this.#rows[seat] = row;
    this.#byRow.set(row, seat);
    this.#listed = undefined;
    return seat;
  }

  release(row: number): void {
    this.#free.push(this.of(row));
    this.#byRow.delete(row);
    this.#listed = undefined;
  }
}
