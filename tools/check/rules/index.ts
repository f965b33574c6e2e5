/** Every rule, in the order of docs/check.md. */

import approximateMath from "./approximate-math.ts";
import asyncRule from "./async.ts";
import globalRule from "./global.ts";
import importRule from "./import.ts";
import impurePackage from "./impure-package.ts";
import localeRule from "./locale.ts";
import mathRandom from "./math-random.ts";
import moduleState from "./module-state.ts";
import noThrow from "./no-throw.ts";
import portableOrder from "./portable-order.ts";
import type { Rule } from "./rule.ts";
import sortComparator from "./sort-comparator.ts";
import unknownPackage from "./unknown-package.ts";
import unresolvedImport from "./unresolved-import.ts";

export const RULES: readonly Rule[] = [
  globalRule,
  mathRandom,
  approximateMath,
  importRule,
  unresolvedImport,
  impurePackage,
  unknownPackage,
  portableOrder,
  moduleState,
  sortComparator,
  asyncRule,
  localeRule,
  noThrow,
];
