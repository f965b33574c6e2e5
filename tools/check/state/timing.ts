/** Works out which functions run while a module loads, and which can still run once their surroundings have returned. */

import { cached } from "../../../src/values/internal.ts";
import {
  closest,
  functionsIn,
  isFunction,
  keyOf,
  lastNameOf,
  outermost,
  ownerOf,
  withoutWrappers,
} from "../analysis/syntax.ts";
import { type Node, oncePerFile, type SourceFile } from "../source/source-file.ts";

/** Functions that are done with their callback when they return. */
const CALLS_BACK_AT_ONCE =
  /^(forEach\w*|each|forOwn|forIn|times|map|mapValues|flatMap|filter|reduce(Right)?|some|every|find(Last)?(Index)?|from|sort|toSorted|groupBy|replace(All)?)$/;
const KEEPS_CALLBACK = /^(on|add|set|push|register|subscribe|listen|use|define|request|queue|schedule|then|watch)/;

/** Code that runs as a unit: the program, a function, or the initial value of an instance field. */
export interface Unit {
  readonly depth: number;
  readonly callees: Unit[];
  runsAtLoad: boolean;
  /** It can run after every surrounding unit that is shallower than this has returned. */
  outlives: number;
}

export class Timing {
  readonly #file: SourceFile;
  readonly #units = new Map<Node, Unit>();

  constructor(file: SourceFile) {
    this.#file = file;
    for (const node of functionsIn(file)) {
      const unit = this.unitOf(node);
      const callers = this.#usesOf(node).map((use) => immediateCallOf(file, use));
      for (const call of callers) if (call) this.unitOf(call).callees.push(unit);
      if (node.async || node.generator || callers.length === 0 || callers.includes(undefined)) {
        unit.outlives = unit.depth;
      }
    }
    for (const field of [...file.nodes("PropertyDefinition"), ...file.nodes("AccessorProperty")]) this.unitOf(field);
    const atLoad = new Set([this.unitOf(file.ast)]);
    for (const unit of atLoad) {
      unit.runsAtLoad = true;
      for (const callee of unit.callees) atLoad.add(callee);
    }
    const pending = [...this.#units.values()];
    for (const { outlives, callees } of pending) {
      for (const callee of callees) {
        // A call from outside makes the callee's surroundings no older than they were.
        const inherited = Math.min(outlives, callee.depth);
        if (inherited <= callee.outlives) continue;
        callee.outlives = inherited;
        pending.push(callee);
      }
    }
  }

  /** The unit that a node is, or is in. */
  unitOf(node: Node): Unit {
    const start = closest(node, (at) => isFunction(at) || isInstanceField(at));
    return cached(this.#units, start, () => {
      const depth = start.parent ? this.unitOf(start.parent).depth + 1 : 0;
      return { depth, callees: [], runsAtLoad: false, outlives: isInstanceField(start) ? depth : 0 };
    });
  }

  /** Every place that mentions a function. An export is a mention that is no call. */
  #usesOf(node: Node & { id: Node | null }): Node[] {
    const site = outermost(node);
    const parent = site.parent as Node;
    const isBound = parent.type === "VariableDeclarator" && parent.id.type === "Identifier";
    const names = [node.id, isBound ? parent.id : null].filter((name) => name !== null);
    const uses = names.flatMap((name) => {
      const references = this.#file.variableOf(name)?.references ?? [];
      return references.filter((reference) => reference.isRead()).map(({ identifier }): Node => identifier);
    });
    const declaration = isBound ? parent.parent : node;
    const isExported =
      declaration.parent?.type.startsWith("Export") ||
      names.some((name) => this.#file.shares(this.#file.variableOf(name)));
    return declaration.type.endsWith("Declaration") && !isExported ? uses : [site, ...uses];
  }
}

export const timingOf: (file: SourceFile) => Timing = oncePerFile((file) => new Timing(file));

function isInstanceField(node: Node): boolean {
  return (node.type === "PropertyDefinition" || node.type === "AccessorProperty") && !node.static;
}

/** The call that runs a function at once, if this mention is one. */
function immediateCallOf(file: SourceFile, mention: Node): Node | undefined {
  let node = outermost(mention);
  if (node.parent?.type === "MemberExpression" && /^(call|apply)$/.test(keyOf(file, node.parent) ?? ""))
    node = node.parent;
  const call = node.parent;
  if (call?.type !== "CallExpression" && call?.type !== "NewExpression") return undefined;
  if (call.callee === node) return call;
  const callee = withoutWrappers(call.callee);
  // A function handed to an IIFE is the body of a UMD module.
  if (isFunction(callee)) return call;
  // Called bare, `every` is the scheduler of a system.
  if (callee.type === "Identifier" && callee.name === "every") return undefined;
  const name = lastNameOf(file, callee);
  // `walk(tree, visit);` as a step of a function is taken for a loop.
  const isStep = call.parent.type === "ExpressionStatement" && ownerOf(call) && !KEEPS_CALLBACK.test(name);
  return isStep || CALLS_BACK_AT_ONCE.test(name) ? call : undefined;
}
