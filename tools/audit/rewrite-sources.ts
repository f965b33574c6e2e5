/** Changes the game's files and its packages as this process loads them, to see what no wrapper can. Every line keeps its number. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type TypeScript from "typescript";
import { beat } from "../host/processes/heartbeat.ts";
import { loaderOf, SOURCE } from "../host/project/sources.ts";
import { gameFrames } from "../host/terminal/stack.ts";

export type Syntax = typeof TypeScript;

/** Text with no line break, to put around a node. Only a token can have text in its place. */
export interface Change {
  readonly before?: string;
  readonly instead?: string;
  readonly after?: string;
}

export type Rule = (node: TypeScript.Node) => Change | undefined;

export interface Rewrite {
  /** Spares a file the parser, which takes longer to load than most games do. */
  isWanted(path: string, text: string): boolean;
  /** Where several change a node, the first is outermost. */
  rulesFor(file: TypeScript.SourceFile, syntax: Syntax): readonly Rule[];
}

/** Both count from 1, in the file as it is saved. */
interface Edit {
  readonly line: number;
  readonly column: number;
  readonly growth: number;
}

const editsByPath = new Map<string, readonly Edit[]>();

/** Covers whatever is imported or required from now on, except ticktape itself. */
export function rewriteSources({ isWanted, rulesFor }: Rewrite): void {
  function load({ path }: { readonly path: string }): Bun.OnLoadResult {
    const isTicktape = gameFrames([{ text: path }]).length === 0;
    if (isTicktape) return undefined;
    const text = readFileSync(path, "utf8");
    if (!isWanted(path, text)) return undefined;
    const syntax: Syntax = createRequire(import.meta.url)("typescript");
    const file = syntax.createSourceFile(path, text, syntax.ScriptTarget.Latest, true);
    const contents = rewritten(file, rulesFor(file, syntax));
    // The time that this took is not the game's.
    beat();
    return { contents, loader: loaderOf(path) };
  }
  // The parser must not be asked to rewrite itself.
  const parser = createRequire(import.meta.url).resolve("typescript");
  Bun.plugin({
    name: "audited sources",
    setup: (build) => void build.onLoad({ filter: SOURCE }, (file) => (file.path === parser ? undefined : load(file))),
  });
}

function rewritten(file: TypeScript.SourceFile, rules: readonly Rule[]): string {
  const edits: Edit[] = [];
  let written = "";
  let read = 0;
  function put(text: string | undefined, start: number, end = start): void {
    if (!text) return;
    const { line, character } = file.getLineAndCharacterOfPosition(start);
    edits.push({ line: line + 1, column: character + 1, growth: text.length - (end - start) });
    written += file.text.slice(read, start) + text;
    read = end;
  }
  function visit(node: TypeScript.Node): void {
    const changes = rules.flatMap((rule) => rule(node) ?? []);
    for (const { before } of changes) put(before, node.getStart(file));
    for (const { instead } of changes) put(instead, node.getStart(file), node.end);
    node.forEachChild(visit);
    for (const { after } of changes.reverse()) put(after, node.end);
  }
  visit(file);
  editsByPath.set(file.fileName, edits);
  return written + file.text.slice(read);
}

/** Takes a stack's `file:line:column` back to the file as it is saved. */
export function originalPlace(place: string): string {
  const [, path = "", line, given] = /^(.*):(\d+):(\d+)$/.exec(place) ?? [];
  const edits = editsByPath.get(path.replaceAll("\\", "/"));
  if (!edits) return place;
  let column = Number(given);
  for (const edit of edits)
    if (edit.line === Number(line) && edit.column < column) column = Math.max(edit.column, column - edit.growth);
  return `${path}:${line}:${column}`;
}

/** `callFor` gives the text to put before the left operand and in the operator's place. One of them opens a call. */
export function operatorsAsCalls(
  syntax: Syntax,
  callFor: (operator: string, left: TypeScript.Node) => readonly [before: string, between: string] | undefined,
): Rule {
  const callAt = (node: TypeScript.Node | undefined): ReturnType<typeof callFor> =>
    node && syntax.isBinaryExpression(node) ? callFor(node.operatorToken.getText(), node.left) : undefined;
  return (node) => {
    const isOperator = node === (node.parent as TypeScript.BinaryExpression | undefined)?.operatorToken;
    const call = callAt(isOperator ? node.parent : node);
    return call && (isOperator ? { instead: call[1] } : { before: call[0], after: ")" });
  };
}
