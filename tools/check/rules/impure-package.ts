/** Installed packages are not read, so the well-known sources of randomness and time in them are known by name. */

import { type FollowRules, follow, type Reach, type Value } from "../analysis/follow.ts";
import { type Import, importsOf } from "../analysis/imports.ts";
import { IMPURE_PACKAGES, type ImpurePackage } from "../analysis/impure-packages.ts";
import { nameOf } from "../analysis/outline.ts";
import type { GlobalKind } from "../source/global-kinds.ts";
import type { Node } from "../source/source-file.ts";
import type { Problem, Rule } from "./rule.ts";

const PACKAGE = "*";
/** Its call is what `_(list)` and `_.chain(list)` give, and each method of that gives another. */
const CHAIN = "*chain";
const WRAPPER = /^\*.*\(\)$/;
/** A subpath that holds many functions, where any other is one function. */
const BUNDLE = /^(fp|compat|index|lodash|array|collection|date|function|math|number|promise|util|secure|async)$/;
const HIDDEN: GlobalKind = {
  reason: "goes where its uses cannot be checked, and some of its functions are not repeatable",
  instead: "import the functions that you need by name",
};

export const impurePackage: Rule = {
  name: "impure-package",
  summary: "uuid, nanoid, lodash's shuffle and the like draw on randomness or time that no seed controls",
  description: "A package can read the clock or draw unseeded numbers on behalf of the code that calls it.",
  remedy: "Use the seeded `rng` and the sim's time in its place.",
  *check(file) {
    for (const item of importsOf(file)) {
      const known = IMPURE_PACKAGES.find(({ name }) => name.test(item.specifier));
      if (!known || !item.isCode) continue;
      const from = JSON.stringify(item.specifier);
      const part = /(\w*)(\.min)?(\.[cm]?js)?$/.exec(item.specifier.replace(known.name, ""))?.[1] ?? "";
      const whole = known.whole ?? kindOfExport(known, part);
      if (whole) yield problem(item.node, from, whole);
      else if (!part || BUNDLE.test(part)) {
        const trail = trailFor(known);
        for (const reach of [...reExports(item), ...follow(file, startsOf(item, trail), trail)]) {
          const kind = kindOf(known, reach);
          if (kind) yield problem(reach.node, reach.name === PACKAGE ? from : `\`${reach.name}\` of ${from}`, kind);
        }
      }
    }
  },
};

function problem(node: Node, subject: string, { reason, instead, mended }: GlobalKind): Problem {
  return { node, message: `${subject} ${reason}`, instead, mended };
}

function kindOfExport({ exports }: ImpurePackage, name: string): GlobalKind | undefined {
  return exports?.find(([pattern]) => pattern.test(name))?.[1];
}

function kindOf(known: ImpurePackage, { node, name, use }: Reach): GlobalKind | undefined {
  if (name !== PACKAGE) return kindOfExport(known, name);
  if (use === "called") return "arguments" in node && node.arguments.length === 0 ? known.bareCall : undefined;
  return known.exports && HIDDEN;
}

function trailFor(known: ImpurePackage): FollowRules {
  return {
    member(name, key) {
      if (name === PACKAGE && ["default", "_", "Chance"].includes(key)) return PACKAGE;
      if (kindOfExport(known, key)) return key;
      return key === "chain" || (WRAPPER.test(name) && key !== "value") ? CHAIN : "";
    },
    isFollowed: (name) => name === PACKAGE || (!known.bareCall && (name === CHAIN || WRAPPER.test(name))),
  };
}

function startsOf({ node }: Import, trail: FollowRules): Value[] {
  if (node.type === "TSImportEqualsDeclaration") return [{ node: node.moduleReference, name: PACKAGE }];
  if (node.type !== "ImportDeclaration") return node.type.startsWith("Export") ? [] : [{ node, name: PACKAGE }];
  return node.specifiers.flatMap((item) => {
    if (item.type !== "ImportSpecifier") return { node: item.local, name: PACKAGE };
    return item.importKind === "type" ? [] : { node: item.local, name: trail.member(PACKAGE, nameOf(item.imported)) };
  });
}

function reExports({ node }: Import): Reach[] {
  if (node.type === "ExportAllDeclaration") return [{ node, name: PACKAGE, use: "escapes" }];
  if (node.type !== "ExportNamedDeclaration") return [];
  return node.specifiers
    .filter(({ exportKind }) => exportKind !== "type")
    .map((item) => ({ node: item, name: nameOf(item.local).replace(/^default$/, PACKAGE), use: "escapes" }));
}
