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

/** The `count` rows of a set, ascending. */
export function rowsOf(bits: Int32Array, count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let word = 0, found = 0; found < count; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) rows[found++] = lowestRow(word, rest);
  }
  return rows;
}

/** Visits the rows of `bits` that `other` lacks. */
export function forEachMissing(bits: Int32Array, other: Int32Array, visit: (row: number) => void): void {
  for (let word = 0; word < bits.length; word++) {
    const missing = word < other.length ? bits[word] & ~other[word] : bits[word];
    for (let rest = missing; rest !== 0; rest &= rest - 1) visit(lowestRow(word, rest));
  }
}

export function bitsOf(rows: Int32Array): Int32Array {
  const bits = new Int32Array(wordsFor(endOf(rows)));
  for (let index = 0; index < rows.length; index++) bits[rows[index] >> 5] |= 1 << rows[index];
  return bits;
}

/** One past the last of some ascending rows. */
export function endOf(rows: Int32Array): number {
  return rows.length === 0 ? 0 : rows[rows.length - 1] + 1;
}
