/** Every way in which a file loads another at run time. Imports that serve only as types are left out. */

import { isInType, type Node, type SourceFile } from "../source/source-file.ts";
import { constantsOf } from "./constants.ts";
import { globalReaches } from "./global-reaches.ts";
import type { Loader } from "./resolve-import.ts";

export interface Import {
  readonly specifier: string;
  /** The declaration, `import()` or `require()`. */
  readonly node: Node;
  readonly loader: Loader;
}

interface Load extends Omit<Import, "specifier"> {
  /** The expression that names the module. */
  readonly source: Node;
}

export function importsOf(file: SourceFile): Import[] {
  return loadsIn(file).flatMap(({ source, ...load }) =>
    specifiersOf(file, source).map((specifier) => ({ specifier, ...load })),
  );
}

/** Each `import()` or `require()` whose module is known only at run time, and each `require` that is passed on. */
export function computedImportsOf(file: SourceFile): Node[] {
  const computed = loadsIn(file).filter(({ source }) => !constantsOf(file, source));
  const passedOn = [...globalReaches(file)].filter(({ name, use }) => name === "require" && use === "escapes");
  return [...computed, ...passedOn].map(({ node }) => node);
}

function loadsIn(file: SourceFile): Load[] {
  const found: Load[] = [];
  const add = (node: Node, source: Node | null | undefined, loader: Loader = "import"): void => {
    if (source) found.push({ node, source, loader });
  };
  for (const node of file.nodes("ImportDeclaration")) {
    const isTypes =
      node.specifiers.length > 0 &&
      node.specifiers.every(
        (item) => ("importKind" in item && item.importKind === "type") || isUsedAsType(file, item.local),
      );
    if (node.importKind !== "type" && !isTypes) add(node, node.source);
  }
  for (const node of file.nodes("ExportNamedDeclaration")) {
    const isTypes = node.specifiers.length > 0 && node.specifiers.every((item) => item.exportKind === "type");
    if (node.exportKind !== "type" && !isTypes) add(node, node.source);
  }
  for (const node of file.nodes("ExportAllDeclaration")) if (node.exportKind !== "type") add(node, node.source);
  for (const node of file.nodes("ImportExpression")) add(node, node.source);
  for (const node of file.nodes("TSImportEqualsDeclaration")) {
    const target = node.moduleReference;
    const isTypes = node.importKind === "type" || isUsedAsType(file, node.id);
    if (!isTypes && target.type === "TSExternalModuleReference") add(node, target.expression, "require");
  }
  for (const { node, name, use } of globalReaches(file))
    if (name === "require" && use === "called" && "arguments" in node) add(node, node.arguments[0], "require");
  return found;
}

/** A name that is never used does not count: JavaScript loads its module all the same. */
function isUsedAsType(file: SourceFile, name: Node): boolean {
  const uses = file.variableOf(name)?.references ?? [];
  return uses.length > 0 && uses.every((use) => !use.isValueReference || isInType(use.identifier));
}

/** Of a template with unknown parts, the fixed start, which is enough to tell the package. */
function specifiersOf(file: SourceFile, source: Node): string[] {
  const start = source.type === "TemplateLiteral" ? source.quasis[0].value.cooked : undefined;
  return constantsOf(file, source)?.map(String) ?? (start ? [start] : []);
}
