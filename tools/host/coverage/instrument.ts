/** Puts istanbul's counters into the games' own modules. It runs none of them. */
import { readFileSync, realpathSync } from "node:fs";
import type { NodePath, Visitor } from "@babel/core";
import { attempt, messageOf } from "../../../src/values/internal.ts";
import type { GameEntry } from "../project/project.ts";
import { loaderOf } from "../project/sources.ts";
import { parseSync, programVisitor, transformFromAstSync, traverse, types } from "./babel.ts";
import { COUNTERS, type Module, type Plan, type Point } from "./plan.ts";
import { Uses, withoutTypes } from "./uses.ts";

type Position = { readonly line: number; readonly column: number };
type Range = { readonly start: Position; readonly end: Position };

interface IstanbulMaps {
  readonly fnMap: Record<number, { readonly name: string; readonly decl: Range; readonly loc: Range }>;
  readonly branchMap: Record<number, { readonly type: string; readonly loc: Range; readonly locations: Range[] }>;
  readonly statementMap: Record<number, Range>;
}

interface Counting {
  enter(program: NodePath): void;
  exit(program: NodePath): { fileCoverage: IstanbulMaps };
}

const NO_CONFIG = { babelrc: false, configFile: false, browserslistConfigFile: false, highlightCode: false } as const;
const SYNTAX = { ts: ["typescript"], tsx: ["typescript", "jsx"], jsx: ["jsx"] } as const;
const MAX_QUOTED = 20;

/** Of all that these games import from the project. `failures` has the reason for each file that is not in the plan. */
export function planCoverage(games: readonly GameEntry[]): { plan: Plan; failures: Map<string, string> } {
  const uses = new Uses();
  const plan: Record<string, Module> = {};
  const failures = new Map<string, string>();
  const seen = new Set<string>();
  function visit(file: string, isAside: boolean): void {
    if (seen.has(file)) return;
    seen.add(file);
    let imported: string[] = [];
    const done = attempt(() => {
      const text = readFileSync(file, "utf8");
      const ast = parse(file, text);
      traverse(ast, {
        Program(program) {
          imported = uses.read(file, program, isAside);
          program.stop();
        },
      });
      if (!isAside) plan[file] = instrument(file, text, ast);
    });
    if (!done.ok && !isAside) failures.set(file, messageOf(done.error).split("\n")[0].replace(`${file}: `, ""));
    for (const next of imported) visit(next, isAside);
  }
  for (const module of games.map(({ module }) => realpathSync(module))) {
    uses.start(module);
    visit(module, false);
  }
  for (const { renderer } of games) if (renderer) visit(renderer, true);
  for (const { file, loc } of uses.asides()) {
    if (!plan[file] || !loc) continue;
    const [from, to] = spanOf(loc);
    plan[file] = { ...plan[file], points: plan[file].points.filter(({ span }) => span[0] < from || span[1] > to) };
  }
  return { plan, failures };
}

export function parse(filename: string, text: string): types.File {
  const plugins = [...SYNTAX[loaderOf(filename)], "decorators", "decoratorAutoAccessors"] as const;
  // Bun has the last word on what is valid.
  const parserOpts = { plugins: [...plugins], errorRecovery: true, allowReturnOutsideFunction: true };
  return parseSync(text, { ...NO_CONFIG, filename, sourceType: "unambiguous", parserOpts }) as types.File;
}

function instrument(filename: string, text: string, ast: types.File): Module {
  const options = { coverageVariable: COUNTERS, coverageGlobalScope: "globalThis", coverageGlobalScopeFunc: false };
  const counting: Counting = programVisitor(types, filename, options);
  /** By the start of each `if`, as istanbul gives the whole statement for its first way. */
  const thens = new Map<number, Range>();
  const prepare: Visitor = {
    IfStatement: ({ node }) => void thens.set(spanOf(node.loc as Range)[0], node.consequent.loc as Range),
    VariableDeclarator: ({ node }) => keepName(node, node.init),
    AssignmentPattern: ({ node }) => keepName(node, node.right),
    ClassProperty: ({ node }) => keepName(node, node.value),
    ClassPrivateProperty: ({ node }) => keepName(node, node.value),
  };
  let points: Point[] = [];
  function Program(program: NodePath): void {
    program.traverse(prepare);
    counting.enter(program);
    points = pointsOf(counting.exit(program).fileCoverage, thens, text.split(/\r\n|[\n\r\u2028\u2029]/));
    program.stop();
  }
  const result = transformFromAstSync(ast, text, {
    ...NO_CONFIG,
    filename,
    cloneInputAst: false,
    retainLines: true,
    compact: false,
    shouldPrintComment: (comment) => comment.includes("@jsx"),
    plugins: [{ visitor: { Program } }],
  });
  return { code: result?.code as string, points };
}

/** A function takes its holder's name only if no counter stands between them, and istanbul passes over a node with no place. */
function keepName(holder: types.Node, value?: types.Node | null): void {
  const bare = value && withoutTypes(value);
  if (types.isFunction(bare) || types.isClass(bare)) holder.loc = null;
}

function pointsOf(
  { fnMap, branchMap, statementMap }: IstanbulMaps,
  thens: Map<number, Range>,
  lines: string[],
): Point[] {
  const placeOf = ({ start, end }: Range): Pick<Point, "line" | "column" | "span"> => ({
    line: start.line,
    column: start.column + 1,
    span: spanOf({ start, end }),
  });
  const points: Point[] = [];
  for (const [id, { type, loc, locations }] of Object.entries(branchMap)) {
    for (const [way, range] of locations.entries()) {
      const branch = { kind: "branch", counter: ["b", Number(id), way] } as const;
      const [start] = spanOf(loc);
      if (type === "if") {
        const isTrue = spanOf(range)[0] === start;
        const body = isTrue ? thens.get(start) : range.start.line ? range : undefined;
        // With no `else`, it spans nothing, just inside the statement.
        const span = body ? spanOf(body) : ([start + 0.5, start + 0.5] as const);
        points.push({ ...branch, ...placeOf(loc), span, words: isTrue ? "never true" : "never false" });
      } else {
        const words = type === "switch" ? "never taken" : `never reaches ${quote(lines, range)}`;
        points.push({ ...branch, ...placeOf(range), words, isSequel: type === "binary-expr" });
      }
    }
  }
  for (const [id, { name, decl, loc }] of Object.entries(fnMap)) {
    const place = placeOf({ start: decl.start, end: loc.end });
    points.push({ kind: "function", counter: ["f", Number(id)], ...place, name, words: "never called" });
  }
  for (const [id, range] of Object.entries(statementMap))
    points.push({
      kind: "statement",
      counter: ["s", Number(id)],
      ...placeOf(range),
      words: "never reached",
      isSequel: true,
    });
  return points.sort((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1]);
}

function spanOf({ start, end }: Range): Point["span"] {
  return [start.line * 2 ** 28 + start.column, end.line * 2 ** 28 + end.column];
}

function quote(lines: readonly string[], { start, end }: Range): string {
  const text = lines[start.line - 1].slice(start.column, end.line === start.line ? end.column : undefined);
  return `\`${text.slice(0, MAX_QUOTED)}${text.length > MAX_QUOTED || end.line > start.line ? "…" : ""}\``;
}
