/** A game does not declare its events, so only its source can show that a type is misspelled. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { refuseWithNearest, show, unlessThrows } from "../../../src/values/internal.ts";
import { loaderOf, SOURCE } from "../project/sources.ts";

/** Has the type, if the call gives it as plain text. */
const EMIT = /\bemit\s*\(\s*(?:(["'`])([^"'`$\\]*)\1\s*[,)])?/g;

/** Throws only if every call of `emit` gives its type as plain text, and no file has this one in quotes. */
export function expectEventType(module: string, type: string, claim: string): void {
  const source = unlessThrows(() => sourceOf(module));
  if (source === undefined || new RegExp(`["'\`]${RegExp.escape(type)}["'\`]`).test(source)) return;
  const types = [...source.matchAll(EMIT)].map((call) => call.at(2));
  if (!types.every((known) => known !== undefined)) return;
  refuseWithNearest(`${show(claim)} would hold in any run, as the game emits no event ${show(type)}`, type, types);
}

/** Of the module and all that it imports, its packages included. */
function sourceOf(module: string): string {
  const files = new Set([module]);
  let source = "";
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    source += text;
    const imports = SOURCE.test(file) ? new Bun.Transpiler({ loader: loaderOf(file) }).scanImports(text) : [];
    for (const { path } of imports) if (!/^ticktape($|\/)/.test(path)) files.add(Bun.resolveSync(path, dirname(file)));
  }
  return source;
}
