/** Finds what is made at load and written afterwards. Each piece of state is one finding, so one waiver covers it. */

import { definitionOf, memberOf } from "../analysis/definition.ts";
import { isFunction } from "../analysis/syntax.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import { type Holder, Holders } from "../state/holders.ts";
import { originOf } from "../state/origin.ts";
import { writesArgument } from "../state/parameter-writes.ts";
import { timingOf } from "../state/timing.ts";
import { writesIn } from "../state/writes.ts";
import type { Problem, Rule } from "./rule.ts";

export const moduleState: Rule = {
  name: "module-state",
  summary: "State that lives in a module is in no snapshot",
  description: "State in a module is in no save, and carries over from one run to the next in the same process.",
  remedy: "Keep it in a component or a resource.",
  everywhere: true,
  *check(file, { isSimulation }): Iterable<Problem> {
    const timing = timingOf(file);
    const holders = new Holders(file, timing);
    const writes = [...writesIn(file)];
    for (const call of file.nodes("CallExpression")) {
      for (const [index, target] of call.arguments.entries())
        if (holders.ofObject(target).length > 0 && writesArgument(file, call, index))
          writes.push({ target, isAssigned: false });
    }
    writes.sort((a, b) => a.target.range[0] - b.target.range[0]);
    const reported = new Map<Node, Set<string>>();
    for (const { target, isAssigned } of writes) {
      const { outlives } = timing.unitOf(target);
      const isRebound = isAssigned && target.type === "Identifier";
      for (const holder of isRebound ? holders.ofBinding(target) : holders.ofObject(target)) {
        // A quarantined file may keep state of its own. A replay does not load it, so its writes at load count too.
        if (isSimulation ? !isImportedFrom(file, holder, isSimulation) : outlives <= holder.depth) continue;
        const { name, declaration } = describe(file, holder, definitionOf(file, holder.node));
        const names = reported.get(holder.node) ?? new Set();
        if (names.has(name)) continue;
        reported.set(holder.node, names.add(name));
        if (isSimulation) {
          yield {
            node: target,
            message: `\`${name}\` belongs to the simulation, and a replay does not run the quarantined code that writes it here`,
            instead: "work on a copy, or dispatch an action that changes the world",
          };
          continue;
        }
        yield {
          node: declaration ?? target,
          message: `\`${name}\` is made at load and written on line ${target.loc.start.line}, so no snapshot holds it and every sim shares it`,
          instead: "keep it in the world, as a resource or a component, or make it local to the function",
        };
      }
    }
  },
};

function isImportedFrom(file: SourceFile, { node, variable }: Holder, matches: (path: string) => boolean): boolean {
  return isFromElsewhere(file, variable) && matches(originOf(file, node).file.path);
}

function isFromElsewhere(file: SourceFile, variable: Holder["variable"]): boolean {
  return variable?.defs[0].type === "ImportBinding" || file.homeOf(variable) !== undefined;
}

/** A class, a function, an import or an empty namespace object holds unrelated things, so each key counts apart. */
function describe(
  file: SourceFile,
  { node, variable, key }: Holder,
  value: Node,
): { name: string; declaration?: Node } {
  const isImported = isFromElsewhere(file, variable);
  const isNamespace =
    !variable || isFunction(value) || value.type.startsWith("Class") || /^[A-Z][a-z]/.test(variable.name);
  const name = variable?.name ?? "this";
  if (key === undefined || !isNamespace) return { name, declaration: isImported ? undefined : node };
  const member = memberOf(file, value, key);
  return { name: `${name}.${key}`, declaration: member && "key" in member ? member.key : undefined };
}
