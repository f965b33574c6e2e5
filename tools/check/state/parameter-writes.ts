/** Which arguments a call changes, by reading the function that it calls and those that this one calls. */
import { closest, isFunction } from "../analysis/syntax.ts";
import { type Node, type NodeOf, oncePerFile, type SourceFile } from "../source/source-file.ts";
import { type Holder, Holders } from "./holders.ts";
import { originOf } from "./origin.ts";
import { timingOf } from "./timing.ts";
import { writesIn } from "./writes.ts";

type Call = NodeOf<"CallExpression">;

/** By the parameter as it is declared. */
interface ParameterUses {
  readonly written: Set<Node>;
  readonly passed: Map<Node, [call: Call, index: number][]>;
}

export function writesArgument(file: SourceFile, call: Call, index: number, seen: Set<Node> = new Set()): boolean {
  const callee = originOf(file, call.callee);
  const parameter = isFunction(callee.node) ? callee.node.params[index] : undefined;
  if (!parameter || parameter.type === "RestElement" || seen.has(parameter)) return false;
  seen.add(parameter);
  const { written, passed } = usesIn(callee.file);
  const onward = passed.get(parameter) ?? [];
  return written.has(parameter) || onward.some(([next, at]) => writesArgument(callee.file, next, at, seen));
}

const usesIn = oncePerFile((file): ParameterUses => {
  const holders = new ParameterHolders(file, timingOf(file));
  const uses: ParameterUses = { written: new Set(), passed: new Map() };
  for (const { target, isAssigned } of writesIn(file)) {
    if (isAssigned && target.type === "Identifier") continue;
    for (const { node } of holders.ofObject(target)) uses.written.add(node);
  }
  for (const call of file.nodes("CallExpression")) {
    for (const [index, argument] of call.arguments.entries()) {
      for (const { node } of holders.ofObject(argument))
        uses.passed.set(node, [...(uses.passed.get(node) ?? []), [call, index]]);
    }
  }
  return uses;
});

/** Traces an object back to a parameter. One that is given another value could hold a copy. */
class ParameterHolders extends Holders {
  override ofBinding(name: Node): Holder[] {
    const definition = this.file.variableOf(name)?.defs[0];
    if (definition?.type !== "Parameter" || definition.name.parent.type === "RestElement") return [];
    if (this.file.writesTo(name).some((write) => write !== definition.name)) return [];
    const node = closest(definition.name, ({ parent }) => parent === definition.node);
    return [{ node, depth: this.timing.unitOf(node).depth }];
  }
}
