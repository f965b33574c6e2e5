/** What an expression stands for, through `this`, `bind` and the project's other files. */

import { constantsOf } from "../analysis/constants.ts";
import { definitionOf, memberOf } from "../analysis/definition.ts";
import { ALL, exportsOf, importedNameOf, nameOf } from "../analysis/outline.ts";
import { closest, isFunction, keyOf, methodOf } from "../analysis/syntax.ts";
import { type Node, oncePerFile, type SourceFile } from "../source/source-file.ts";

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
      const variable = file.variableOf(node);
      const home = file.homeOf(variable);
      if (home) return follow(globalOf(file.open(home), node.name));
      const { name, node: item } = variable?.defs[0] ?? {};
      // `const { music } = require("./music")`
      if (item?.type === "VariableDeclarator" && item.init && name?.parent.parent === item.id) {
        const isOnlyValue = file.writesTo(node).length === 1;
        return isOnlyValue
          ? follow(partOf(originOf(file, item.init, budget), keyOf(file, name.parent), budget))
          : undefined;
      }
      if (item?.parent?.type !== "ImportDeclaration" || !("local" in item) || item.type === "ExportSpecifier")
        return undefined;
      return follow(exportOf(file.open(item.parent.source.value), importedNameOf(item)));
    }
    case "ExportSpecifier":
      return follow(exportOf(file.open(node.parent.source?.value ?? ""), nameOf(node.local)));
    case "ExportAllDeclaration":
      return exportOf(file.open(node.source.value), ALL);
    case "ThisExpression": {
      const at = closest(node, ({ type }) => /^(Function(Expression|Declaration)|PropertyDefinition)$/.test(type));
      const around = (isFunction(at) ? at.parent : at).parent;
      if (around?.type === "ClassBody") return { file, node: around.parent };
      return around?.type === "ObjectExpression" ? { file, node: around } : undefined;
    }
    case "CallExpression": {
      const required = requiredBy(file, node);
      if (required !== undefined) return follow(requiredOf(file.open(required)));
      const method = methodOf(file, node);
      return method?.name === "bind" && node.arguments.length === 1
        ? follow({ file, node: method.receiver })
        : undefined;
    }
    case "MemberExpression": {
      const key = keyOf(file, node);
      return key === undefined ? undefined : follow(partOf(originOf(file, node.object, budget), key, budget));
    }
    default:
      return undefined;
  }
}

function partOf(whole: Origin, key: string | undefined, budget: { hops: number }): Origin | undefined {
  if (key === undefined) return undefined;
  if (whole.node.type === "Program") return exportOf(whole.file, key);
  const { file, node } = whole.node.type === "NewExpression" ? originOf(whole.file, whole.node.callee, budget) : whole;
  const member = memberOf(file, node, key);
  const value = member && "value" in member && (member.value as Node | null);
  return value ? { file, node: value } : undefined;
}

function globalOf(script: SourceFile | undefined, name: string): Origin | undefined {
  const node = script?.scriptVariables.find((variable) => variable.name === name)?.identifiers[0];
  return script && node && { file: script, node };
}

/** The specifier, if this is a call of `require`. */
function requiredBy(file: SourceFile, node: Node): string | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier" || node.callee.name !== "require")
    return undefined;
  return node.arguments[0] && constantsOf(file, node.arguments[0])?.[0]?.toString();
}

function requiredOf(file: SourceFile | undefined): Origin | undefined {
  return file && { file, node: commonExportsOf(file).get(ALL) ?? file.ast };
}

/** What the top level assigns to each `exports.name`, and under `ALL` to `module.exports`. */
const commonExportsOf = oncePerFile((file) => {
  const found = new Map<string, Node>();
  const pathOf = (node: Node): string =>
    node.type === "MemberExpression"
      ? `${pathOf(node.object)}.${keyOf(file, node)}`
      : node.type === "Identifier"
        ? node.name
        : "";
  for (const { left, right, parent } of file.nodes("AssignmentExpression")) {
    const match =
      parent.parent === file.ast && /^(?:module\.exports|(?:module\.)?exports\.([^.]+))$/.exec(pathOf(left));
    if (match) found.set(match[1] ?? ALL, right);
  }
  return found;
});

function exportOf(file: SourceFile | undefined, name: string, seen = new Set<SourceFile>()): Origin | undefined {
  if (!file || seen.has(file)) return undefined;
  seen.add(file);
  const node = name === ALL ? file.ast : (exportsOf(file).get(name) ?? commonExportsOf(file).get(name));
  if (node) return { file, node };
  const whole = commonExportsOf(file).get(ALL);
  if (whole && name === "default") return { file, node: whole };
  const member = whole && memberOf(file, definitionOf(file, whole), name);
  if (member?.type === "Property") return { file, node: member.value };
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
  const declaration = definition?.parent?.type === "ImportDeclaration" ? definition.parent : undefined;
  const specifier = requiredBy(file, node) ?? declaration?.source.value ?? ".";
  return /^(\.|ticktape($|\/))/.test(specifier) || file.open(specifier) ? undefined : specifier;
}
