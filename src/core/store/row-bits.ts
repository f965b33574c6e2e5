/** A set of rows as one bit each, in 32-bit words. */

export function wordsFor(rowCount: number): number {
  return (rowCount + 31) >> 5;
}

export function hasBit(bits: Int32Array, row: number): boolean {
  return row >= 0 && row >> 5 < bits.length && (bits[row >> 5] & (1 << row)) !== 0;
}

/** The row of the lowest bit that is set in `value`, which is word number `word` of a set. */
function lowestRow(word: number, value: number): number {
  return (word << 5) + 31 - Math.clz32(value & -value);
}

/**
 * The `count` rows of a set, ascending. `earlier` are rows that it once had. Most sets gain rows only at their end,
 * and sifting the earlier ones then spares a search through all the words.
 */
export function rowsOf(bits: Int32Array, count: number, earlier: Int32Array): Int32Array {
  const rows = new Int32Array(count);
  let found = 0;
  for (let index = 0; index < earlier.length && found < count; index++) {
    const row = earlier[index];
    rows[found] = row;
    found += (bits[row >> 5] >>> row) & 1;
  }
  if (listFrom(endOf(earlier), bits, rows, found) < count) listFrom(0, bits, rows, 0);
  return rows;
}

/** Adds the set's rows from `first` on to the `found` that `rows` has, and returns how many it has then. */
function listFrom(first: number, bits: Int32Array, rows: Int32Array, found: number): number {
  for (let word = first >> 5, mask = -1 << first; word < bits.length && found < rows.length; word++, mask = -1) {
    for (let rest = bits[word] & mask; rest !== 0; rest &= rest - 1) rows[found++] = lowestRow(word, rest);
  }
  return found;
}

/** Visits the rows of `bits` that `other` lacks. */
export function forEachMissing(bits: Int32Array, other: Int32Array, visit: (row: number) => void): void {
  for (let word = 0; word < bits.length; word++) {
    const missing = word < other.length ? bits[word] & ~other[word] : bits[word];
    for (let rest = missing; rest !== 0; rest &= rest - 1) visit(lowestRow(word, rest));
  }
}

export function bitsOf(rows: Int32Array): Int32Array {
  return addRows(new Int32Array(wordsFor(endOf(rows))), rows);
}

/** Returns `bits`, which must have room for them. */
export function addRows(bits: Int32Array, rows: Int32Array): Int32Array {
  for (let index = 0; index < rows.length; index++) bits[rows[index] >> 5] |= 1 << rows[index];
  return bits;
}

/** One past the last of some ascending rows. */
export function endOf(rows: Int32Array): number {
  return rows.length === 0 ? 0 : rows[rows.length - 1] + 1;
}
