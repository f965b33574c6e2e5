/** What an expression stands for, where the file itself says so beyond doubt. */

import { cached } from "../../../src/values/internal.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import { onlyValueOf } from "./constants.ts";
import { keyOf, withoutWrappers } from "./syntax.ts";

const MAX_HOPS = 16;
const membersByHolder = new WeakMap<Node, Map<string | undefined, Node>>();

/** Follows names, and members of literals and classes, as far as they lead. Otherwise it is the expression itself. */
export function definitionOf(file: SourceFile, expression: Node, budget = { hops: MAX_HOPS }): Node {
  const node = withoutWrappers(expression);
  if (budget.hops-- <= 0) return node;
  let next: Node | null | undefined;
  if (node.type === "Identifier") {
    next = declaredValueOf(file, node);
  } else if (node.type === "MemberExpression") {
    const holder = definitionOf(file, node.object, budget);
    const isInstance = holder.type === "NewExpression";
    const member = memberOf(file, isInstance ? definitionOf(file, holder.callee, budget) : holder, keyOf(file, node));
    next = member && "value" in member ? (member.value as Node | null) : undefined;
  }
  return next ? definitionOf(file, next, budget) : node;
}

/** The declaration of a key in an object literal or a class. */
export function memberOf(file: SourceFile, holder: Node, key: string | undefined): Node | undefined {
  const isClass = holder.type === "ClassDeclaration" || holder.type === "ClassExpression";
  if (key === undefined || !(isClass || holder.type === "ObjectExpression")) return undefined;
  const members = cached(membersByHolder, holder, () => {
    const all: readonly Node[] = isClass ? holder.body.body : holder.properties;
    return new Map(all.map((member) => [keyOf(file, member), member]));
  });
  return members.get(key);
}

function declaredValueOf(file: SourceFile, name: Node): Node | undefined {
  const definition = file.variableOf(name)?.defs.findLast(({ isVariableDefinition }) => isVariableDefinition);
  const isDeclaration = definition?.type === "FunctionName" || definition?.type === "ClassName";
  return isDeclaration && file.writesTo(name).length === 0 ? definition.node : onlyValueOf(file, name);
}
