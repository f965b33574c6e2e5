/** Reads `receiver.name(…)` through assertions, optional chains and constant keys. */

import { keyOf, withoutWrappers } from "../analysis/syntax.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";

export interface Method {
  readonly receiver: Node;
  readonly name: string;
  /** Where the name is written. */
  readonly key: Node;
}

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
