/**
 * The functions of `Math` that engines may approximate, in plain arithmetic that gives the same bits everywhere.
 * `Math.sqrt`, `abs`, `floor`, `round`, `min`, `max` and the like are exact already: use them as they are.
 */
import { heldToKnownAnswers, type PortableMath } from "./known-answers.ts";
import * as stdlib from "./stdlib.ts";

/** The library loses the sign when `y / x` underflows. */
function atan2(y: number, x: number): number {
  return y < 0 ? -stdlib.atan2(-y, x) : stdlib.atan2(y, x);
}

/** The library overflows with `exp(x)`, a little before the result does. */
function cosh(x: number): number {
  if (Math.abs(x) < 709) return stdlib.cosh(x);
  const root = stdlib.exp(Math.abs(x) / 2);
  return (root / 2) * root;
}

/** The library overflows early on the negative side only. */
function sinh(x: number): number {
  return x < 0 ? -stdlib.sinh(-x) : stdlib.sinh(x);
}

/** Signs and special cases are ECMAScript's. The library's differ, so it is given only a positive base. */
function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  const size = Math.abs(base);
  if (size === 1 && !Number.isFinite(exponent)) return Number.NaN;
  if (base < 0 && Number.isFinite(base) && Number.isFinite(exponent) && !Number.isInteger(exponent)) return Number.NaN;
  const isNegative = (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1;
  return isNegative ? -stdlib.pow(size, exponent) : stdlib.pow(size, exponent);
}

function hypot(...sides: number[]): number {
  let length = Math.abs(sides[0] ?? 0);
  // As in `Math.hypot`, an infinite side wins over NaN.
  if (sides.includes(Number.POSITIVE_INFINITY) || sides.includes(Number.NEGATIVE_INFINITY))
    return Number.POSITIVE_INFINITY;
  for (let index = 1; index < sides.length; index++) length = stdlib.hypot(length, sides[index]);
  return length;
}

export const math: PortableMath = Object.freeze(heldToKnownAnswers({ ...stdlib, atan2, cosh, hypot, pow, sinh }));
