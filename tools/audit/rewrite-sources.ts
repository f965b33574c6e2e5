/** Changes the game's own files as this process loads them, to see what no wrapper can. Every line keeps its number. */
import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import type TypeScript from "typescript";
import { attempt } from "../../src/core/internal.ts";
import { loadsOf } from "./early-libraries.ts";

export type Syntax = typeof TypeScript;

export interface Rewrite {
  /** Spares a file the parser, which takes longer to load than most games do. */
  isWanted(path: string, text: string): boolean;
  apply(file: TypeScript.SourceFile, syntax: Syntax): string;
}

export function loaderOf(path: string): "ts" | "tsx" | "jsx" {
  return /\.[cm]?ts$/.test(path) ? "ts" : path.endsWith(".tsx") ? "tsx" : "jsx";
}

/** Covers the ES modules that `module` imports, directly or not, outside installed packages. */
export function rewriteOwnSources(module: string, rewrite: Rewrite): void {
  const paths = new Set([module]);
  for (const path of paths) {
    // The import that follows says what is wrong with a file that cannot be read.
    const loads = attempt(() => loadsOf(path));
    if (!loads.ok) continue;
    for (const { source } of loads.value) if (source) paths.add(source);
    const text = readFileSync(path, "utf8");
    if (!rewrite.isWanted(path, text)) continue;
    const syntax: Syntax = createRequire(import.meta.url)("typescript");
    const file = syntax.createSourceFile(path, text, syntax.ScriptTarget.Latest, true);
    if (!syntax.isExternalModule(file)) continue;
    const contents = rewrite.apply(file, syntax);
    const filter = new RegExp(`^${realpathSync(path).replace(/[^\w/]/g, "\\$&")}$`);
    Bun.plugin({
      name: `audit of ${path}`,
      setup: (build) => void build.onLoad({ filter }, () => ({ contents, loader: loaderOf(path) })),
    });
  }
}

/** `callFor` gives the text to put before the left operand and in the operator's place. One of them opens a call. */
export function withOperatorsAsCalls(
  file: TypeScript.SourceFile,
  syntax: Syntax,
  callFor: (operator: string, left: TypeScript.Node) => readonly [before: string, between: string] | undefined,
): string {
  let written = "";
  let read = 0;
  function put(text: string, start: number, end = start): void {
    written += file.text.slice(read, start) + text;
    read = end;
  }
  function visit(node: TypeScript.Node): void {
    const call = syntax.isBinaryExpression(node) && callFor(node.operatorToken.getText(), node.left);
    if (!call) return void syntax.forEachChild(node, visit);
    const { left, operatorToken, right } = node;
    put(call[0], left.getStart());
    visit(left);
    put(call[1], operatorToken.getStart(), operatorToken.end);
    visit(right);
    put(")", right.end);
  }
  visit(file);
  return written + file.text.slice(read);
}
