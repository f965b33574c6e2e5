/** What a module takes from others, what it only passes on, and what is its own. */
import { type Node, type NodeOf, oncePerFile, type SourceFile } from "../source/source-file.ts";
import type { Import } from "./imports.ts";

/** In place of an export's name: every export. */
export const ALL = "*";

export interface Link {
  /** The other module. */
  readonly source: string;
  /** Its export. Without one, the module is loaded for its effects. */
  readonly name?: string;
  /** Set if it is only passed on: the name under which it leaves, or `ALL` for `export *`. */
  readonly as?: string;
}

export interface Outline {
  readonly links: readonly Link[];
  /** The names that it exports, apart from those of `export *`. */
  readonly exports: readonly string[];
  /** Its top level does more than declare. */
  readonly hasEffects: boolean;
}

export function outlineOf(file: SourceFile, imports: readonly (Import & { source: string })[]): Outline {
  return {
    links: imports.flatMap(({ node, source }) => linksOf(file, node, source)),
    exports: [...exportsOf(file).keys()],
    hasEffects: file.ast.body.some(isEffect),
  };
}

/** Each exported name with its expression, its declared name, or the syntax that re-exports it. */
export const exportsOf: (file: SourceFile) => ReadonlyMap<string, Node> = oncePerFile((file) => {
  const found = new Map<string, Node>();
  for (const node of file.ast.body) {
    if (node.type === "ExportDefaultDeclaration") found.set("default", node.declaration);
    else if (node.type === "ExportAllDeclaration" && node.exported) found.set(nameOf(node.exported), node);
    else if (node.type === "ExportNamedDeclaration") {
      for (const item of node.specifiers) found.set(nameOf(item.exported), node.source ? item : item.local);
      for (const { name, identifiers, scope } of node.declaration
        ? file.scopes.getDeclaredVariables(node.declaration)
        : [])
        if (scope.type === "module") found.set(name, identifiers[0]);
    }
  }
  return found;
});

export function nameOf(node: NodeOf<"Identifier" | "Literal">): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

export function importedNameOf(item: NodeOf<"ImportDeclaration">["specifiers"][number]): string {
  if (item.type === "ImportSpecifier") return nameOf(item.imported);
  return item.type === "ImportDefaultSpecifier" ? "default" : ALL;
}

function linksOf(file: SourceFile, node: Node, source: string): Link[] {
  if (node.type === "ExportAllDeclaration")
    return [{ source, name: ALL, as: node.exported ? nameOf(node.exported) : ALL }];
  if (node.type !== "ImportDeclaration" && node.type !== "ExportNamedDeclaration") return [{ source, name: ALL }];
  if (node.specifiers.length === 0) return [{ source }];
  return node.specifiers.flatMap((item): Link[] => {
    if (item.type === "ExportSpecifier") return [{ source, name: nameOf(item.local), as: nameOf(item.exported) }];
    if (item.type === "ImportSpecifier" && item.importKind === "type") return [];
    const name = importedNameOf(item);
    const uses = file.variableOf(item.local)?.references ?? [];
    if (uses.length === 0) return [{ source, name }];
    return uses.map(({ identifier: { parent } }) => {
      if (parent.type === "ExportSpecifier") return { source, name, as: nameOf(parent.exported) };
      const isMember = name === ALL && parent.type === "MemberExpression" && !parent.computed;
      return { source, name: isMember ? parent.property.name : name };
    });
  });
}

function isEffect(node: NodeOf<"Program">["body"][number]): boolean {
  if (node.type === "ExpressionStatement") return node.directive === undefined;
  if (node.type === "ImportDeclaration") return node.specifiers.length === 0;
  return !/^(EmptyStatement|TSDeclareFunction|\w+Declaration)$/.test(node.type);
}
