/** What an expression stands for, through `this`, `bind` and the project's other files. */

import { definitionOf, memberOf } from "../analysis/definition.ts";
import { ALL, exportsOf, importedNameOf, nameOf } from "../analysis/outline.ts";
import { keyOf } from "../analysis/syntax.ts";
import type { Node, SourceFile } from "../source/source-file.ts";
import { isFunction } from "./functions.ts";
import { methodOf } from "./method-call.ts";

const MAX_HOPS = 32;

/** A whole module, as `import * as` gives it, is its program. */
export interface Origin {
  readonly file: SourceFile;
  readonly node: Node;
}

export function originOf(file: SourceFile, expression: Node, budget = { hops: MAX_HOPS }): Origin {
  const node = definitionOf(file, expression);
  return (budget.hops-- > 0 && nextOrigin(file, node, budget)) || { file, node };
}

function nextOrigin(file: SourceFile, node: Node, budget: { hops: number }): Origin | undefined {
  const follow = (to: Origin | undefined): Origin | undefined => to && originOf(to.file, to.node, budget);
  switch (node.type) {
    case "Identifier": {
      const item = file.variableOf(node)?.defs[0]?.node;
      if (item?.parent?.type !== "ImportDeclaration" || !("local" in item) || item.type === "ExportSpecifier")
        return undefined;
      return follow(exportOf(file.open(item.parent.source.value), importedNameOf(item)));
    }
    case "ExportSpecifier":
      return follow(exportOf(file.open(node.parent.source?.value ?? ""), nameOf(node.local)));
    case "ExportAllDeclaration":
      return exportOf(file.open(node.source.value), ALL);
    case "ThisExpression": {
      let at: Node = node;
      while (
        at.parent &&
        at.type !== "PropertyDefinition" &&
        (!isFunction(at) || at.type === "ArrowFunctionExpression")
      )
        at = at.parent;
      const around = (isFunction(at) ? at.parent : at).parent;
      if (around?.type === "ClassBody") return { file, node: around.parent };
      return around?.type === "ObjectExpression" ? { file, node: around } : undefined;
    }
    case "CallExpression": {
      const method = methodOf(file, node);
      return method?.name === "bind" && node.arguments.length === 1
        ? follow({ file, node: method.receiver })
        : undefined;
    }
    case "MemberExpression": {
      const key = keyOf(file, node);
      if (key === undefined) return undefined;
      let holder = originOf(file, node.object, budget);
      if (holder.node.type === "Program") return follow(exportOf(holder.file, key));
      if (holder.node.type === "NewExpression") holder = originOf(holder.file, holder.node.callee, budget);
      const member = memberOf(holder.file, holder.node, key);
      const value = member && "value" in member && (member.value as Node | null);
      return value ? follow({ file: holder.file, node: value }) : undefined;
    }
    default:
      return undefined;
  }
}

function exportOf(file: SourceFile | undefined, name: string, seen = new Set<SourceFile>()): Origin | undefined {
  if (!file || seen.has(file)) return undefined;
  seen.add(file);
  const node = name === ALL ? file.ast : exportsOf(file).get(name);
  if (node) return { file, node };
  for (const { exported, source } of file.nodes("ExportAllDeclaration")) {
    const found = exported ? undefined : exportOf(file.open(source.value), name, seen);
    if (found) return found;
  }
  return undefined;
}

/** The installed package that `a.b.c` starts from, as its specifier. */
export function packageOf(file: SourceFile, expression: Node, hops = MAX_HOPS): string | undefined {
  if (hops <= 0) return undefined;
  const node = definitionOf(file, expression);
  if (node.type === "MemberExpression") return packageOf(file, node.object, hops - 1);
  const definition = file.variableOf(node)?.defs[0]?.node;
  if (definition?.type === "VariableDeclarator" && definition.init) return packageOf(file, definition.init, hops - 1);
  const isRequire =
    node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
  const declaration = definition?.parent?.type === "ImportDeclaration" ? definition.parent : undefined;
  const source = isRequire ? node.arguments[0] : declaration?.source;
  const specifier = source?.type === "Literal" ? String(source.value) : ".";
  return /^(\.|ticktape($|\/))/.test(specifier) || file.open(specifier) ? undefined : specifier;
}
