/** One parsed file with its scopes, walked once and indexed, so that no rule has to walk it again. */

import { extname } from "node:path";
import {
  analyze,
  type Reference,
  type Scope,
  type ScopeManager,
  type Variable,
} from "@typescript-eslint/scope-manager";
import type { TSESTree } from "@typescript-eslint/typescript-estree";
import { cached } from "../../../src/values/internal.ts";
import { isGamesOwnName } from "./global-kinds.ts";
import { parse } from "./parser.ts";
import { definingUse, isScript, variableFor } from "./script.ts";

export type Node = TSESTree.Node;
export type NodeOf<Type extends `${Node["type"]}`> = Node extends infer N extends Node
  ? N extends { type: infer T extends string }
    ? `${T}` extends Type
      ? N
      : never
    : never
  : never;

/** What a file can know of the project's others. */
export interface Neighbours {
  /** The project's own source file that an import or an absolute path leads to, if it may be read. */
  open(specifier: string): SourceFile | undefined;
  /** The path of the script that defines each global which other scripts use. */
  readonly shared: ReadonlyMap<string, string>;
}

const ALONE: Neighbours = { open: () => undefined, shared: new Map() };

export class SourceFile {
  readonly ast: TSESTree.Program;
  readonly scopes: ScopeManager;
  /** Every use, as a value, of a name that neither this file nor a fellow script defines. `declare const x` defines nothing. */
  readonly globalUses: readonly TSESTree.Identifier[];
  readonly isScript: boolean;
  /** The globals that it defines as a plain script. */
  readonly scriptVariables: Variable[] = [];
  readonly #byType = new Map<string, Node[]>();
  readonly #sorted = new Set<string>();
  readonly #variables = new Map<Node, Variable>();
  readonly #writes = new Map<Variable, Node[]>();

  readonly path: string;
  readonly open: Neighbours["open"];
  readonly #shared: Neighbours["shared"];

  /** Throws the parser's error if the text does not parse. */
  constructor(path: string, text: string, { open, shared }: Neighbours = ALONE) {
    this.path = path;
    this.open = open;
    this.#shared = shared;
    ({ ast: this.ast, scopes: this.scopes } = parseWithScopes(path, text));
    this.#index(this.ast, undefined);
    const undefinedUses: Reference[] = [];
    for (const scope of this.scopes.scopes) {
      for (const variable of scope.variables)
        for (const name of variable.identifiers) this.#variables.set(name, variable);
      for (const use of scope.references) {
        const { identifier } = use;
        const resolved = use.resolved ?? this.#inMergedNamespace(scope, identifier.name);
        if (resolved && (resolved.name === "arguments" || resolved.defs.some(existsAtRunTime))) {
          this.#variables.set(identifier, resolved);
        } else if (use.isValueReference && identifier.type === "Identifier" && !isInType(identifier)) {
          undefinedUses.push(use);
        }
      }
    }
    this.isScript = isScript(path, this.ast, undefinedUses);
    if (this.isScript) this.#adoptGlobals(undefinedUses.filter(({ identifier }) => isGamesOwnName(identifier.name)));
    this.globalUses = undefinedUses
      .map(({ identifier }) => identifier as TSESTree.Identifier)
      .filter((name) => !this.#variables.has(name));
  }

  /** The parser's own walk takes twice as long, and is a quarter of what the checker adds to parsing. */
  #index(node: Node, parent: Node | undefined): void {
    const nodes = this.#byType.get(node.type);
    if (nodes) nodes.push(node);
    else this.#byType.set(node.type, [node]);
    for (const key in node) {
      const value: unknown = node[key as keyof Node];
      if (typeof value !== "object" || value === null || key === "loc" || key === "range" || key === "parent") continue;
      if (!Array.isArray(value)) {
        if ((value as Node).type) this.#index(value as Node, node);
      } else if (key !== "comments") for (const child of value) if (child) this.#index(child, node);
    }
    node.parent = parent;
  }

  /** Makes a variable of each global that this script or another defines. */
  #adoptGlobals(undefinedUses: readonly Reference[]): void {
    for (const variable of this.scopes.scopes[1].variables)
      if (variable.defs.some(existsAtRunTime)) this.scriptVariables.push(variable);
    const byName = new Map<string, Reference[]>();
    for (const use of undefinedUses) cached(byName, use.identifier.name, () => []).push(use);
    for (const [name, uses] of byName) {
      const definition = definingUse(uses);
      if (!definition && !this.#shared.has(name)) continue;
      const variable = variableFor(this.scopes, definition ?? uses[0].identifier, uses);
      if (definition) this.scriptVariables.push(variable);
      for (const { identifier } of uses) this.#variables.set(identifier, variable);
    }
  }

  /** The other script that defines this variable, if it is one that this script only uses. */
  homeOf(variable: Variable | undefined): string | undefined {
    const isForeign = variable?.defs[0]?.type === "ImplicitGlobalVariable" && !this.scriptVariables.includes(variable);
    return isForeign ? this.#shared.get(variable.name) : undefined;
  }

  /** Whether other scripts use this variable, which this one defines. */
  shares(variable: Variable | undefined): boolean {
    return variable !== undefined && this.#shared.has(variable.name) && this.scriptVariables.includes(variable);
  }

  /** The blocks of one namespace see each other's exports, which the scope analysis leaves unresolved. */
  #inMergedNamespace(from: Scope, name: string): Variable | undefined {
    for (let scope: Scope | null = from; scope; scope = scope.upper) {
      if (scope.block.type !== "TSModuleDeclaration") continue;
      for (const { node } of this.variableOf(scope.block.id)?.defs ?? []) {
        const variable = this.scopes.acquire(node)?.set.get(name);
        if (variable?.defs.some(isExported)) return variable;
      }
    }
    return undefined;
  }

  /** The nodes of one type, in source order, with their parents set. */
  nodes<Type extends `${Node["type"]}`>(type: Type): readonly NodeOf<Type>[] {
    const nodes = this.#byType.get(type) ?? [];
    if (!this.#sorted.has(type)) nodes.sort((a, b) => a.range[0] - b.range[0]);
    this.#sorted.add(type);
    return nodes as NodeOf<Type>[];
  }

  /** The variable that a name declares or refers to, unless it is a global. */
  variableOf(identifier: Node): Variable | undefined {
    return this.#variables.get(identifier);
  }

  /** Each place where the variable of this name is given a value, its declaration included. */
  writesTo(identifier: Node): readonly Node[] {
    const variable = this.variableOf(identifier);
    if (!variable) return [];
    return cached(this.#writes, variable, () =>
      variable.references.filter((use) => use.isWrite()).map((use) => use.identifier),
    );
  }
}

/** For an analysis that several rules ask for. */
export function oncePerFile<Result>(analyse: (file: SourceFile) => Result): (file: SourceFile) => Result {
  const results = new WeakMap<SourceFile, Result>();
  return (file) => cached(results, file, () => analyse(file));
}

export function parseWithScopes(path: string, text: string): Pick<SourceFile, "ast" | "scopes"> {
  const jsx = ![".ts", ".mts", ".cts"].includes(extname(path));
  const ast = parse(text, { filePath: path, jsx, loc: true, range: true, comment: true, jsDocParsingMode: "none" });
  return { ast, scopes: analyze(ast, { sourceType: "module", lib: [], jsxPragma: null }) };
}

export function isExported({ node, parent }: Variable["defs"][number]): boolean {
  return (parent ?? node).parent?.type === "ExportNamedDeclaration";
}

function existsAtRunTime({ node, parent, isVariableDefinition }: Variable["defs"][number]): boolean {
  return isVariableDefinition && !isAmbient(node) && !isAmbient(parent);
}

function isAmbient(declaration: Node | null): boolean {
  return (declaration as { declare?: boolean } | null)?.declare === true;
}

/** `typeof window.x` or `[brand]` in a type is a value reference to the scope analysis, and nothing at run time. */
export function isInType(identifier: Node): boolean {
  let { parent } = identifier;
  while (parent?.type === "TSQualifiedName") parent = parent.parent;
  return /^TS(TypeQuery|PropertySignature|MethodSignature)$/.test(parent?.type ?? "");
}
