/**
 * Holds `math` to the answers that every fixture was recorded with. An install may bring other versions of its packages
 * than ours. Fixtures would then fail as if the game had changed, or be recorded with bits that nobody else gets.
 */
import { fail } from "../../values/internal.ts";

/** Of each function's answers to the inputs below. To accept another answer is to break users' fixtures. */
const CHECKSUMS = {
  acos: 0x05814e0f,
  acosh: 0x0632e3d4,
  asin: 0x5ceda281,
  asinh: 0x11ccfe88,
  atan: 0xc73142e0,
  atan2: 0x1ecab4ee,
  atanh: 0x656fde2a,
  cbrt: 0x1bf21048,
  cos: 0xf0d5e2fb,
  cosh: 0xdd132323,
  exp: 0xd6bcb99f,
  expm1: 0x9b81b75c,
  hypot: 0xc19298a7,
  log: 0x160d5a1b,
  log1p: 0xd293454c,
  log2: 0x80d1b725,
  log10: 0x6a21a82a,
  pow: 0x7cbcabd8,
  sin: 0x365f23d9,
  sinh: 0xe3f5b8f3,
  tan: 0xdaeac914,
  tanh: 0x710d61ab,
};

type Name = keyof typeof CHECKSUMS;
type Compute = (...values: number[]) => number;
export type PortableMath = Readonly<Pick<Math, Name>>;

/** Where the functions have a branch of their own: at the ends of their ranges, and where digits cancel. */
const EDGES = [
  [0, 5e-324, 1e-310, 1e-200, 0.5, 1, 2, 3, 4, 1024, 1e22, 1e100, 1.3e200, 1.7e308, Number.POSITIVE_INFINITY],
  [0.9999999, 0.99999999999, 1.0000001, 1.00000000001, 1.4e-6, 16.2, 30.3, 45.4, 709.5, 709.9, 710.4, 720, 746],
  [1.4, 2e6, 3.3e7, 7e7, 1.4e8, 3e8, 6e8, 0x10000000000, 2e14, 6e14, 8e14, 1e15, 5.319372648326541e255],
  [1, 2, 3, 4, 5, 29, 0x100001].map((quarterTurns) => (quarterTurns * Math.PI) / 2),
].flat();
const SIZES = [...EDGES, ...ladder(1e-18, 0.05, 23.7), ...ladder(0.05, 9, 1.19), ...ladder(9, 1e19, 23.7)];
const SINGLES = [Number.NaN, ...SIZES, ...SIZES.map((size) => -size)];

const SPECIAL = [Number.NaN, 0, -0, 1, -1, 0.5, -0.5, 2, -3, 1e20, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const PAIRS = [
  ...SPECIAL.flatMap((first) => SPECIAL.map((second) => [first, second])),
  ...SINGLES.map((single) => [single, 1.03]),
  ...SINGLES.map((single) => [1.9, single]),
  ...[0.9999999, 1.0000001, 0.9, 1.1].flatMap((base) => [3e9, -3e9].map((exponent) => [base, exponent])),
  ...[3, 4, 1023.5, 1024, -1050.5, -1075, -1080].map((exponent) => [2, exponent]),
  [0, -2],
  [0.5, -1e20],
];
const TAKES_TWO: readonly Name[] = ["atan2", "hypot", "pow"];
const NAN_STAND_IN = -1234.5;

/** Each function is checked when it is first read, so that a process pays only for those that its game uses. */
export function heldToKnownAnswers(functions: PortableMath): PortableMath {
  const held = {};
  for (const name of Object.keys(CHECKSUMS) as Name[]) {
    let checked: Compute | undefined;
    Object.defineProperty(held, name, { enumerable: true, get: () => (checked ??= check(name, functions[name])) });
  }
  return held as PortableMath;
}

/** A changed function throws when it is called, not when it is read: `ticktape/portable` reads them all. */
function check(name: Name, compute: Compute): Compute {
  const answers = TAKES_TWO.includes(name) ? PAIRS.map(([x, y]) => compute(x, y)) : SINGLES.map((x) => compute(x));
  if (checksumOf(answers) === CHECKSUMS[name]) return compute;
  const source = `@stdlib/math-base-special-${name === "log" ? "ln" : name} or a package that it depends on`;
  return () => refuseChanged(`math.${name}`, source);
}

export function refuseChanged(what: string, source: string): never {
  return fail(
    "bad-install",
    `${what} gives other bits than fixtures are recorded with, because ${source} has changed in this install. ` +
      "The game is not at fault, so update no fixture. Restore your lockfile, and remove any override or patch of " +
      'that package: see "The same bits in every install" in docs/install.md of ticktape',
  );
}

/** Not xxh64, because `ticktape/portable` loads `math` and must not wait for WebAssembly. */
function checksumOf(answers: readonly number[]): number {
  const view = new DataView(new ArrayBuffer(8));
  let sum = 0;
  for (let index = 0; index < answers.length; index++) {
    // Engines and processors differ in the bits of a NaN.
    view.setFloat64(0, Number.isNaN(answers[index]) ? NAN_STAND_IN : answers[index]);
    sum = Math.imul(sum ^ (sum >>> 15) ^ view.getInt32(0), 0x2c1b3c6d);
    sum = Math.imul(sum ^ (sum >>> 15) ^ view.getInt32(4), 0x2c1b3c6d);
  }
  return sum >>> 0;
}

function ladder(from: number, below: number, ratio: number): number[] {
  const rungs = [];
  for (let rung = from; rung < below; rung *= ratio) rungs.push(rung);
  return rungs;
}
