/** The common packages that hide randomness, a counter or the clock, and which of their exports do. */
import { CLOCK, type GlobalKind, NETWORK, OR_PORTABLE, RANDOM, TIMER } from "../source/global-kinds.ts";

export interface ImpurePackage {
  /** Matches the start of a specifier. The last part of what remains names an export, as in `lodash/fp/sample`. */
  readonly name: RegExp;
  /** Tried in order on the name of an export. */
  readonly exports?: readonly (readonly [RegExp, GlobalKind])[];
  /** For calling the package itself with no argument. */
  readonly bareCall?: GlobalKind;
  /** For loading it at all. */
  readonly whole?: GlobalKind;
}

const COUNTER: GlobalKind = {
  reason: "counts in a variable that no snapshot holds",
  instead: "use the entity as the id, or keep a counter in a resource",
};

/** For functions that only call `Math.random` or `Date.now`. */
const throughGlobal = (kind: GlobalKind): GlobalKind => ({
  ...kind,
  instead: kind.instead + OR_PORTABLE,
  mended: "in-a-sim",
});

const HOST_MATH: GlobalKind = {
  reason: "calls `Math` functions whose results differ between engines or runs",
  instead: `make import "ticktape/portable" the first import of the game's module, and keep its state in an external`,
  mended: "once-imported",
};
const LOCAL_RAPIER: GlobalKind = {
  reason: "is a build of Rapier that does not promise the same result on every platform",
  instead: "use its deterministic build, such as @dimforge/rapier2d-deterministic-compat, in an external",
};

export const IMPURE_PACKAGES: readonly ImpurePackage[] = [
  { name: /^(planck(-js)?|matter-js|p2(-es)?|cannon(-es)?)(?=$|\/)/, whole: HOST_MATH },
  { name: /^@dimforge\/rapier[23]d(-simd)?(-compat)?(?=$|\/)/, whole: LOCAL_RAPIER },
  {
    name: /^(lodash(-es)?|underscore|es-toolkit|radashi?|remeda)(?=$|\/)|^lodash\./,
    exports: [
      // Per-method packages are spelled in lower case.
      [/^(random(Int|Integer|String)?|sample(Size)?|shuffle|draw|uid)$/i, throughGlobal(RANDOM)],
      [/^randomBigInt$/i, RANDOM],
      [/^uniqueId$/i, COUNTER],
      [/^now$/, throughGlobal(CLOCK)],
      [/^(debounce|throttle|defer|delay|sleep|timeout|withTimeout|funnel)$/, TIMER],
    ],
  },
  { name: /^uuid(?=$|\/)/, exports: [[/^v[1467]$/, RANDOM]], bareCall: RANDOM },
  { name: /^nanoid(?=$|\/)/, exports: [[/^(nanoid|customAlphabet|random|generate)$/, RANDOM]], bareCall: RANDOM },
  { name: /^ulidx?$/, exports: [[/^(ulid|monotonicFactory)$/, RANDOM]] },
  { name: /^d3-array$/, exports: [[/^shuffle$/, RANDOM]] },
  {
    name: /^date-fns(?=$|\/)/,
    exports: [[/Now(Strict)?$|^is(Past|Future|This[A-Z]\w+)$|(Today|Tomorrow|Yesterday)$/, CLOCK]],
  },
  { name: /^(seedrandom|chance|alea)$/, bareCall: RANDOM },
  { name: /^(moment|dayjs)$/, exports: [[/^now$/, CLOCK]], bareCall: CLOCK },
  {
    name: /^(shortid|short-uuid|cuid|@paralleldrive\/cuid2|uniqid|uid|hyperid|randomstring|crypto-random-string|random-(int|item|float)|array-shuffle|@faker-js\/faker|faker)(?=$|\/)/,
    whole: RANDOM,
  },
  { name: /^(performance-now|right-now)$/, whole: CLOCK },
  { name: /^(axios|ky|node-fetch|undici|ws|socket\.io(-client)?)(?=$|\/)/, whole: NETWORK },
];
