/**
 * The ways that a run can take through a file, and a watch on any of them. Coverage's counters would not do, as they
 * miss the usual mends of a crash: a `?.` or an `&&` that cuts short, and a clamp that bites.
 */
import { readFileSync } from "node:fs";
import type { NodePath } from "@babel/core";
import MagicString from "magic-string";
import { unlessThrows } from "../../../src/values/internal.ts";
import { traverse, types } from "../coverage/babel.ts";
import { parse } from "../coverage/instrument.ts";
import { replaceSources } from "../project/sources.ts";

const WATCH = "ticktape$way";
const CLAMP = /^([Mm]ath\.)?(min|max|clamp)$/;
const [MAX_LINE, MAX_PIECE] = [120, 50];

/** Is given the value that passes the place, and returns the one to go on with. It calls `taken` if that is this way. */
type Pass = (value: never, taken: () => boolean) => unknown;

export interface Way {
  readonly file: string;
  readonly line: number;
  /** Of that line. */
  readonly text: string;
  /** The nearest function around it that has a name. */
  readonly within?: string;
  /** Such as `!target is true`. With none, the way is to get to the line. */
  readonly when?: string;
  readonly wrap: { readonly node: types.Node; readonly as: keyof typeof WRAPS; readonly pass: Pass };
}

const WRAPS = {
  value: (id: number) => [`${WATCH}(${id},(`, "))"],
  before: (id: number) => [`${WATCH}(${id});`, ""],
  block: (id: number) => [`{${WATCH}(${id});`, "}"],
  body: (id: number) => [`(${WATCH}(${id}),`, ")"],
};

/** A file that cannot be parsed has none. */
export function waysIn(file: string): Way[] {
  const source = readFileSync(file, "utf8");
  const lines = source.split(/\r\n|[\n\r\u2028\u2029]/);
  const ways: Way[] = [];
  const reachedLines = new Set<number>();
  const quote = ({ start, end }: types.Node): string => shortened(source.slice(start ?? 0, end ?? 0), MAX_PIECE);
  function enter(path: NodePath): void {
    const { node, parent } = path;
    function add(wrap: Way["wrap"], when?: string, { loc }: types.Node = wrap.node): void {
      const line = loc?.start.line ?? 0;
      if (!when && reachedLines.has(line)) return;
      if (!when) reachedLines.add(line);
      ways.push({ file, line, text: shortened(lines[line - 1]), within: functionAround(path), when, wrap });
    }
    const onValue = (node: types.Node, pass: Pass): Way["wrap"] => ({ node, as: "value", pass });
    function fork(test: types.Node): void {
      for (const is of [true, false]) {
        const pass: Pass = (value, taken) => (Boolean(value) === is && taken() ? !is : value);
        add(onValue(test, pass), `${quote(test)} is ${is}`);
      }
    }
    if (isStep(path)) add({ node, as: path.inList ? "before" : "block", pass: reach });
    if (parent.type === "ArrowFunctionExpression" && path.key === "body" && path.isExpression())
      add({ node, as: "body", pass: reach });
    if (isCondition(path)) fork(node);
    if ("right" in node && "operator" in node && node.operator.startsWith("??"))
      add(onValue(node.right, fallBack), `${quote(node.left)} is missing`, node.left);
    if (node.type === "OptionalMemberExpression" && node.optional)
      add(onValue(node.object, cutShort), `${quote(node.object)} is missing`, node.property);
    if (node.type === "CallExpression" && CLAMP.test(quote(node.callee)))
      for (const [index, given] of node.arguments.entries())
        add(onValue(node.callee, choosing(index)), `${quote(given)} is the result`);
    if (node.type === "SwitchCase" && node.consequent.length > 0)
      add({ node: node.consequent[0], as: "before", pass: reach }, "it is chosen", node);
    if (node.type === "CatchClause")
      add({ node: node.body, as: "block", pass: (_, taken) => cutShort(undefined, taken) }, "it catches");
  }
  const ast = unlessThrows(() => parse(file, source));
  if (ast) traverse(ast, { enter });
  return ways;
}

/**
 * Call it before the game loads. `onTaken` may return true to undo the way, as if the code had no guard there: a
 * condition is turned round, a `?.` or a `catch` throws, a `??` has no default, and a clamp lets the value through.
 */
export function watchWays(waysOf: (file: string) => readonly Way[], onTaken: (way: Way) => boolean): void {
  const passes: ((value: never) => unknown)[] = [];
  Object.assign(globalThis, { [WATCH]: (id: number, value: never) => passes[id](value) });
  replaceSources((file) => {
    const ways = waysOf(file);
    if (ways.length === 0) return undefined;
    const code = new MagicString(readFileSync(file, "utf8"));
    // An outer wrap must go on before those inside it.
    for (const way of ways.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      const { node, as, pass } = way.wrap;
      const taken = (): boolean => onTaken(way);
      const [open, close] = WRAPS[as](passes.push((value) => pass(value, taken)) - 1);
      code.appendRight(node.start as number, open).prependLeft(node.end as number, close);
    }
    return code.toString();
  });
}

/** On one line, and without what a claim uses to set its parts apart. */
export function shortened(text: string, length = MAX_LINE): string {
  const line = text
    .replace(/\s+/g, " ")
    .replace(/ -{2,} /g, " - ")
    .trim();
  return line.length > length + 1 ? `${line.slice(0, length / 2)}…${line.slice(-length / 2)}` : line;
}

function sizeOf({ wrap: { node } }: Way): number {
  return (node.end as number) - (node.start as number) + (types.isStatement(node) ? 1 : 0);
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
  const around = path.getFunctionParent();
  if (!around) return undefined;
  const names = [around.node, around.parent].map((node) => ("key" in node ? node.key : "id" in node ? node.id : null));
  return names.find((name) => name?.type === "Identifier")?.name.slice(0, MAX_PIECE) ?? functionAround(around);
}

function reach(_: unknown, taken: () => boolean): void {
  taken();
}

function fallBack(value: unknown, taken: () => boolean): unknown {
  return taken() ? undefined : value;
}

function cutShort(value: unknown, taken: () => boolean): unknown {
  if ((value === undefined || value === null) && taken()) throw new TypeError("a guard was taken away");
  return value;
}

/** A value that only touches its bound needs no clamp, so a tie is neither way. */
function choosing(index: number): Pass {
  return (clamp: (...values: unknown[]) => unknown, taken) =>
    (...values: unknown[]) => {
      const result = clamp(...values);
      const isChosen = values.every((value, at) => (value === result) === (at === index));
      return isChosen && taken() ? values[index === 0 ? 1 : 0] : result;
    };
}
