/** A game does not declare its events, so only its source can show that a type is misspelled. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import leven from "leven";
import { refuseWithNearest, show, unlessThrows } from "../../../src/values/internal.ts";
import { loaderOf, SOURCE } from "../project/sources.ts";

/** Has the type, if the call gives it as plain text. */
const EMIT = /\bemit\s*\(\s*(?:(["'`])([^"'`$\\]*)\1\s*[,)])?/g;

const QUOTED_WORD = /(?<=["'`])[\w-]+(?=["'`])/g;

/** Throws if no file has the type in quotes, and either every call of `emit` gives plain text or it looks like a slip. */
export function expectEventType(module: string, type: string, claim: string): void {
  const source = unlessThrows(() => sourceOf(module));
  if (source === undefined || new RegExp(`["'\`]${RegExp.escape(type)}["'\`]`).test(source)) return;
  const types = [...source.matchAll(EMIT)].map((call) => call.at(2));
  if (types.every((known) => known !== undefined))
    refuseWithNearest(`${show(claim)} would hold in any run, as the game emits no event ${show(type)}`, type, types);
  if (new RegExp(String.raw`\b${RegExp.escape(type)}\b`).test(source)) return;
  // A word that the type contains may be one of the pieces that the game puts together.
  const alike = source.match(QUOTED_WORD)?.filter((word) => !type.includes(word) && leven(word, type) === 1) ?? [];
  if (alike.length > 0)
    refuseWithNearest(`${show(claim)} looks misspelled, as the game's source never has ${show(type)}`, type, alike);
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
