/** What an expression is known to be without running it. Each question has a budget, so cycles and depth end in "unknown". */
import type { Node, SourceFile } from "../source/source-file.ts";

export type Constant = string | number;

const MAX_STEPS = 64;
const WRAPPER = /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ChainExpression)$/;

/** Syntax around an expression that leaves its value as it is. */
export function isWrapper(node: Node): node is Node & { expression: Node } {
  return WRAPPER.test(node.type);
}

/** What a variable was declared with, if nothing else is ever assigned to it. */
export function onlyValueOf(file: SourceFile, name: Node): Node | undefined {
  const [first, second] = file.writesTo(name);
  const site = second ? undefined : first?.parent;
  if (site?.type === "VariableDeclarator") return (site.id === first && site.init) || undefined;
  // A script defines a global by assigning it.
  const variable = file.variableOf(name);
  const isDefinition = variable?.identifiers[0] === first && !file.homeOf(variable);
  return site?.type === "AssignmentExpression" && isDefinition ? site.right : undefined;
}

/** Every value that the expression can have, or undefined if one of them is unknown. */
export function constantsOf(file: SourceFile, expression: Node): Constant[] | undefined {
  let steps = 0;
  function values(node: Node | undefined): Constant[] | undefined {
    if (!node || ++steps > MAX_STEPS) return undefined;
    if (isWrapper(node)) return values(node.expression);
    switch (node.type) {
      case "Literal":
        return typeof node.value === "string" || typeof node.value === "number" ? [node.value] : undefined;
      case "Identifier":
        return values(onlyValueOf(file, node));
      case "ConditionalExpression": {
        const [yes, no] = [values(node.consequent), values(node.alternate)];
        return yes && no && [...yes, ...no];
      }
      case "BinaryExpression": {
        const [left, right] = node.operator === "+" ? [single(node.left), single(node.right)] : [];
        if (left === undefined || right === undefined) return undefined;
        return [typeof left === "number" && typeof right === "number" ? left + right : `${left}${right}`];
      }
      case "TemplateLiteral": {
        const parts = node.expressions.map(single);
        if (parts.includes(undefined)) return undefined;
        return [node.quasis.map(({ value }, index) => `${value.cooked}${parts[index] ?? ""}`).join("")];
      }
      default:
        return undefined;
    }
  }
  function single(node: Node): Constant | undefined {
    const found = values(node);
    return found?.length === 1 ? found[0] : undefined;
  }
  return values(expression);
}

/** The names that a member access or a property of a pattern can read, or undefined if they are unknown. */
export function keysOf(file: SourceFile, key: Node, computed: boolean): string[] | undefined {
  return !computed && "name" in key ? [String(key.name)] : constantsOf(file, key)?.map(String);
}

/** Whether it can never have a fraction: rounded, bitwise, a length, a counter, or sums and products of those. */
export function isInteger(file: SourceFile, expression: Node): boolean {
  let steps = 0;
  const assumed = new Set<unknown>();
  function holds(node: Node | null): boolean {
    if (!node || ++steps > MAX_STEPS) return false;
    if (isWrapper(node)) return holds(node.expression);
    switch (node.type) {
      case "Literal":
        return Number.isInteger(node.value);
      case "UnaryExpression":
        return node.operator === "~" || holds(node.argument);
      case "ConditionalExpression":
        return holds(node.consequent) && holds(node.alternate);
      case "BinaryExpression":
      case "AssignmentExpression":
        if (/^([|&^]|<<|>>>?)=?$/.test(node.operator)) return true;
        if (node.operator === "=") return holds(node.right);
        return /^[-+*%]=?$/.test(node.operator) && holds(node.left) && holds(node.right);
      case "MemberExpression": {
        const holder = file.variableOf(node.object)?.defs[0]?.node;
        if (holder?.type === "TSEnumDeclaration")
          return holder.body.members.every(({ initializer }) => !initializer || holds(initializer));
        return keysOf(file, node.property, node.computed)?.join() === "length";
      }
      case "CallExpression": {
        const { callee } = node;
        if (callee.type !== "MemberExpression" || !("name" in callee.object) || callee.object.name !== "Math")
          return false;
        const name = keysOf(file, callee.property, callee.computed)?.join() ?? "";
        if (/^(min|max|abs)$/.test(name)) return node.arguments.every(holds);
        return /^(floor|ceil|round|trunc|sign|clz32|imul)$/.test(name);
      }
      case "Identifier": {
        // By induction: the variable is whole if each write keeps it so.
        const variable = file.variableOf(node);
        if (assumed.has(variable)) return true;
        if (variable?.defs[0]?.type !== "Variable") return false;
        assumed.add(variable);
        const writes = file.writesTo(node);
        return writes.length > 0 && writes.every(keepsWhole);
      }
      default:
        return false;
    }
  }
  function keepsWhole({ parent }: Node): boolean {
    if (parent?.type === "UpdateExpression") return ++steps <= MAX_STEPS;
    if (parent?.type === "VariableDeclarator") return holds(parent.init);
    return parent?.type === "AssignmentExpression" && holds(parent);
  }
  return holds(expression);
}
