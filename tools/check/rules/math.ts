/** The rules about `Math` and `**`. */

import { constantsOf, isInteger } from "../analysis/constants.ts";
import { globalReaches } from "../analysis/global-reaches.ts";
import { OR_PORTABLE } from "../source/global-kinds.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import type { Problem, Rule } from "./rule.ts";

const APPROXIMATED = /^Math\.(a?(?:sin|cos|tan)h?|atan2|cbrt|exp|expm1|hypot|log(?:1p|2|10)?|pow)(?:\.|$)/;

/** Finds the arithmetic whose last bit the standard leaves to the engine. */
export const approximateMath: Rule = {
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

/** `Math.random` is a finding in every zone, and so is `Math` wherever it could be hiding it. */
export const mathRandom: Rule = {
  name: "math-random",
  summary: "Math.random has no seed, so no run that uses it can be repeated",
  description: "`Math.random` has no seed, so no run that uses it can be repeated.",
  remedy: "Draw from the seeded `rng`.",
  everywhere: true,
  *check(file) {
    for (const { node, name, use } of globalReaches(file)) {
      if (name === "Math.random") {
        yield {
          node,
          message: "`Math.random` has no seed, so it differs on every run",
          instead: `use rng.next() or rng.int(min, max); in a renderer, use its cosmetic rng${OR_PORTABLE}`,
          mended: "in-a-sim",
        };
      } else if (name === "Math" && use === "escapes") {
        yield {
          node,
          message: "`Math` goes where its uses cannot be checked, and `Math.random` goes with it",
          instead: "name the functions that you need, or pass the seeded rng",
          mended: "in-a-sim",
        };
      }
    }
  },
};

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
