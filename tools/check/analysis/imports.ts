/** Every way in which a file loads another at run time. Imports that serve only as types are left out. */

import { FILE_QUERY } from "../../host/runner/file-imports.ts";
import { isInType, type Node, oncePerFile, type SourceFile } from "../source/source-file.ts";
import { constantsOf } from "./constants.ts";
import { memberOf } from "./definition.ts";
import { globalReaches } from "./global-reaches.ts";
import { nameOf } from "./outline.ts";
import type { Loader } from "./resolve-import.ts";

export interface Import {
  readonly specifier: string;
  /** The declaration, `import()` or `require()`. */
  readonly node: Node;
  readonly loader: Loader;
  /** False for a file that is loaded as text or data, whatever its extension. */
  readonly isCode: boolean;
}

interface Load extends Omit<Import, "specifier" | "isCode"> {
  /** The expression that names the module. */
  readonly source: Node;
}

export const importsOf: (file: SourceFile) => readonly Import[] = oncePerFile((file) =>
  loadsIn(file).flatMap(({ source, node, loader }) =>
    specifiersOf(file, source).map((specifier) => ({
      specifier,
      node,
      loader,
      isCode: !FILE_QUERY.test(specifier) && !isData(file, node),
    })),
  ),
);

/** Each `import()` or `require()` whose module is known only at run time, and each `require` that is passed on. */
export function computedImportsOf(file: SourceFile): Node[] {
  const computed = loadsIn(file).filter(({ source }) => !constantsOf(file, source));
  const passedOn = [...globalReaches(file)].filter(({ name, use }) => name === "require" && use === "escapes");
  return [...computed, ...passedOn].map(({ node }) => node);
}

/** `with { type: "text" }` and the like, on a declaration or in the options of `import()`. */
function isData(file: SourceFile, node: Node): boolean {
  const attributes = node.type === "ImportExpression" && node.options ? memberValue(node.options, "with") : undefined;
  const isDeclaration = node.type === "ImportDeclaration" || node.type === "ExportNamedDeclaration";
  const declared = isDeclaration ? node.attributes.find(({ key }) => nameOf(key) === "type")?.value : undefined;
  const type = attributes ? memberValue(attributes, "type") : declared;
  return type !== undefined && /^(text|file|bytes|jsonc?|toml|yaml)$/.test(constantsOf(file, type)?.join() ?? "");

  function memberValue(holder: Node, key: string): Node | undefined {
    const member = memberOf(file, holder, key);
    return member?.type === "Property" ? member.value : undefined;
  }
}

const loadsIn = oncePerFile((file): readonly Load[] => {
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
});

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
