/** Finds code that runs when the host chooses. An async function, or a statement with promises, is one finding. */

import { globalReaches } from "../analysis/global-reaches.ts";
import { closest, functionsIn, isFunction, methodOf, ownerOf, withoutWrappers } from "../analysis/syntax.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import type { Problem, Rule } from "./rule.ts";

const NOT_CALLBACKS = new Set(["Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression"]);

type Use = readonly [node: Node, what: string];

export const asyncRule: Rule = {
  name: "async",
  summary: "Promises settle between ticks, at a time that the host chooses",
  description: "Asynchronous work ends outside the tick that began it, at a moment that no replay holds.",
  remedy: "Finish the work within the tick, or keep its progress in the world.",
  *check(file): Iterable<Problem> {
    const reported = new Set<Node>();
    const uses = [...usesIn(file)].sort(([a], [b]) => a.range[0] - b.range[0]);
    for (const [node, what] of uses) {
      if (reported.has(closest(node, (at) => reported.has(at)))) continue;
      reported.add(isFunction(node) ? node : statementOf(node));
      yield {
        node: headOf(node),
        message: `${what} lets the host choose the tick at which the work continues`,
        instead: "load things before the sim is created, and spread slow work over ticks with a counter in the world",
      };
    }
  },
};

function* usesIn(file: SourceFile): Iterable<Use> {
  for (const node of functionsIn(file)) if (node.async) yield [node, "An async function"];
  for (const node of file.nodes("AwaitExpression")) if (!ownerOf(node)) yield [node, "`await`"];
  for (const node of file.nodes("ForOfStatement")) if (node.await) yield [node, "`for await`"];
  for (const node of file.nodes("VariableDeclaration")) if (node.kind === "await using") yield [node, "`await using`"];
  const chained = new Set<Node>();
  for (const call of file.nodes("CallExpression")) {
    const method = methodOf(file, call);
    if (
      method?.name === "then" &&
      call.arguments.some((argument) => !NOT_CALLBACKS.has(withoutWrappers(argument).type))
    ) {
      chained.add(statementOf(call));
      yield [method.key, "A `.then` chain"];
    }
  }
  for (const { node, name } of globalReaches(file))
    if (name === "Promise" && !chained.has(statementOf(node))) yield [node, "A `Promise`"];
}

/** Stops at a function, so that the methods of one object or class are reported apart. */
function statementOf(node: Node): Node {
  return closest(node, (at) => isFunction(at.parent) || /(Statement|Declaration|Definition)$/.test(at.type));
}

/** A function's name makes a shorter code frame than its body. */
function headOf(node: Node): Node {
  if (!isFunction(node)) return node;
  return (
    node.id ?? ("key" in node.parent && node.parent.key.loc.start.line === node.loc.start.line ? node.parent.key : node)
  );
}
