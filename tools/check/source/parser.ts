/**
 * The parser, on the TypeScript that it was installed with. Its dependency ts-api-utils accepts any TypeScript, so
 * package managers put it beside the project's own, which may be version 7 and have no JavaScript API.
 */
import { createRequire } from "node:module";
import type * as Estree from "@typescript-eslint/typescript-estree";

const PARSER = "@typescript-eslint/typescript-estree";

function loadParser(): typeof Estree {
  const require = createRequire(import.meta.url);
  const fromParser = createRequire(require.resolve(PARSER));
  const dependency = fromParser.resolve("ts-api-utils");
  const right = fromParser.resolve("typescript");
  const found = createRequire(dependency).resolve("typescript");
  if (found === right) return require(PARSER);

  // Only for this load: the project's other tools, in the same ESLint, keep their own TypeScript.
  const { cache } = require;
  const before = [found, dependency].map((path) => [path, cache[path]] as const);
  require(right);
  cache[found] = cache[right];
  delete cache[dependency];
  const parser = require(PARSER);
  for (const [path, module] of before) {
    if (module) cache[path] = module;
    else delete cache[path];
  }
  return parser;
}

const parser = loadParser();

export const parse: typeof Estree.parse = parser.parse;
