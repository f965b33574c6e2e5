/** Reads code as it runs: without type assertions, with constant keys as names, and with each node in its function. */

import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";
import { isWrapper, keysOf } from "./constants.ts";

const FUNCTION_TYPES = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"] as const;
export type FunctionNode = NodeOf<(typeof FUNCTION_TYPES)[number]>;

export function withoutWrappers(node: Node): Node {
  return isWrapper(node) ? withoutWrappers(node.expression) : node;
}

/** The expression with the assertions around it, whose parent is what uses it. */
export function outermost(node: Node): Node {
  return node.parent && isWrapper(node.parent) ? outermost(node.parent) : node;
}

/** The one name that a member access reads, or that a member declares. */
export function keyOf(file: SourceFile, node: Node): string | undefined {
  if (!("computed" in node)) return undefined;
  const keys = keysOf(file, "key" in node ? node.key : (node as { property: Node }).property, node.computed);
  return keys?.length === 1 ? keys[0] : undefined;
}

export interface Method {
  readonly receiver: Node;
  readonly name: string;
  /** Where the name is written. */
  readonly key: Node;
}

/** Reads `receiver.name(…)`. */
export function methodOf(file: SourceFile, call: NodeOf<"CallExpression">): Method | undefined {
  const callee = withoutWrappers(call.callee);
  if (callee.type !== "MemberExpression") return undefined;
  const name = keyOf(file, callee);
  return name === undefined ? undefined : { receiver: withoutWrappers(callee.object), name, key: callee.property };
}

/** The last word of `a.b.c` or of `a.b.c()`. */
export function lastNameOf(file: SourceFile, expression: Node): string {
  const node = withoutWrappers(expression);
  if (node.type === "CallExpression" || node.type === "NewExpression") return lastNameOf(file, node.callee);
  if (node.type === "MemberExpression") return keyOf(file, node) ?? "";
  return node.type === "Identifier" ? node.name : "";
}

export function isFunction(node: Node | undefined): node is FunctionNode {
  const type = node?.type;
  return type === "ArrowFunctionExpression" || type === "FunctionDeclaration" || type === "FunctionExpression";
}

export function functionsIn(file: SourceFile): FunctionNode[] {
  return FUNCTION_TYPES.flatMap((type): readonly FunctionNode[] => file.nodes(type));
}

/** The node itself, or the nearest one around it, that `isIt`. If none is, it is the program. */
export function closest(node: Node, isIt: (node: Node) => boolean): Node {
  let at = node;
  while (at.parent && !isIt(at)) at = at.parent;
  return at;
}

/** The nearest function around a node. */
export function ownerOf(node: Node): FunctionNode | undefined {
  const owner = node.parent && closest(node.parent, isFunction);
  return isFunction(owner) ? owner : undefined;
}
