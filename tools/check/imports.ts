/** Every way in which a file loads another at run time. Imports of types alone are left out. */
import type { Node, SourceFile } from "./source-file.ts";

export interface Import {
  readonly specifier: string;
  /** The declaration, `import()` or `require()`. */
  readonly node: Node;
}

export function importsOf(file: SourceFile): Import[] {
  const found: Import[] = [];
  const add = (node: Node, source: Node | null | undefined): void => {
    const specifier = source && textOf(file, source);
    if (specifier) found.push({ specifier, node });
  };
  for (const node of file.nodes("ImportDeclaration")) {
    const isTypes =
      node.specifiers.length > 0 && node.specifiers.every((item) => "importKind" in item && item.importKind === "type");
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
    if (node.importKind !== "type" && target.type === "TSExternalModuleReference") add(node, target.expression);
  }
  for (const name of file.globalUses) {
    const call = name.parent;
    if (name.name === "require" && call.type === "CallExpression" && call.callee === name) add(call, call.arguments[0]);
  }
  return found;
}

function textOf(_file: SourceFile, source: Node): string | undefined {
  if (source.type === "TemplateLiteral") return source.quasis[0].value.cooked ?? undefined;
  return source.type === "Literal" && typeof source.value === "string" ? source.value : undefined;
}
