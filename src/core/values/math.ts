/**
 * The functions of `Math` that engines may approximate, in plain arithmetic that gives the same bits everywhere.
 * `Math.sqrt`, `abs`, `floor`, `round`, `min`, `max` and the like are exact already: use them as they are.
 */
import acos from "@stdlib/math-base-special-acos";
import acosh from "@stdlib/math-base-special-acosh";
import asin from "@stdlib/math-base-special-asin";
import asinh from "@stdlib/math-base-special-asinh";
import atan from "@stdlib/math-base-special-atan";
import rawAtan2 from "@stdlib/math-base-special-atan2";
import atanh from "@stdlib/math-base-special-atanh";
import cbrt from "@stdlib/math-base-special-cbrt";
import cos from "@stdlib/math-base-special-cos";
import rawCosh from "@stdlib/math-base-special-cosh";
import exp from "@stdlib/math-base-special-exp";
import expm1 from "@stdlib/math-base-special-expm1";
import hypot2 from "@stdlib/math-base-special-hypot";
import log from "@stdlib/math-base-special-ln";
import log1p from "@stdlib/math-base-special-log1p";
import log2 from "@stdlib/math-base-special-log2";
import log10 from "@stdlib/math-base-special-log10";
import rawPow from "@stdlib/math-base-special-pow";
import sin from "@stdlib/math-base-special-sin";
import rawSinh from "@stdlib/math-base-special-sinh";
import tan from "@stdlib/math-base-special-tan";
import tanh from "@stdlib/math-base-special-tanh";

/** The library loses the sign when `y / x` underflows. */
function atan2(y: number, x: number): number {
  return y < 0 ? -rawAtan2(-y, x) : rawAtan2(y, x);
}

/** The library overflows with `exp(x)`, a little before the result does. */
function cosh(x: number): number {
  if (Math.abs(x) < 709) return rawCosh(x);
  const root = exp(Math.abs(x) / 2);
  return (root / 2) * root;
}

/** The library overflows early on the negative side only. */
function sinh(x: number): number {
  return x < 0 ? -rawSinh(-x) : rawSinh(x);
}

/** Signs and special cases are ECMAScript's. The library's differ, so it is given only a positive base. */
function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  const size = Math.abs(base);
  if (size === 1 && !Number.isFinite(exponent)) return Number.NaN;
  if (base < 0 && Number.isFinite(base) && Number.isFinite(exponent) && !Number.isInteger(exponent)) return Number.NaN;
  const isNegative = (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1;
  return isNegative ? -rawPow(size, exponent) : rawPow(size, exponent);
}

function hypot(...sides: number[]): number {
  let length = Math.abs(sides[0] ?? 0);
  // As in `Math.hypot`, an infinite side wins over NaN.
  if (sides.includes(Number.POSITIVE_INFINITY) || sides.includes(Number.NEGATIVE_INFINITY))
    return Number.POSITIVE_INFINITY;
  for (let index = 1; index < sides.length; index++) length = hypot2(length, sides[index]);
  return length;
}

export const math = Object.freeze({
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atan2,
  atanh,
  cbrt,
  cos,
  cosh,
  exp,
  expm1,
  hypot,
  log,
  log1p,
  log2,
  log10,
  pow,
  sin,
  sinh,
  tan,
  tanh,
});
