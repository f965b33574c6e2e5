/**
 * Follows objects such as `Math` from where they enter a file to where they are used. It works forwards from a queue
 * and gives each variable each object once, so its cost is linear, and neither cycles nor depth can stop it.
 */
import type { Variable } from "@typescript-eslint/scope-manager";
import { isExported, isInType, type Node, type SourceFile } from "../source/source-file.ts";
import { isWrapper, keysOf } from "./constants.ts";

/** A value at a place. Its name is a path such as `Math.random`; `Date()` is what calling `Date` gives. */
export interface Value {
  readonly node: Node;
  readonly name: string;
}

export interface Reach extends Value {
  /**
   * A value that is not followed is `named`, once, where it is first read. A followed one is `called` (the node is the
   * call), or `escapes` to where its uses cannot be seen.
   */
  readonly use: "named" | "called" | "escapes";
}

export interface FollowRules {
  member(name: string, key: string): string;
  /** True for only a few names, which is what bounds the work. */
  isFollowed(name: string): boolean;
}

/** A start is an expression, or the name that an import binds. `held` is filled with what each variable is given. */
export function follow(
  file: SourceFile,
  starts: Iterable<Value>,
  trail: FollowRules,
  held: Map<Variable, Set<string>> = new Map(),
): Reach[] {
  const reaches: Reach[] = [];
  const queue: Value[] = [];
  const escapes = (node: Node, name: string): void => void reaches.push({ node, name, use: "escapes" });

  function arrive(node: Node, name: string): void {
    if (trail.isFollowed(name)) queue.push({ node, name });
    else if (!isOnlyInspected(node)) reaches.push({ node, name, use: "named" });
  }

  function read(node: Node, name: string, keys: readonly string[] | undefined): void {
    if (!keys) escapes(node, name);
    else for (const key of new Set(keys)) arrive(node, trail.member(name, key));
  }

  function bind(target: Node, name: string): void {
    if (target.type === "AssignmentPattern") bind(target.left, name);
    else if (target.type === "ObjectPattern") {
      for (const item of target.properties) {
        if (item.type === "RestElement") bind(item.argument, name);
        else read(item, name, keysOf(file, item.key, item.computed));
      }
    } else {
      const variable = file.variableOf(target);
      if (!variable) return void escapes(target, name);
      const names = held.get(variable) ?? new Set();
      if (names.has(name)) return;
      held.set(variable, names.add(name));
      if (variable.defs.some(isVisibleOutside)) escapes(target, name);
      for (const use of variable.references)
        if (use.isRead() && use.isValueReference && !isInType(use.identifier)) arrive(use.identifier, name);
    }
  }

  function step({ node, name }: Value): void {
    const parent = node.parent as Node;
    if (node.type === "Property") bind(node.value, name);
    else if (/^Import.*Specifier$/.test(parent.type)) bind(node, name);
    else if (passesOn(parent, node)) arrive(parent, name);
    else if (parent.type === "MemberExpression" && parent.object === node) {
      read(parent, name, keysOf(file, parent.property, parent.computed));
    } else if (parent.type === "TSQualifiedName") read(parent, name, [parent.right.name]);
    else if (parent.type === "VariableDeclarator" || parent.type === "TSImportEqualsDeclaration") bind(parent.id, name);
    else if (parent.type === "AssignmentPattern" && parent.right === node) bind(parent.left, name);
    else if (parent.type === "AssignmentExpression" && parent.right === node) {
      bind(parent.left, name);
      arrive(parent, name);
    } else if ((parent.type === "CallExpression" || parent.type === "NewExpression") && parent.callee === node) {
      reaches.push({ node: parent, name, use: "called" });
      if (trail.isFollowed(`${name}()`)) arrive(parent, `${name}()`);
    } else if (!isOnlyInspected(node) && !isDropped(parent, node)) escapes(node, name);
  }

  for (const { node, name } of starts) arrive(node, name);
  // An array's iterator also visits what is pushed meanwhile.
  for (const value of queue) step(value);
  return reaches;
}

function passesOn(parent: Node, node: Node): boolean {
  if (parent.type === "LogicalExpression") return parent.operator !== "&&" || parent.right === node;
  if (parent.type === "ConditionalExpression") return parent.test !== node;
  if (parent.type === "SequenceExpression") return parent.expressions.at(-1) === node;
  return parent.type === "AwaitExpression" || isWrapper(parent);
}

/** `typeof window` and `x instanceof Date` take nothing from what they name. */
function isOnlyInspected(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === "UnaryExpression") return parent.operator === "typeof";
  return parent?.type === "BinaryExpression" && parent.operator === "instanceof" && parent.right === node;
}

/** Tested, compared or discarded: the object goes no further. */
function isDropped(parent: Node, node: Node): boolean {
  if (parent.type === "AssignmentExpression") return parent.left === node;
  return /^((Unary|Binary|Logical|Conditional|Sequence)Expression|(Expression|If)Statement)$/.test(parent.type);
}

function isVisibleOutside(definition: Variable["defs"][number]): boolean {
  const { name, node } = definition;
  if (definition.type === "ImplicitGlobalVariable") return true;
  return (isExported(definition) && !("params" in node)) || name?.parent.parent?.type === "TSParameterProperty";
}
