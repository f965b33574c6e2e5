/** Globals are judged by an allow-list, so one that is added to the platform tomorrow is a finding already. */

import { constantsOf } from "../analysis/constants.ts";
import { definitionOf } from "../analysis/definition.ts";
import type { Reach } from "../analysis/follow.ts";
import { GLOBAL_OBJECT, globalReaches } from "../analysis/global-reaches.ts";
import { closest, keyOf } from "../analysis/syntax.ts";
import {
  ALLOWED_GLOBALS,
  CLOCK,
  type GlobalKind,
  kindOfGlobal,
  OR_PORTABLE,
  TIME_ZONE,
  TIMER,
  UNKNOWN_GLOBAL,
} from "../source/global-kinds.ts";
import type { Node, NodeOf, SourceFile } from "../source/source-file.ts";
import type { Rule } from "./rule.ts";

const PURE_MEMBER = /^(Date\.(UTC|prototype)|Function\.prototype|Temporal\.(?!Now$).*)$/;
const LOCAL_TIME_METHOD = /\.([gs]et(?!UTC|Time$|Milliseconds$)\w+|to(Date|Time)?String)$/;
const UNAMBIGUOUS_DATE = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;
/** An unknown part at the very end could be the zone, unless it is where minutes or seconds go. */
const ENDS_IN_LOCAL_TIME = /[T ][\d#]+(:(\d\d|#))+(\.\d+)?$/;
const MAX_PARTS = 64;
const SIM_CLOCK: GlobalKind = { ...CLOCK, instead: CLOCK.instead + OR_PORTABLE, mended: "in-a-sim" };
const HIDDEN: GlobalKind = {
  reason: "goes where its uses cannot be checked, and it leads to the clock and the page",
  instead: "name the members that you need",
};

export const globalRule: Rule = {
  name: "global",
  summary: "Simulation code uses only the pure built-ins: no clock, timer, page, storage, network or process",
  description: "The clock, timers, the page, storage and every other impure global are inputs that no replay holds.",
  remedy: "Take time from `time.tick`, settings from the game's `config`, and outside events from actions.",
  *check(file) {
    const unknown = new Set<string>();
    for (const reach of globalReaches(file).toSorted((a, b) => a.node.range[0] - b.node.range[0])) {
      const kind = kindOf(file, reach);
      // One import or declaration mends every use of an unknown name.
      if (!kind || unknown.has(reach.name)) continue;
      if (kind === UNKNOWN_GLOBAL) unknown.add(reach.name);
      const name = reach.name === GLOBAL_OBJECT ? "The global object" : `\`${reach.name}\``;
      yield { node: reach.node, message: `${name} ${kind.reason}`, instead: kind.instead, mended: kind.mended };
    }
  },
};

function kindOf(file: SourceFile, { node, name, use }: Reach): GlobalKind | undefined {
  const [root] = name.split(".");
  if (ALLOWED_GLOBALS.has(root) || PURE_MEMBER.test(name)) return undefined;
  if (name === GLOBAL_OBJECT) return HIDDEN;
  if (root === "Date()") return LOCAL_TIME_METHOD.test(name) ? TIME_ZONE : undefined;
  if (name === "Date.parse") return TIME_ZONE;
  if (name === "Date" && use === "called" && node.type === "NewExpression") return kindOfNewDate(file, node);
  const isNow =
    name === "Date.now" ||
    name === "Temporal.Now" ||
    (name === "performance" && ["now", "timeOrigin"].some((key) => isMember(file, node, key)));
  const kind = kindOfGlobal(root);
  if (kind === UNKNOWN_GLOBAL && isBuildConstant(node)) return undefined;
  if ((kind === CLOCK || kind === TIMER) && use === "named" && isCondition(node)) return undefined;
  return isNow ? SIM_CLOCK : kind;
}

function isMember(file: SourceFile, node: Node, key: string): boolean {
  return node.parent?.type === "MemberExpression" && node.parent.object === node && keyOf(file, node.parent) === key;
}

/** `if (window.performance)` asks what exists, as `typeof` does. The use that it guards is the finding. */
function isCondition(node: Node): boolean {
  const at = closest(node, ({ parent }) => parent?.type !== "LogicalExpression" || parent.operator !== "&&");
  return (at.parent?.type === "IfStatement" || at.parent?.type === "ConditionalExpression") && at.parent.test === at;
}

/** `typeof DEBUG === "undefined" ? false : DEBUG` is how code reads a constant that a bundler writes in. */
function isBuildConstant(node: Node): boolean {
  const { parent } = node;
  if (node.type !== "Identifier" || !/^[A-Z\d_]+$/.test(node.name)) return false;
  if (parent?.type !== "ConditionalExpression" || parent.test.type !== "BinaryExpression") return false;
  const { left } = parent.test;
  const isTypeof = left.type === "UnaryExpression" && left.operator === "typeof";
  return isTypeof && left.argument.type === "Identifier" && left.argument.name === node.name;
}

function kindOfNewDate(file: SourceFile, { arguments: parts }: NodeOf<"NewExpression">): GlobalKind | undefined {
  if (parts.length === 0) return SIM_CLOCK;
  if (parts[0].type === "SpreadElement") return CLOCK;
  const isLocal =
    constantsOf(file, parts[0])?.some((part) => typeof part === "string" && !UNAMBIGUOUS_DATE.test(part)) ??
    ENDS_IN_LOCAL_TIME.test(shapeOf(file, parts[0]));
  return parts.length > 1 || isLocal ? TIME_ZONE : undefined;
}

/** Text that is put together, with `#` for each part that is not known. */
function shapeOf(file: SourceFile, expression: Node, budget = { parts: MAX_PARTS }): string {
  if (budget.parts-- <= 0) return "#";
  const node = definitionOf(file, expression);
  const of = (part: Node | undefined): string => (part ? shapeOf(file, part, budget) : "");
  if (node.type === "BinaryExpression" && node.operator === "+") return of(node.left) + of(node.right);
  if (node.type === "TemplateLiteral")
    return node.quasis.map(({ value }, index) => value.cooked + of(node.expressions[index])).join("");
  return node.type === "Literal" && typeof node.value === "string" ? node.value : "#";
}
