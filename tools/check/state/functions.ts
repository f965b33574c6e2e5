/** Which function a piece of code belongs to, and which function a name stands for. */

import { definitionOf } from "../analysis/definition.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";

const FUNCTION_TYPES = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"] as const;
export type FunctionNode = NodeOf<(typeof FUNCTION_TYPES)[number]>;

export function isFunction(node: Node | undefined): node is FunctionNode {
  const type = node?.type;
  return type === "ArrowFunctionExpression" || type === "FunctionDeclaration" || type === "FunctionExpression";
}

export function functionsIn(file: SourceFile): FunctionNode[] {
  return FUNCTION_TYPES.flatMap((type): readonly FunctionNode[] => file.nodes(type));
}

/** The nearest function around a node. */
export function ownerOf(node: Node): FunctionNode | undefined {
  let { parent } = node;
  while (parent && !isFunction(parent)) parent = parent.parent;
  return parent;
}

export function functionOf(file: SourceFile, node: Node): FunctionNode | undefined {
  const definition = definitionOf(file, node);
  return isFunction(definition) ? definition : undefined;
}
