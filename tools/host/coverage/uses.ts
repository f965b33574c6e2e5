/**
 * Tells the simulation's code from what only bots, renderers and tools use, by which declaration mentions which.
 * In doubt, code is the simulation's, and so is a declaration that nothing mentions.
 */
import type { NodePath, types } from "@babel/core";
import { addToGroup } from "../../../src/values/internal.ts";
import { loadOf } from "../project/sources.ts";

/** In an object with the first key, the others hold code that no tick runs: those of a game, and of an external. */
const ASIDE_KEYS = { stages: ["bot", "debug", "diagnostics", "invariants"], observe: ["save", "load", "dispose"] };

const [SIMULATION, ASIDE] = ["simulation", "aside"];
/** Stands for all that a CommonJS module exports, which is not told apart by name. */
const COMMON_JS = "module.exports";

export class Uses {
  /** A user is one of the two above, `file:offset` for a declaration, `file#name` for an export, or `file#*` for them all. */
  readonly #usedBy = new Map<string, string[]>();
  /** The files that each passes on with `export *`. */
  readonly #passedOn = new Map<string, string[]>();
  readonly #places: { readonly file: string; readonly loc: types.Node["loc"]; readonly user: string }[] = [];

  /** For a game's own module. */
  start(file: string): void {
    this.#use(SIMULATION, `${file}#default`);
  }

  /** Returns the project's own files that this one imports. All that a file which `isAside` mentions is used aside. */
  read(file: string, program: NodePath<types.Program>, isAside: boolean): string[] {
    const imported: string[] = [];
    const asides = new Set<types.Node>();
    const userAt = (path: NodePath): string => {
      const holder = path.find((outer) => asides.has(outer.node) || isDeclaration(outer));
      if (isAside || (holder && asides.has(holder.node))) return ASIDE;
      return holder ? `${file}:${holder.node.start}` : SIMULATION;
    };
    const offer = (name: string, used: string): void => {
      this.#use(`${file}#${name}`, used);
      this.#use(`${file}#*`, used);
    };
    const follow = (specifier: string): string | undefined => {
      const { source } = loadOf(specifier, file);
      if (source) imported.push(source);
      return source;
    };
    program.traverse({
      enter: (path) => {
        if (isAsideProperty(path)) {
          asides.add(path.node);
          this.#places.push({ file, loc: path.node.loc, user: ASIDE });
        }
        if (!isDeclaration(path)) return;
        const user = userAt(path);
        this.#places.push({ file, loc: path.node.loc, user });
        if (path.parentPath?.isExportDefaultDeclaration()) offer("default", user);
        else if (path.isExpressionStatement()) offer(COMMON_JS, user);
        else if (path.findParent((outer) => outer.isExportNamedDeclaration()) && !path.isExportSpecifier())
          for (const name of Object.keys(path.getOuterBindingIdentifiers())) offer(name, user);
      },
      ReferencedIdentifier: (path) => {
        const binding = path.scope.getBinding(path.node.name);
        if (binding?.scope === program.scope && !isInType(path)) this.#use(userAt(path), userAt(binding.path));
      },
      ImportDeclaration: (path) => {
        const source = !importsOnlyTypes(path) && follow(path.node.source.value);
        for (const specifier of source ? path.get("specifiers") : []) {
          const { node } = specifier;
          const name =
            "imported" in node ? nameOf(node.imported) : specifier.isImportDefaultSpecifier() ? "default" : "*";
          this.#use(userAt(specifier), `${source}#${name}`);
        }
      },
      ExportNamedDeclaration: (path) => {
        const source = path.node.source && path.node.exportKind !== "type" && follow(path.node.source.value);
        for (const specifier of path.get("specifiers")) {
          const { node } = specifier;
          offer(
            nameOf(node.exported),
            source ? `${source}#${"local" in node ? node.local.name : "*"}` : userAt(specifier),
          );
        }
      },
      ExportAllDeclaration: ({ node }) => {
        const source = node.exportKind !== "type" && follow(node.source.value);
        if (!source) return;
        this.#use(`${file}#*`, `${source}#*`);
        addToGroup(this.#passedOn, file, source);
      },
      CallExpression: (path) => {
        const [argument] = path.get("arguments");
        const source = isLoad(path.node) && argument?.isStringLiteral() && follow(argument.node.value);
        if (source) this.#use(userAt(path), `${source}#*`);
      },
    });
    return imported;
  }

  /** Once every file is read: the code that is not the simulation's. */
  asides(): { readonly file: string; readonly loc: types.Node["loc"] }[] {
    const [live, aside] = [this.#reachedFrom(SIMULATION), this.#reachedFrom(ASIDE)];
    return this.#places.filter(({ user }) => aside.has(user) && !live.has(user));
  }

  #use(user: string, used: string): void {
    addToGroup(this.#usedBy, user, used);
  }

  #reachedFrom(start: string): Set<string> {
    const reached = new Set([start]);
    for (const user of reached) {
      const [, file = "", name] = /^(.*)#([^#/\\]+)$/.exec(user) ?? [];
      const elsewhere = (this.#passedOn.get(file) ?? []).map((other) => `${other}#${name}`);
      for (const used of this.#usedBy.get(user) ?? [...elsewhere, `${file}#${COMMON_JS}`]) reached.add(used);
    }
    return reached;
  }
}

/** One at the top of a file, which does nothing until it is used. What a call is given may be kept anywhere. */
function isDeclaration(path: NodePath): boolean {
  const isTop = (inner: NodePath | null): boolean =>
    Boolean(inner?.parentPath?.isProgram() || inner?.parentPath?.isExportDeclaration());
  if (path.isModuleSpecifier() || path.parentPath?.isExportDefaultDeclaration()) return true;
  if (path.isFunctionDeclaration() || path.isClassDeclaration()) return isTop(path);
  if (path.isExpressionStatement()) return isTop(path) && /^(module\.)?exports(\.\w+)? = /.test(path.getSource());
  if (!path.isVariableDeclarator() || !isTop(path.parentPath)) return false;
  const value = path.node.init && withoutTypes(path.node.init);
  return value?.type === "CallExpression" ? isLoad(value) : value?.type !== "NewExpression";
}

function isAsideProperty({ node, parent }: NodePath): boolean {
  if (parent.type !== "ObjectExpression") return false;
  const keyOf = (property: types.Node): string => ("key" in property ? nameOf(property.key) : "");
  return Object.entries(ASIDE_KEYS).some(
    ([mark, keys]) => keys.includes(keyOf(node)) && parent.properties.some((other) => keyOf(other) === mark),
  );
}

function isLoad({ callee }: types.CallExpression): boolean {
  return callee.type === "Import" || nameOf(callee) === "require";
}

function isInType(path: NodePath): boolean {
  return path.findParent((outer) => outer.isTSType() || outer.isTSInterfaceDeclaration()) !== null;
}

/** An import that nothing uses is kept, so that a system which has left its stage shows. */
function importsOnlyTypes({ node, scope }: NodePath<types.ImportDeclaration>): boolean {
  const isType = (specifier: (typeof node.specifiers)[number]): boolean => {
    const mentions = scope.getBinding(specifier.local.name)?.referencePaths ?? [];
    return (
      ("importKind" in specifier && specifier.importKind === "type") ||
      (mentions.length > 0 && mentions.every(isInType))
    );
  };
  return node.importKind === "type" || (node.specifiers.length > 0 && node.specifiers.every(isType));
}

function nameOf(node: types.Node): string {
  return node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : "";
}

/** Without `as`, `satisfies` and the like. */
export function withoutTypes(node: types.Node): types.Node {
  return node.type.startsWith("TS") && "expression" in node ? withoutTypes(node.expression as types.Node) : node;
}
