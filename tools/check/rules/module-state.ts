/** Finds what is made at load and written afterwards. Each piece of state is one finding, so one waiver covers it. */

import type { Node, SourceFile } from "../source/source-file.ts";
import { definitionOf, memberOf } from "../state/definition.ts";
import { isFunction } from "../state/functions.ts";
import { type Holder, Holders } from "../state/holders.ts";
import { Timing } from "../state/timing.ts";
import { writesIn } from "../state/writes.ts";
import type { Problem, Rule } from "./rule.ts";

const rule: Rule = {
  name: "module-state",
  summary: "State that lives in a module is in no snapshot",
  *check(file): Iterable<Problem> {
    const writes = writesIn(file).sort((a, b) => a.target.range[0] - b.target.range[0]);
    if (writes.length === 0) return;
    const timing = new Timing(file);
    const holders = new Holders(file, timing);
    const reported = new Map<Node, Set<string>>();
    for (const { target, isAssigned } of writes) {
      const { outlives } = timing.unitOf(target);
      if (outlives === 0) continue;
      const isRebound = isAssigned && target.type === "Identifier";
      for (const holder of isRebound ? holders.ofBinding(target) : holders.ofObject(target)) {
        if (outlives <= holder.depth) continue;
        const { name, declaration } = describe(file, holder, definitionOf(file, holder.node));
        const names = reported.get(holder.node) ?? new Set();
        if (names.has(name)) continue;
        reported.set(holder.node, names.add(name));
        yield {
          node: declaration ?? target,
          message: `\`${name}\` is made at load and written on line ${target.loc.start.line}, so no snapshot holds it and every sim shares it`,
          instead: "keep it in the world, as a resource or a component, or make it local to the function",
        };
      }
    }
  },
};

export default rule;

/** A class, a function, an import or an empty namespace object holds unrelated things, so each key counts apart. */
function describe(
  file: SourceFile,
  { node, variable, key }: Holder,
  value: Node,
): { name: string; declaration?: Node } {
  const isImported = variable?.defs[0].type === "ImportBinding";
  const isNamespace =
    !variable || isFunction(value) || value.type.startsWith("Class") || /^[A-Z][a-z]/.test(variable.name);
  const name = variable?.name ?? "this";
  if (key === undefined || !isNamespace) return { name, declaration: isImported ? undefined : node };
  const member = memberOf(file, value, key);
  return { name: `${name}.${key}`, declaration: member && "key" in member ? member.key : undefined };
}
