/**
 * The ways that a run can take through a file. Coverage's counters would not do, as they miss the usual mends of a crash:
 * a `?.` or an `&&` that cuts short, and a clamp that bites.
 */
import { readFileSync } from "node:fs";
import type { NodePath } from "@babel/core";
import { unlessThrows } from "../../../src/values/internal.ts";
import { traverse, types } from "../coverage/babel.ts";
import { parse } from "../coverage/instrument.ts";
import type { Way, Wrap } from "./watch-ways.ts";

const CLAMP = /^([Mm]ath\.)?(min|max|clamp)$/;
const [MAX_LINE, MAX_PIECE] = [120, 50];

/** A file that cannot be parsed has none. */
export function waysIn(file: string): Way[] {
  const source = readFileSync(file, "utf8");
  const lines = source.split(/\r\n|[\n\r\u2028\u2029]/);
  const ways: Way[] = [];
  const reachedLines = new Set<number>();
  const quote = ({ start, end }: types.Node): string => shortened(source.slice(start ?? 0, end ?? 0), MAX_PIECE);
  function enter(path: NodePath): void {
    const { node, parent } = path;
    function add(wrap: Wrap, { loc }: types.Node, when?: string): void {
      const line = loc?.start.line ?? 0;
      if (!when && reachedLines.has(line)) return;
      if (!when) reachedLines.add(line);
      ways.push({ file, line, text: shortened(lines[line - 1]), within: functionAround(path), when, wrap });
    }
    if (isStep(path)) add(around(node, path.inList ? "before" : "block", "reach"), node);
    if (parent.type === "ArrowFunctionExpression" && path.key === "body" && path.isExpression())
      add(around(node, "body", "reach"), node);
    if (isCondition(path)) {
      add(around(node, "value", "isTrue"), node, `${quote(node)} is true`);
      add(around(node, "value", "isFalse"), node, `${quote(node)} is false`);
    }
    if ("right" in node && "operator" in node && node.operator.startsWith("??"))
      add(around(node.right, "value", "fallBack"), node.left, `${quote(node.left)} is missing`);
    if (node.type === "OptionalMemberExpression" && node.optional)
      add(around(node.object, "value", "cutShort"), node.property, `${quote(node.object)} is missing`);
    if (node.type === "CallExpression" && CLAMP.test(quote(node.callee)))
      for (const [index, given] of node.arguments.entries())
        add(around(node.callee, "value", "choose", index), node.callee, `${quote(given)} is the result`);
    if (node.type === "SwitchCase" && node.consequent.length > 0)
      add(around(node.consequent[0], "before", "reach"), node, "it is chosen");
    // A block passes no value, which counts as a missing one.
    if (node.type === "CatchClause") add(around(node.body, "block", "cutShort"), node.body, "it catches");
  }
  const ast = unlessThrows(() => parse(file, source));
  if (ast) traverse(ast, { enter });
  return ways;
}

/** On one line, and without what a claim uses to set its parts apart. */
export function shortened(text: string, length = MAX_LINE): string {
  const line = text
    .replace(/\s+/g, " ")
    .replace(/ -{2,} /g, " - ")
    .trim();
  return line.length > length + 1 ? `${line.slice(0, length / 2)}…${line.slice(-length / 2)}` : line;
}

function around(node: types.Node, as: Wrap["as"], pass: Wrap["pass"], index = 0): Wrap {
  return {
    start: node.start as number,
    end: node.end as number,
    isStatement: types.isStatement(node),
    as,
    pass,
    index,
  };
}

/** A statement in a function. No run that passes gets to a `throw`, and a label must stay next to its loop. */
function isStep(path: NodePath): boolean {
  const isPassedOver = path.isBlockStatement() || path.isThrowStatement() || path.parent.type === "LabeledStatement";
  const runs = path.isVariableDeclaration() ? path.inList : !path.isDeclaration();
  return path.isStatement() && runs && !isPassedOver && path.getFunctionParent() !== null;
}

/** One that is not made of others. The right side of an `&&` or an `||` is one only if the whole is. */
function isCondition(path: NodePath): boolean {
  const joins = (node: types.Node): boolean => node.type === "LogicalExpression" && node.operator !== "??";
  const deciding = path.find(({ parent, key }) => !joins(parent) || key === "left") as NodePath;
  const isTest = deciding.key === "test" && deciding.parent.type !== "SwitchCase";
  return !joins(path.node) && (isTest || joins(deciding.parent));
}

function functionAround(path: NodePath): string | undefined {
  const outer = path.getFunctionParent();
  if (!outer) return undefined;
  const names = [outer.node, outer.parent].map((node) => ("key" in node ? node.key : "id" in node ? node.id : null));
  return names.find((name) => name?.type === "Identifier")?.name.slice(0, MAX_PIECE) ?? functionAround(outer);
}
