/** Reads an expression as it runs: without type assertions, and with constant keys as names. */

import type { Node, SourceFile } from "../source/source-file.ts";
import { isWrapper, keysOf } from "./constants.ts";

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
