/** Sees each `**` whose result the standard leaves to the engine, in the game's own files and in its packages. */
import { attempt } from "../../src/values/internal.ts";
import { loaderOf, packageOf } from "../host/project/sources.ts";
import { operatorsAsCalls, type Rule, rewriteSources, type Syntax } from "./rewrite-sources.ts";
import { isInexactPower } from "./traps.ts";

const POWER = "ticktape$power";
const EXPONENT = "ticktape$exponent";
/** A square, or 2 to a whole number, as the transpiler prints them. */
const PLAINLY_EXACT = /(?<![\w$.])2 \*\* -?\d+(?![\w.]| \*\*)| \*\* 2(?![\w.]| \*\*)/g;
/** A target that can be read a second time with no effect. */
const PLAIN_TARGET = /^[\w$.#![\]]+$/;

/** Call it before the game loads. The game gets what `onInexact` returns. */
export function watchPowers(onInexact: (value: number, isInPackage: boolean) => number): void {
  Object.assign(globalThis, {
    [POWER]: (isInPackage: boolean, base: number, exponent: number): number =>
      isInexactPower([base, exponent]) ? onInexact(base ** exponent, isInPackage) : base ** exponent,
    [EXPONENT]: (isInPackage: boolean, exponent: number): number =>
      typeof exponent === "number" && !Number.isInteger(exponent) ? onInexact(exponent, isInPackage) : exponent,
  });
  rewriteSources({
    isWanted: mayBeInexact,
    rulesFor: ({ fileName }, syntax) => [powerRule(syntax, packageOf(fileName) !== undefined)],
  });
}

function mayBeInexact(path: string, text: string): boolean {
  if (!/(?<!\/)\*\*/.test(text)) return false;
  // The import itself says what is wrong with a file that does not parse.
  const printed = attempt(() => new Bun.Transpiler({ loader: loaderOf(path) }).transformSync(text));
  return printed.ok && / \*\*=? /.test(printed.value.replace(PLAINLY_EXACT, ""));
}

function powerRule(syntax: Syntax, isInPackage: boolean): Rule {
  const power = ` ${POWER}(${isInPackage},`;
  return operatorsAsCalls(syntax, (operator, left) => {
    if (operator === "**") return [power, ","];
    if (operator !== "**=") return undefined;
    const target = left.getText();
    return ["", PLAIN_TARGET.test(target) ? `=${power}${target},` : `**= ${EXPONENT}(${isInPackage},`];
  });
}
