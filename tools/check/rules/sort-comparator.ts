/** Finds comparators under which the order depends on the engine's sorting algorithm. */

import { definitionOf } from "../analysis/definition.ts";
import { type FunctionNode, isFunction, lastNameOf, methodOf, ownerOf } from "../analysis/syntax.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";
import { isOrderEndingInIds } from "../state/comparator-order.ts";
import { originOf } from "../state/origin.ts";
import { isRandomDraw } from "../state/random-draw.ts";
import type { Problem, Rule } from "./rule.ts";

const COMPARISONS = new Set(["<", "<=", ">", ">=", "==", "===", "!=", "!==", "in", "instanceof"]);
const MAX_STEPS = 256;
const SUBTRACT = "return a negative number, 0 or a positive number, as `a.score - b.score || a.id - b.id` does";
const FAULTS = {
  random: {
    message: "This comparator draws a random number, and engines differ in how often they call it",
    instead: "use `rng.shuffle`, or draw one key for each item before sorting",
  },
  boolean: { message: "This comparator returns a boolean, which each engine sorts differently", instead: SUBTRACT },
  oneSided: {
    message: "This comparator returns only one sign, which each engine sorts differently",
    instead: SUBTRACT,
  },
  nonzero: { message: "This comparator never returns 0, so the engine decides the order of ties", instead: SUBTRACT },
};

type ComparatorResult = "boolean" | "negative" | "positive" | "zero" | "unknown";

export const sortComparator: Rule = {
  name: "sort-comparator",
  summary: "An inconsistent comparator sorts differently in each engine",
  description: "A comparator that returns a boolean, is inconsistent or draws a number sorts differently by engine.",
  remedy: "Return a negative number, zero or a positive number, from the two items alone.",
  *check(file): Iterable<Problem> {
    const comparators = new Map<FunctionNode, { home: SourceFile; node: Node }>();
    for (const call of file.nodes("CallExpression")) {
      const name = methodOf(file, call)?.name;
      if ((name !== "sort" && name !== "toSorted") || call.arguments.length !== 1) continue;
      const [argument] = call.arguments;
      const value = originOf(file, argument);
      const factory = value.node.type === "CallExpression" ? originOf(value.file, value.node.callee) : undefined;
      const candidates =
        factory && isFunction(factory.node)
          ? valuesOf(factory.file, factory.node).flatMap((made) => (made ? originOf(factory.file, made) : []))
          : [value];
      for (const { file: home, node } of candidates)
        if (isFunction(node) && !comparators.has(node)) comparators.set(node, { home, node: argument });
    }
    for (const [comparator, { home, node }] of comparators) {
      const results = valuesOf(home, comparator).flatMap((value) => resultsOf(home, value, { steps: MAX_STEPS }));
      if (draws(home, comparator)) yield { node, ...FAULTS.random };
      else if (results.includes("boolean") && !results.includes("negative")) yield { node, ...FAULTS.boolean };
      else if (results.length > 0 && results.every(isSigned) && !canFallThrough(comparator.body)) {
        if (!isOrderEndingInIds(home, comparator)) yield { node, ...FAULTS.nonzero };
      } else if (isOneSided(results)) yield { node, ...FAULTS.oneSided };
    }
  },
};

const isSigned = (result: ComparatorResult): boolean => result === "negative" || result === "positive";

function isOneSided(results: readonly ComparatorResult[]): boolean {
  const others = new Set(results.filter((result) => result !== "zero"));
  return others.size === 1 && !others.has("unknown");
}

/** `a.id < b.id ? -1 : 1` leaves no tie, because no two items share an id. */
function comparesIds(file: SourceFile, node: Node): boolean {
  if (node.type !== "ConditionalExpression" || node.test.type !== "BinaryExpression") return false;
  return areIds(file, [node.test.left, node.test.right]);
}

function areIds(file: SourceFile, sides: readonly Node[]): boolean {
  return sides.length > 0 && sides.every((side) => /^(id|entity)$|[a-z]Id$/.test(lastNameOf(file, side)));
}

function valuesOf(file: SourceFile, owner: FunctionNode): (Node | null)[] {
  if (owner.body.type !== "BlockStatement") return [owner.body];
  return ownedBy(owner, file.nodes("ReturnStatement")).map(({ argument }) => argument);
}

function ownedBy<Item extends Node>(owner: FunctionNode, nodes: readonly Item[]): Item[] {
  const [start, end] = owner.range;
  return nodes.filter((node) => node.range[0] >= start && node.range[1] <= end && ownerOf(node) === owner);
}

/** Itself, or through what it calls. */
function draws(file: SourceFile, comparator: FunctionNode): boolean {
  // A Map visits what is added while it is iterated.
  const reached = new Map([[comparator, file]]);
  for (const [owner, home] of reached) {
    for (const call of ownedBy(owner, home.nodes("CallExpression"))) {
      if (isRandomDraw(home, call)) return true;
      const callee = originOf(home, call.callee);
      if (isFunction(callee.node)) reached.set(callee.node, callee.file);
    }
  }
  return false;
}

/** A helper that breaks ties on ids is taken to be sound. */
function resultsOfCall(
  file: SourceFile,
  call: NodeOf<"CallExpression">,
  budget: { steps: number },
): ComparatorResult[] {
  const { file: home, node } = originOf(file, call.callee);
  if (!isFunction(node) || canFallThrough(node.body) || areIds(file, call.arguments)) return ["unknown"];
  return valuesOf(home, node).flatMap((value) =>
    value && comparesIds(home, value) ? ["unknown"] : resultsOf(home, value, budget),
  );
}

function resultsOf(file: SourceFile, value: Node | null, budget: { steps: number }): ComparatorResult[] {
  if (!value || budget.steps-- <= 0) return ["unknown"];
  const of = (part: Node): ComparatorResult[] => resultsOf(file, part, budget);
  const asNumber = (part: Node): ComparatorResult[] =>
    of(part).flatMap((result) => (result === "boolean" ? ["positive", "zero"] : [result]));
  const node = definitionOf(file, value);
  switch (node.type) {
    case "Literal":
      if (typeof node.value === "boolean") return ["boolean"];
      if (typeof node.value !== "number") return ["unknown"];
      return [node.value > 0 ? "positive" : "zero"];
    case "CallExpression":
      return lastNameOf(file, node) === "Number" && node.arguments[0]
        ? asNumber(node.arguments[0])
        : resultsOfCall(file, node, budget);
    case "ConditionalExpression":
      return [...of(node.consequent), ...of(node.alternate)];
    case "BinaryExpression":
      return [COMPARISONS.has(node.operator) ? "boolean" : "unknown"];
    case "LogicalExpression": {
      const right = of(node.right);
      // `a > b || -(a < b)` is sound, and `a - b || 1` is never 0, so the right side decides.
      const decides = node.operator === "||" && !right.includes("zero") && !comparesIds(file, node.right);
      return decides ? right : ["unknown", ...right];
    }
    case "UnaryExpression":
      if (node.operator === "!") return ["boolean"];
      if (node.operator === "+") return asNumber(node.argument);
      return node.operator === "-" ? asNumber(node.argument).map((result) => NEGATED[result]) : ["unknown"];
    default:
      return ["unknown"];
  }
}

const NEGATED = {
  positive: "negative",
  negative: "positive",
  zero: "zero",
  boolean: "unknown",
  unknown: "unknown",
} as const;

/** Falling off the end returns `undefined`, which a sort takes for 0. */
function canFallThrough(node: Node | null | undefined): boolean {
  if (!node) return true;
  if (node.type === "BlockStatement") return canFallThrough(node.body.at(-1));
  if (node.type === "IfStatement") return canFallThrough(node.consequent) || canFallThrough(node.alternate);
  return node.type.endsWith("Statement") && node.type !== "ReturnStatement" && node.type !== "ThrowStatement";
}
