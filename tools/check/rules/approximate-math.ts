/** Finds the arithmetic whose last bit the standard leaves to the engine. */

import { constantsOf, isInteger } from "../analysis/constants.ts";
import { globalReaches } from "../analysis/global-reaches.ts";
import { OR_PORTABLE } from "../source/global-kinds.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import type { Problem, Rule } from "./rule.ts";

const APPROXIMATED = /^Math\.(a?(?:sin|cos|tan)h?|atan2|cbrt|exp|expm1|hypot|log(?:1p|2|10)?|pow)(?:\.|$)/;

const rule: Rule = {
  name: "approximate-math",
  summary: "Engines round Math.sin, Math.pow, ** and the like differently",
  description: "Engines may round `Math.sin`, `Math.pow`, `**` and their kind differently, so players drift apart.",
  remedy: "Use ticktape's own maths functions, or multiply the power out.",
  *check(file) {
    for (const { node, name, use } of globalReaches(file)) {
      const method = APPROXIMATED.exec(name)?.[1];
      if (!method) continue;
      const [base, exponent] = use === "called" && "arguments" in node ? node.arguments : [];
      const isExact = exponent && base.type !== "SpreadElement" && isExactPower(file, base, exponent);
      if (isExact) continue;
      const found = problem(node, `Math.${method}`, method);
      yield { ...found, instead: found.instead + OR_PORTABLE, mended: "once-imported" };
    }
    for (const nodes of [file.nodes("BinaryExpression"), file.nodes("AssignmentExpression")]) {
      for (const node of nodes) {
        const isPower = node.operator === "**" || node.operator === "**=";
        if (isPower && !isExactPower(file, node.left, node.right)) yield problem(node, node.operator, "pow");
      }
    }
  },
};

export default rule;

function problem(node: Node, spelling: string, method: string): Problem {
  return {
    node,
    message: `\`${spelling}\` is approximated, so its last bit can differ between engines`,
    instead: `use math.${method} from "ticktape"${method === "pow" ? ", or multiply" : ""}`,
  };
}

function isExactPower(file: SourceFile, base: Node, exponent: Node): boolean {
  const isTwo = (node: Node) => constantsOf(file, node)?.every((value) => value === 2);
  return isBigInt(base) || isBigInt(exponent) || isTwo(exponent) || (isTwo(base) === true && isInteger(file, exponent));
}

/** One side is enough: mixing a BigInt with a number throws. */
function isBigInt(node: Node): boolean {
  if (node.type === "CallExpression") return node.callee.type === "Identifier" && node.callee.name === "BigInt";
  return node.type === "Literal" && typeof node.value === "bigint";
}
