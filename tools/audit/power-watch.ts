/** Reports each `**` in the game's own files whose result the standard leaves to the engine. */
import type { SourceFile } from "typescript";
import { loaderOf, rewriteOwnSources, type Syntax, withOperatorsAsCalls } from "./own-sources.ts";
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
  return withOperatorsAsCalls(file, syntax, (operator, left) => {
    if (operator === "**") return [` ${POWER}(`, ","];
    if (operator !== "**=") return undefined;
    const target = left.getText();
    return ["", PLAIN_TARGET.test(target) ? `= ${POWER}(${target},` : `**= ${EXPONENT}(`];
  });
}
