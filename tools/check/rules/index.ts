/** Every rule, in the order of docs/check.md. */

import { asyncRule } from "./async.ts";
import { globalRule } from "./global.ts";
import { importRule, portableOrder, unknownPackage, unresolvedImport } from "./import.ts";
import { impurePackage } from "./impure-package.ts";
import { localeRule } from "./locale.ts";
import { approximateMath, mathRandom } from "./math.ts";
import { moduleState } from "./module-state.ts";
import { noThrow } from "./no-throw.ts";
import type { Rule } from "./rule.ts";
import { sortComparator } from "./sort-comparator.ts";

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
