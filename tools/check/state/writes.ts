/** Every place where a file changes a variable or an object. Whose state that is, is decided elsewhere. */

import { definitionOf } from "../analysis/definition.ts";
import {
  isFunction,
  lastNameOf,
  type Method,
  methodOf,
  outermost,
  ownerOf,
  withoutWrappers,
} from "../analysis/syntax.ts";
import { type Node, type NodeOf, oncePerFile, type SourceFile } from "../source/source-file.ts";
import { originOf, packageOf } from "./origin.ts";
import { isRandomDraw } from "./random-draw.ts";

export interface Write {
  readonly target: Node;
  /** The target is given a new value. Otherwise it is an object whose contents change. */
  readonly isAssigned: boolean;
}

const COLLECTION = /^((Weak)?(Map|Set)|(\w+\d+(Clamped)?)?Array|DataView)$/;
const ARRAY_MUTATOR = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set(Big)?(Int|Uint|Float)\d+)$/;
/** Common names for other methods too, so the number of arguments has to fit. */
const KEYED_MUTATORS = new Map(Object.entries({ add: 1, set: 2, delete: 1, clear: 0, getOrInsert: 2 }));
const WRITES_FIRST_ARGUMENT =
  /^(Object\.(assign|definePropert(y|ies)|setPrototypeOf)|Reflect\.(set|(define|delete)Property))$/;
/** What physics and ECS packages call the functions that change a world. */
const CHANGES_WORLD =
  /^(step|fixedStep|update|tick|execute|progress|spawn|add|remove|clear|reset|(create|add|remove|destroy)\w*(Body|Collider|Joint|Constraint|Entity|Component))$/;

export const writesIn: (file: SourceFile) => readonly Write[] = oncePerFile((file) => {
  const loops = [...file.nodes("ForOfStatement"), ...file.nodes("ForInStatement")];
  const deletions = file.nodes("UnaryExpression").filter(({ operator }) => operator === "delete");
  const writes = [
    ...[...file.nodes("AssignmentExpression"), ...loops].flatMap(({ left }) => targetsOf(left)),
    ...[...file.nodes("UpdateExpression"), ...deletions].flatMap(({ argument }) => targetsOf(argument)),
  ].map((target) => ({ target, isAssigned: true }));
  const onInstances: [Method, Node][] = [];
  for (const call of file.nodes("CallExpression")) {
    const method = methodOf(file, call);
    const world = worldChangedBy(file, call, method);
    if (world) writes.push({ target: world, isAssigned: false });
    if (!method || world) continue;
    const { receiver, name } = method;
    const value = definitionOf(file, receiver);
    if (receiver.type === "Identifier" && WRITES_FIRST_ARGUMENT.test(`${receiver.name}.${name}`)) {
      if (call.arguments[0] && !file.variableOf(receiver))
        writes.push({ target: call.arguments[0], isAssigned: false });
    } else if (
      mutatesCollection(file, call, method, value) ||
      advances(file, name, value) ||
      (canBeGenerator(file, value) && isRandomDraw(file, call))
    ) {
      // What a class's static method writes is found in that method.
      if (!originOf(file, receiver).node.type.startsWith("Class")) writes.push({ target: receiver, isAssigned: false });
    } else if (value.type === "NewExpression") onInstances.push([method, call.callee]);
  }
  if (onInstances.length === 0) return writes;
  const selfWriting = new Set(writes.filter(({ target }) => startsAtThis(target)).map(({ target }) => ownerOf(target)));
  for (const [{ receiver }, callee] of onInstances) {
    const body = definitionOf(file, callee);
    if (isFunction(body) && selfWriting.has(body)) writes.push({ target: receiver, isAssigned: false });
  }
  return writes;
});

/** An object that a package made, in `world.step()` or `Engine.update(world)`. */
function worldChangedBy(file: SourceFile, call: NodeOf<"CallExpression">, method?: Method): Node | undefined {
  const name = lastNameOf(file, call.callee);
  if (!CHANGES_WORLD.test(name)) return undefined;
  // `origin.add(step)` whose result is used is arithmetic.
  if (/^(add|remove)$/.test(name) && outermost(call).parent?.type !== "ExpressionStatement") return undefined;
  const candidates = [method?.receiver, packageOf(file, call.callee) ? call.arguments[0] : undefined];
  return candidates.find((candidate) => candidate && isMadeByPackage(file, candidate));
}

function isMadeByPackage(file: SourceFile, expression: Node): boolean {
  let origin = originOf(file, expression);
  // A part of it, as in `engine.world`.
  if (origin.node.type === "MemberExpression") origin = originOf(origin.file, origin.node.object);
  const { node } = origin;
  if (node.type !== "NewExpression" && node.type !== "CallExpression") return false;
  return packageOf(origin.file, node.callee) !== undefined;
}

function targetsOf(pattern: Node | null): Node[] {
  const node = pattern && withoutWrappers(pattern);
  switch (node?.type) {
    case "Identifier":
    case "MemberExpression":
      return [node];
    case "ArrayPattern":
      return node.elements.flatMap(targetsOf);
    case "ObjectPattern":
      return node.properties.flatMap((part) => targetsOf(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return targetsOf(node.left);
    case "RestElement":
      return targetsOf(node.argument);
    default:
      return [];
  }
}

function startsAtThis(target: Node): boolean {
  const node = withoutWrappers(target);
  return node.type === "MemberExpression" ? startsAtThis(node.object) : node.type === "ThisExpression";
}

/** An iterator keeps its place between calls, and so does `test` on a global or sticky pattern. */
function advances(file: SourceFile, method: string, value: Node): boolean {
  if (method === "test") return "regex" in value && /[gy]/.test(value.regex.flags);
  const maker = method === "next" && value.type === "CallExpression" ? definitionOf(file, value.callee) : undefined;
  return isFunction(maker) && maker.generator;
}

/** As opposed to a library of functions, or `Math`. */
function canBeGenerator(file: SourceFile, value: Node): boolean {
  if (value.type === "Identifier") return /(rng|Rng|RNG)$/.test(value.name) && !isLibrary(file, value);
  return value.type === "NewExpression" || (value.type === "CallExpression" && lastNameOf(file, value) !== "require");
}

function mutatesCollection(file: SourceFile, call: NodeOf<"CallExpression">, method: Method, value: Node): boolean {
  const arity = KEYED_MUTATORS.get(method.name);
  if (arity === undefined && !ARRAY_MUTATOR.test(method.name)) return false;
  const { file: home, node: made } = originOf(file, method.receiver);
  // What `this.items` starts as says little about what it is later.
  const known = home === file ? value : made;
  if (known.type === "ArrayExpression") return true;
  if (known.type === "NewExpression" && COLLECTION.test(lastNameOf(home, known))) return true;
  // An instance from this file is judged by its method's body. What a literal's method writes is found in that method.
  if (value.type === "NewExpression" || /^(Object|Class|Function|ArrowFunction)/.test(known.type)) return false;
  if (isLibrary(file, method.receiver)) return false;
  if (arity === undefined) return !/^(pop|shift|reverse)$/.test(method.name) || call.arguments.length === 0;
  // `position.add(step)` whose result is used is arithmetic.
  const isForEffect = /^(ExpressionStatement|ArrowFunctionExpression)$/.test(outermost(call).parent?.type ?? "");
  const isMadeElsewhere = value.type === "CallExpression" && /^(create|make)/.test(lastNameOf(file, value));
  return call.arguments.length === arity && !isMadeElsewhere && (isForEffect || method.name !== "add");
}

/** `Vector`, `_` and `import * as list` hold functions, where `items` and `ITEMS` hold data. */
function isLibrary(file: SourceFile, receiver: Node): boolean {
  if (/^([A-Z][a-z]\w*|[_$R])$/.test(lastNameOf(file, receiver))) return true;
  return file.variableOf(receiver)?.defs[0]?.node.type === "ImportNamespaceSpecifier";
}
