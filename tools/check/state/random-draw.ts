/** Recognises a draw from a random generator, seeded or not. Without types, names are the evidence. */

import { definitionOf } from "../analysis/definition.ts";
import { lastNameOf, methodOf } from "../analysis/syntax.ts";
import type { NodeOf, SourceFile } from "../source/source-file.ts";

const GENERATOR = /(^_?p?r|[a-z]R|Pr)(ng|and|andom|nd)$|RNG$|^(RANDOM|seedrandom|alea)$/;
const DRAW = /^(get|next)?_?p?(rng|rnd|rand|random)(_?(int|integer|float|number|range|between|bool|sign))?$/i;
const NOT_A_DRAW = /^(get_?)?(seed|state)$|^(clone|fork|toString|toJSON|get|has|indexOf|includes)$/i;

export function isRandomDraw(file: SourceFile, call: NodeOf<"CallExpression">): boolean {
  const method = methodOf(file, call);
  const callee = definitionOf(file, call.callee);
  if (DRAW.test(lastNameOf(file, call.callee)) || DRAW.test(lastNameOf(file, callee))) return true;
  if (!method || NOT_A_DRAW.test(method.name)) return false;
  const source = definitionOf(file, method.receiver);
  const parent = source.type === "CallExpression" ? methodOf(file, source) : undefined;
  const names = [method.receiver, parent?.name === "fork" ? parent.receiver : source].map((node) =>
    lastNameOf(file, node),
  );
  return names.some((name) => GENERATOR.test(name));
}
