/** A plain script is neither an ES module nor CommonJS, so what its top level defines is a global for the other scripts. */
import {
  ImplicitGlobalVariableDefinition,
  type Reference,
  type ScopeManager,
  Variable,
} from "@typescript-eslint/scope-manager";
import type { TSESTree } from "@typescript-eslint/typescript-estree";

/** UMD code, which asks whether there is a `module`, is a script in a page. */
export function isScript(path: string, { body }: TSESTree.Program, undefinedUses: readonly Reference[]): boolean {
  if (/\.[cm][jt]s$/.test(path) || body.some(({ type }) => /^(TS)?(Import|Export)/.test(type))) return false;
  const loaders = undefinedUses.filter(({ identifier }) => /^(require|module|exports)$/.test(identifier.name));
  const isTest = ({ identifier: { parent } }: Reference): boolean =>
    parent.type === "UnaryExpression" && parent.operator === "typeof";
  return loaders.length === 0 || loaders.some(isTest);
}

/** The name in a top-level `Game = {…};` that nothing at the top level has read yet. It defines what `var` would. */
export function definingUse(uses: readonly Reference[]): TSESTree.Node | undefined {
  const [first, second] = uses
    .filter(({ from }) => from.variableScope.type === "module")
    .map(({ identifier }) => identifier)
    .sort((a, b) => a.range[0] - b.range[0]);
  const site = first?.parent;
  if (site?.type !== "AssignmentExpression" || site.operator !== "=" || site.left !== first) return undefined;
  return site.parent.parent?.type === "Program" && !(second?.range[0] < site.range[1]) ? first : undefined;
}

/** A global as a variable of the top level, so that the rules follow it as they do any other. */
export function variableFor(scopes: ScopeManager, name: TSESTree.Node, uses: readonly Reference[]): Variable {
  const identifier = name as TSESTree.Identifier;
  const variable = new Variable(identifier.name, scopes.scopes[1]);
  variable.identifiers.push(identifier);
  variable.defs.push(new ImplicitGlobalVariableDefinition(identifier, identifier.parent as never));
  for (const use of uses) variable.references.push(use);
  return variable;
}
