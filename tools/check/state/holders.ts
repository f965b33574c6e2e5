/** Traces an object back, through members, local aliases and `this`, to something that was made at load. */

import type { Variable } from "@typescript-eslint/scope-manager";
import { cached } from "../../../src/values/internal.ts";
import { onlyValueOf } from "../analysis/constants.ts";
import { memberOf } from "../analysis/definition.ts";
import {
  closest,
  isFunction,
  keyOf,
  lastNameOf,
  type Method,
  methodOf,
  outermost,
  withoutWrappers,
} from "../analysis/syntax.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";
import { packageOf } from "./origin.ts";
import type { Timing } from "./timing.ts";

const GIVES_CONTENTS = /^(get|at|find|findLast|values|entries|subarray)$/;
const VISITS_CONTENTS = /^(forEach|map|flatMap|filter|some|every|find)$/;
const BINDS_THIS = /^(Function(Expression|Declaration)|PropertyDefinition|AccessorProperty|StaticBlock)$/;
const TOOLKIT = /^(lodash|underscore|es-toolkit|radash|remeda|ramda)/;

export interface Holder {
  /** A variable's declared name, a class, or an object literal. */
  readonly node: Node;
  readonly variable?: Variable;
  /** The depth of the unit that made it. */
  readonly depth: number;
  /** The first key on the way from the holder to the object. */
  readonly key?: string;
}

export class Holders {
  protected readonly file: SourceFile;
  protected readonly timing: Timing;
  readonly #aliases = new Map<Variable, readonly Holder[]>();

  constructor(file: SourceFile, timing: Timing) {
    this.file = file;
    this.timing = timing;
  }

  /** The variable itself, if it was made at load. */
  ofBinding(name: Node): Holder[] {
    const variable = this.file.variableOf(name);
    const node = variable?.identifiers[0];
    if (!node) return [];
    const { block, type } = variable.scope;
    const { runsAtLoad, depth } = this.timing.unitOf(
      type === "function-expression-name" ? (block.parent as Node) : block,
    );
    return runsAtLoad ? [{ node, variable, depth }] : [];
  }

  ofObject(expression: Node): readonly Holder[] {
    const node = withoutWrappers(expression);
    switch (node.type) {
      case "Identifier":
        return [...this.ofBinding(node), ...this.#ofAlias(node)];
      case "ThisExpression":
        return this.#ofThis(node);
      case "MemberExpression":
        return this.ofObject(node.object).map((holder) => ({ ...holder, key: holder.key ?? keyOf(this.file, node) }));
      case "ConditionalExpression":
        return [...this.ofObject(node.consequent), ...this.ofObject(node.alternate)];
      case "LogicalExpression":
      case "AssignmentExpression":
        return [...(node.operator === "&&" ? [] : this.ofObject(node.left)), ...this.ofObject(node.right)];
      case "CallExpression": {
        const method = methodOf(this.file, node);
        if (!method || !GIVES_CONTENTS.test(method.name)) return [];
        const source = subjectOf(this.file, node, method);
        // `Position.get(world, entity)` looks in its arguments.
        const isLookup = source === method.receiver && method.name === "get" && node.arguments.length > 1;
        return source && !isLookup ? this.ofObject(source) : [];
      }
      default:
        return [];
    }
  }

  #ofAlias(name: Node): readonly Holder[] {
    const variable = this.file.variableOf(name);
    if (!variable || variable.scope.type === "module") return [];
    return cached(this.#aliases, variable, () => {
      // Set first, so that aliases of each other end.
      this.#aliases.set(variable, []);
      const source = sourceOf(this.file, variable);
      const holders = source ? this.ofObject(source) : [];
      // The shallowest one lives longest, and keeping one keeps a chain of aliases linear.
      return holders.toSorted((a, b) => a.depth - b.depth).slice(0, 1);
    });
  }

  #ofThis(node: Node): readonly Holder[] {
    const at = closest(node, ({ type }) => BINDS_THIS.test(type));
    const member = isFunction(at) ? (outermost(at).parent as Node) : at;
    if (member.type === "AssignmentExpression") {
      const left = withoutWrappers(member.left);
      if (left.type !== "MemberExpression" || /^[A-Z]/.test(keyOf(this.file, left) ?? "")) return [];
      return left.object.type === "Identifier" && !/proto/i.test(left.object.name) ? this.ofBinding(left.object) : [];
    }
    const isStatic = member.type === "StaticBlock" || ("static" in member && member.static);
    if (!isStatic && member.type !== "Property") return [];
    const holder = (isStatic ? member.parent?.parent : member.parent) as Node;
    const site = outermost(holder).parent as Node;
    const name = this.#nameGivenBy(site) ?? ("id" in holder && holder.id);
    if (name && name.type === "Identifier") return /proto|mixin/i.test(name.name) ? [] : this.ofBinding(name);
    const { runsAtLoad, depth } = this.timing.unitOf(holder);
    // The methods of a literal that lacks the field are meant for some other object.
    const access = outermost(node).parent;
    const isOwn =
      isStatic || (access?.type === "MemberExpression" && memberOf(this.file, holder, keyOf(this.file, access)));
    return runsAtLoad && isOwn && !isPrototype(this.file, site) ? [{ node: holder, depth }] : [];
  }

  /** The name in `const name = …`, or in the `name = …` that defines a script's global. */
  #nameGivenBy(site: Node): Node | undefined {
    if (site.type === "VariableDeclarator") return site.id;
    const isDefinition = site.type === "AssignmentExpression" && onlyValueOf(this.file, site.left) === site.right;
    return isDefinition ? site.left : undefined;
  }
}

function isPrototype(file: SourceFile, site: Node): boolean {
  if (site.type === "AssignmentExpression") return lastNameOf(file, site.left) === "prototype";
  if (site.type !== "CallExpression" && site.type !== "NewExpression") return false;
  return [site, ...site.arguments].some((part) => /^(prototype|extend|Class)$/.test(lastNameOf(file, part)));
}

/** What a local variable was taken from. One that is given several values could hold a copy, so it has no source. */
function sourceOf(file: SourceFile, { references, defs: [definition] }: Variable): Node | undefined {
  const writes = references.filter((reference) => reference.isWrite());
  if (!definition || definition.name?.parent.type === "RestElement") return undefined;
  if (writes.length > 0) {
    const isOnce = writes.every(({ identifier }) => identifier === writes[0].identifier);
    return (isOnce && writes.at(-1)?.writeExpr) || undefined;
  }
  const { node } = definition;
  if (definition.type !== "Parameter" || !isFunction(node) || node.params[0] !== definition.name) return undefined;
  const call = node.parent;
  if (call.type !== "CallExpression") return undefined;
  const method = methodOf(file, call);
  return method && VISITS_CONTENTS.test(method.name) ? subjectOf(file, call, method) : undefined;
}

/** The collection that a method looks in: `list` for both `list.find(test)` and `_.find(list, test)`. */
function subjectOf(file: SourceFile, call: NodeOf<"CallExpression">, { receiver, name }: Method): Node | undefined {
  const isToolkit =
    /^(Object|Reflect|[_$R])$/.test(lastNameOf(file, receiver)) ||
    (name !== "get" && call.arguments.length > 1 && isFunction(call.arguments[1])) ||
    TOOLKIT.test(packageOf(file, receiver) ?? "");
  return isToolkit && receiver.type !== "CallExpression"
    ? call.arguments.find((argument) => !isFunction(argument))
    : receiver;
}
