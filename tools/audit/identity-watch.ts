/** Reports `===` between equal values of `json` fields. Whether they are one object is not kept by a save. */
import { isDeepStrictEqual } from "node:util";
import { operatorsAsCalls, type Rule, type Syntax } from "./rewrite-sources.ts";

const SAME = "ticktape$same";
const CALLS: Readonly<Record<string, readonly [string, string]>> = {
  "===": [` ${SAME}(`, ","],
  "!==": [` !${SAME}(`, ","],
};

/** `isConstant` tells a module's own objects, which are the same after a load. */
export function watchIdentity(isConstant: (value: object) => boolean, onUse: () => void): void {
  Object.assign(globalThis, {
    [SAME](a: unknown, b: unknown): boolean {
      const isStored = (value: unknown): boolean => isFrozenData(value) && !isConstant(value);
      if ((isStored(a) || isStored(b)) && isDeepStrictEqual(a, b)) onUse();
      return a === b;
    },
  });
}

export function identityRule(syntax: Syntax): Rule {
  return operatorsAsCalls(syntax, (operator) => CALLS[operator]);
}

function isFrozenData(value: unknown): value is object {
  if (typeof value !== "object" || value === null || !Object.isFrozen(value)) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}
