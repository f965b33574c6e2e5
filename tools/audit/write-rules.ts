/** Rewrites a file so that its writes pass through a `TableWatch`, which is also told what the file's scopes hold. */
import { basename } from "node:path";
import type { Node, SourceFile } from "typescript";
import { packageOf } from "../host/project/sources.ts";
import type { Rule, Syntax } from "./rewrite-sources.ts";
import { Scopes } from "./scopes.ts";
import { WATCH } from "./table-watch.ts";

/** For any file, since a package may write to a table that it is given. */
export function propertyRule(syntax: Syntax, scopes?: Scopes): Rule {
  return (node) => {
    const access = node.parent;
    if (!access || node.kind === syntax.SyntaxKind.SuperKeyword) return undefined;
    if (!syntax.isPropertyAccessExpression(access) && !syntax.isElementAccessExpression(access)) return undefined;
    // A call around a part of an optional chain would cut the chain short.
    if (access.expression !== node || syntax.isOptionalChain(node)) return undefined;
    const { parent } = access;
    const through = (method: string, ...args: unknown[]): ReturnType<Rule> => ({
      before: ` ${WATCH}.${method}(`,
      after: `,${args.map((arg) => JSON.stringify(arg))})`,
    });
    if (syntax.isElementAccessExpression(access)) {
      const isMemo =
        syntax.isBinaryExpression(parent) && scopes?.followsFrom(parent.right, access.argumentExpression) === true;
      return isTarget(access, syntax) ? through("target", "[…]", isMemo) : undefined;
    }
    const { text } = access.name;
    if (isTarget(access, syntax))
      return through(syntax.isPrivateIdentifier(access.name) ? "privateTarget" : "target", `.${text}`);
    const [key, value] = syntax.isCallExpression(parent) && parent.expression === access ? parent.arguments : [];
    return text === "set" && value && scopes?.followsFrom(value, key) ? through("memo") : undefined;
  };
}

/** For a file whose own state is watched too. */
export function stateRules(file: SourceFile, syntax: Syntax): Rule[] {
  const scopes = new Scopes(file, syntax);
  return [
    scopeRule(scopes, file, syntax),
    exportRule(file, syntax),
    propertyRule(syntax, scopes),
    privateValueRule(syntax),
    variableRule(scopes, file, syntax),
  ];
}

/** The variable that says whether this scope was entered while the game loaded, and so outlives every sim. */
function flagOf(scope: Node): string {
  return `${WATCH}$${scope.kind}_${scope.pos}`;
}

/** The last argument of each call that tells the watch of a variable. */
function packageArgument({ fileName }: SourceFile): string {
  const name = packageOf(fileName);
  return name ? `,${JSON.stringify(name)}` : "";
}

function scopeRule(scopes: Scopes, file: SourceFile, syntax: Syntax): Rule {
  function opening(scope: Node): string | undefined {
    const getters = [...(scopes.lasting.get(scope) ?? [])].map((name) => `["${name}",()=>${name}]`);
    return getters.length > 0
      ? `;var ${flagOf(scope)}=${WATCH}.scope([${getters}]${packageArgument(file)});`
      : undefined;
  }
  const isDirective = (node: Node): boolean =>
    syntax.isExpressionStatement(node) && syntax.isStringLiteral(node.expression);
  return (node) => {
    const { parent } = node;
    if (!parent) return undefined;
    if (syntax.isArrowFunction(parent) && parent.body === node && !syntax.isBlock(node)) {
      const text = opening(node);
      return text ? { before: `{${text}return(`, after: ")}" } : undefined;
    }
    const statements = scopes.statementsOf(parent);
    return statements?.find((statement) => !isDirective(statement)) === node ? { before: opening(parent) } : undefined;
  };
}

/** A default export may have no variable. */
function exportRule(file: SourceFile, syntax: Syntax): Rule {
  return (node) =>
    node.parent &&
    syntax.isExportAssignment(node.parent) &&
    node.parent.expression === node &&
    !syntax.isIdentifier(node) &&
    !syntax.isFunctionLike(node)
      ? { before: ` ${WATCH}.exported(${JSON.stringify(basename(file.fileName))},`, after: `${packageArgument(file)})` }
      : undefined;
}

/** No reflection finds what a private field holds, so it is handed over as it is read. */
function privateValueRule(syntax: Syntax): Rule {
  return (node) => {
    if (!syntax.isPropertyAccessExpression(node) || !syntax.isPrivateIdentifier(node.name)) return undefined;
    const { expression: owner, parent } = node;
    const isPlainOwner = owner.kind === syntax.SyntaxKind.ThisKeyword || syntax.isIdentifier(owner);
    const isCalled = syntax.isCallLikeExpression(parent) && parent.getStart() === node.getStart();
    if (!isPlainOwner || isCalled || syntax.isOptionalChain(node) || isTarget(node, syntax)) return undefined;
    return { before: ` ${WATCH}.privateValue(`, after: `,${owner.getText()},".${node.name.text}")` };
  };
}

function variableRule(scopes: Scopes, file: SourceFile, syntax: Syntax): Rule {
  return (node) => {
    if (!syntax.isIdentifier(node) || !isTarget(node, syntax)) return undefined;
    const { text } = node;
    const scope = scopes.scopeOf(node);
    // A parameter's default comes before the body, and cannot see its flag.
    if (!scope || !scopes.lasting.get(scope)?.has(text) || node.pos < scope.pos) return undefined;
    const key = syntax.isShorthandPropertyAssignment(node.parent) ? `${text}:` : "";
    return {
      instead: ` ${key}${WATCH}.variable(${flagOf(scope)},"${text}",()=>${text},${WATCH}=>${text}=${WATCH}${packageArgument(file)}).value`,
    };
  };
}

/** Whether this is assigned to, counted up or down, or deleted. */
function isTarget(node: Node, syntax: Syntax): boolean {
  const { parent } = node;
  const { SyntaxKind: Kind } = syntax;
  if (syntax.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === node && kind >= Kind.FirstAssignment && kind <= Kind.LastAssignment;
  }
  if (syntax.isPrefixUnaryExpression(parent) || syntax.isPostfixUnaryExpression(parent))
    return parent.operator === Kind.PlusPlusToken || parent.operator === Kind.MinusMinusToken;
  if (syntax.isForOfStatement(parent) || syntax.isForInStatement(parent)) return parent.initializer === node;
  if (syntax.isPropertyAssignment(parent)) return parent.initializer === node && isTarget(parent, syntax);
  if (syntax.isShorthandPropertyAssignment(parent)) return parent.name === node && isTarget(parent, syntax);
  const passesOn = [
    Kind.ParenthesizedExpression,
    Kind.NonNullExpression,
    Kind.AsExpression,
    Kind.SatisfiesExpression,
    Kind.TypeAssertionExpression,
    Kind.ArrayLiteralExpression,
    Kind.ObjectLiteralExpression,
    Kind.SpreadElement,
    Kind.SpreadAssignment,
  ];
  return syntax.isDeleteExpression(parent) || (passesOn.includes(parent.kind) && isTarget(parent, syntax));
}
