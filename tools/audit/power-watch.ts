/** Reports each `**` in the game's own files whose result the standard leaves to the engine. */
import type { Node, SourceFile } from "typescript";
import { loaderOf, rewriteOwnSources, type Syntax } from "./own-sources.ts";
import { isInexactPower } from "./traps.ts";

const POWER = "ticktape$power";
const EXPONENT = "ticktape$exponent";
/** A square, or 2 to a whole number, as the transpiler prints them. */
const PLAINLY_EXACT = /(?<![\w$.])2 \*\* -?\d+(?![\w.]| \*\*)| \*\* 2(?![\w.]| \*\*)/g;
/** A target that can be read a second time with no effect. */
const PLAIN_TARGET = /^[\w$.#![\]]+$/;

/** Call it before the game loads. */
export function watchPowers(module: string, onUse: () => void): void {
  Object.assign(globalThis, {
    [POWER](base: number, exponent: number): number {
      if (isInexactPower([base, exponent])) onUse();
      return base ** exponent;
    },
    [EXPONENT](exponent: number): number {
      if (typeof exponent === "number" && !Number.isInteger(exponent)) onUse();
      return exponent;
    },
  });
  rewriteOwnSources(module, { isWanted: mayBeInexact, apply: withWatchedPowers });
}

function mayBeInexact(path: string, text: string): boolean {
  if (!/(?<!\/)\*\*/.test(text)) return false;
  const withoutComments = new Bun.Transpiler({ loader: loaderOf(path) }).transformSync(text);
  return withoutComments.replace(PLAINLY_EXACT, "").includes("**");
}

function withWatchedPowers(file: SourceFile, syntax: Syntax): string {
  const { AsteriskAsteriskToken, AsteriskAsteriskEqualsToken } = syntax.SyntaxKind;
  let written = "";
  let read = 0;
  function put(text: string, start: number, end = start): void {
    written += file.text.slice(read, start) + text;
    read = end;
  }
  function visit(node: Node): void {
    const kind = syntax.isBinaryExpression(node) && node.operatorToken.kind;
    if (!syntax.isBinaryExpression(node) || (kind !== AsteriskAsteriskToken && kind !== AsteriskAsteriskEqualsToken)) {
      syntax.forEachChild(node, visit);
      return;
    }
    const { left, operatorToken, right } = node;
    let operator = ",";
    if (kind === AsteriskAsteriskToken) put(` ${POWER}(`, left.getStart());
    else operator = PLAIN_TARGET.test(left.getText()) ? `= ${POWER}(${left.getText()},` : `**= ${EXPONENT}(`;
    visit(left);
    put(operator, operatorToken.getStart(), operatorToken.end);
    visit(right);
    put(")", right.end);
  }
  visit(file);
  return written + file.text.slice(read);
}
