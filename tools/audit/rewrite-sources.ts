/** Changes the game's files and its packages as this process loads them, to see what no wrapper can. Every line keeps its number. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type MagicString from "magic-string";
import type TypeScript from "typescript";
import { replaceSources } from "../host/project/sources.ts";
import { beat } from "../host/runner/heartbeat.ts";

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

const rewrittenByPath = new Map<string, { readonly source: MagicString; map?: { readonly mappings: number[][][] } }>();

/** Covers whatever is imported or required from now on, except ticktape itself. */
export function rewriteSources({ isWanted, rulesFor }: Rewrite): void {
  const require = createRequire(import.meta.url);
  const Source: typeof MagicString = require("magic-string");
  const parser = require.resolve("typescript");
  replaceSources((path) => {
    // The parser must not be asked to rewrite itself.
    if (path === parser) return undefined;
    const text = readFileSync(path, "utf8");
    if (!isWanted(path, text)) return undefined;
    const syntax: Syntax = require("typescript");
    const file = syntax.createSourceFile(path, text, syntax.ScriptTarget.Latest, true);
    const source = new Source(text);
    applyRules(rulesFor(file, syntax), file, source);
    rewrittenByPath.set(file.fileName, { source });
    // The time that this took is not the game's.
    beat();
    return source.toString();
  });
}

function applyRules(rules: readonly Rule[], node: TypeScript.Node, source: MagicString): void {
  const changes = rules.flatMap((rule) => rule(node) ?? []);
  for (const { before } of changes) if (before) source.appendLeft(node.getStart(), before);
  // A space stays in the token's place, so that the map leads from the new text to the token.
  for (const { instead } of changes)
    if (instead) source.appendLeft(node.getStart(), instead).update(node.getStart(), node.end, " ");
  node.forEachChild((child) => applyRules(rules, child, source));
  for (const { after } of changes.reverse()) if (after) source.appendLeft(node.end, after);
}

/** Takes a stack's `file:line:column` back to the file as it is saved. Inserted text counts as the place where it went in. */
export function originalPlace(place: string): string {
  const [, path = "", line, given] = /^(.*):(\d+):(\d+)$/.exec(place) ?? [];
  const rewritten = rewrittenByPath.get(path.replaceAll("\\", "/"));
  if (!rewritten) return place;
  // It maps only the start of each stretch between edits. One entry per token would be too much for a large package.
  rewritten.map ??= rewritten.source.generateDecodedMap();
  const stretches = rewritten.map.mappings[Number(line) - 1] ?? [];
  const index = stretches.findLastIndex(([start]) => start < Number(given));
  const [start, , , original] = stretches[index] ?? [0, 0, 0, 0];
  const end = stretches[index + 1]?.[3] ?? Number.POSITIVE_INFINITY;
  return `${path}:${line}:${Math.min(Number(given) - start + original, end + 1)}`;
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
