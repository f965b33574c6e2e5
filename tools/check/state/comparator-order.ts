/**
 * Proves that a comparator orders its items by one key after another, and last by their ids, however it is spelled. It
 * follows the code for each way in which the two items' keys can compare. What it cannot follow is not proved.
 */

import { definitionOf } from "../analysis/definition.ts";
import { type FunctionNode, isFunction, keyOf } from "../analysis/syntax.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";
import { originOf } from "./origin.ts";

/** Stands for the item in the spelling of a key. */
const ITEM = "<item>";
/** Only an item's own id. Two items may share a `teamId` or an `owner.id`. */
const IDS = ["id", "entity", "entityId"].map((name) => `${ITEM}.${name}`);
const MAX_STEPS = 20_000;
/** So that a comparator which calls itself ends before the stack does. */
const MAX_CALLS = 500;
const MAX_KEY_DEPTH = 8;

const HOLDS_FOR: Readonly<Record<string, readonly number[]>> = {
  "<": [-1],
  "<=": [-1, 0],
  ">": [1],
  ">=": [0, 1],
  "==": [0],
  "===": [0],
  "!=": [-1, 1],
  "!==": [-1, 1],
};

/** For each key, the sign of the first item's less the second's. */
type Signs = ReadonlyMap<string, number>;

interface Budget {
  steps: number;
  calls: number;
}

export function isOrderEndingInIds(file: SourceFile, comparator: FunctionNode): boolean {
  const budget = { steps: MAX_STEPS, calls: 0 };
  const run = (known: Signs): Trial => new Trial(file, comparator, known, budget);

  /** Whether the result is `sign`, however the other keys compare. */
  function alwaysGives(sign: number, known: Signs): boolean {
    const { result, wanted } = run(known);
    if (result !== sign) return false;
    if (wanted === undefined) return true;
    return [-1, 0, 1].every((other) => alwaysGives(sign, new Map(known).set(wanted, other)));
  }

  for (const tied = new Map<string, number>(); ; ) {
    const { wanted: key } = run(tied);
    if (key === undefined) return false;
    const [less, more] = [-1, 1].map((sign) => new Map(tied).set(key, sign));
    const { result } = run(less);
    if (!result || !alwaysGives(result, less) || !alwaysGives(-result, more)) return false;
    if (IDS.includes(key)) return true;
    tied.set(key, 0);
  }
}

/** The variables of one parameter, each with the key that it stands for. */
function namesOf(file: SourceFile, parameter: Node | undefined, key = ITEM): Map<unknown, string> {
  if (parameter?.type === "Identifier")
    return new Map(file.writesTo(parameter).length > 0 ? [] : [[file.variableOf(parameter), key]]);
  const properties = parameter?.type === "ObjectPattern" ? parameter.properties : [];
  return new Map(properties.flatMap((part) => [...namesOf(file, part.value, `${key}.${keyOf(file, part)}`)]));
}

/** One way through the comparator. Each value is a sign, with 1 for true, or NaN if it cannot be told. */
class Trial {
  readonly result: number;
  /** The first key that it compared and was not told about. It took that for a tie. */
  wanted: string | undefined;
  readonly #file: SourceFile;
  readonly #items: readonly ReadonlyMap<unknown, string>[];
  readonly #known: Signs;
  readonly #budget: Budget;

  constructor(file: SourceFile, { params, body }: FunctionNode, known: Signs, budget: Budget) {
    this.#file = file;
    this.#items = [0, 1].map((index) => namesOf(file, params[index]));
    this.#known = known;
    this.#budget = budget;
    this.result = body.type === "BlockStatement" ? (this.#returnedBy(body) ?? Number.NaN) : this.#signOf(body);
  }

  #returnedBy(statement: Node | null): number | undefined {
    if (!statement || statement.type === "VariableDeclaration") return undefined;
    if (statement.type === "ReturnStatement" && statement.argument) return this.#signOf(statement.argument);
    if (statement.type === "IfStatement") {
      const test = this.#signOf(statement.test);
      return Number.isNaN(test) ? test : this.#returnedBy(test ? statement.consequent : statement.alternate);
    }
    if (statement.type !== "BlockStatement") return Number.NaN;
    for (const inner of statement.body) {
      const result = this.#returnedBy(inner);
      if (result !== undefined) return result;
    }
    return undefined;
  }

  #signOf(expression: Node): number {
    if (this.#budget.steps-- <= 0) return Number.NaN;
    const node = definitionOf(this.#file, expression);
    switch (node.type) {
      case "Literal":
        return typeof node.value === "number" ? Math.sign(node.value) : Number.NaN;
      case "UnaryExpression": {
        const sign = this.#signOf(node.argument);
        if (node.operator === "!" && !Number.isNaN(sign)) return Number(!sign);
        return node.operator === "-" ? -sign : node.operator === "+" ? sign : Number.NaN;
      }
      case "ConditionalExpression": {
        const test = this.#signOf(node.test);
        return Number.isNaN(test) ? test : this.#signOf(test ? node.consequent : node.alternate);
      }
      case "LogicalExpression": {
        const left = node.operator === "??" ? Number.NaN : this.#signOf(node.left);
        return Number.isNaN(left) || Boolean(left) === (node.operator === "||") ? left : this.#signOf(node.right);
      }
      case "BinaryExpression":
        return this.#signOfBinary(node);
      case "CallExpression":
        return this.#signOfCall(node);
      default:
        return Number.NaN;
    }
  }

  #signOfBinary({ left, operator, right }: NodeOf<"BinaryExpression">): number {
    const sign = right.type === "Literal" && right.value === 0 ? this.#signOf(left) : this.#compare(left, right);
    if (operator === "-" || Number.isNaN(sign)) return sign;
    return Number(HOLDS_FOR[operator]?.includes(sign));
  }

  /** Of another comparator, which is given the two items. */
  #signOfCall({ callee, arguments: given }: NodeOf<"CallExpression">): number {
    const { file, node } = originOf(this.#file, callee);
    const areItems = given.length === 2 && given.every((item, side) => this.#spell(item, this.#items[side]) === ITEM);
    if (!areItems || !isFunction(node) || ++this.#budget.calls > MAX_CALLS) return Number.NaN;
    const { result, wanted } = new Trial(file, node, this.#known, this.#budget);
    this.wanted ??= wanted;
    return result;
  }

  /** The two sides must be one key, of one item each. */
  #compare(left: Node, right: Node): number {
    for (const [side, order] of [1, -1].entries()) {
      const key = this.#spell(left, this.#items[side]);
      if (!key.includes(ITEM) || key !== this.#spell(right, this.#items[1 - side])) continue;
      if (!this.#known.has(key)) this.wanted ??= key;
      return order * (this.#known.get(key) ?? 0);
    }
    return Number.NaN;
  }

  /** Two expressions are spelled alike only if they do the same, each to its item. */
  #spell(expression: Node, item: ReadonlyMap<unknown, string>, depth = 0): string {
    const node = definitionOf(this.#file, expression);
    const spell = (part: Node): string => this.#spell(part, item, depth + 1);
    if (depth > MAX_KEY_DEPTH) return `@${node.range}`;
    switch (node.type) {
      case "Identifier":
        return item.get(this.#file.variableOf(node)) ?? node.name;
      case "ThisExpression":
        return "this";
      case "Literal":
        return node.raw;
      case "MemberExpression":
        return `${spell(node.object)}.${keyOf(this.#file, node) ?? `[${spell(node.property)}]`}`;
      case "CallExpression":
        return `${spell(node.callee)}(${node.arguments.map(spell)})`;
      case "BinaryExpression":
      case "LogicalExpression":
        return `(${spell(node.left)} ${node.operator} ${spell(node.right)})`;
      default:
        return `@${node.range}`;
    }
  }
}
