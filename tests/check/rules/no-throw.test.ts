import { noThrow as rule } from "../../../tools/check/rules/no-throw.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: ["throw new Error();", "try { f(); } catch {}", "function f() { try { g(); } finally { h(); } }"],
  passes: ['fail("no gold");', "iterator.throw(1); schema.try();", '"throw"; // try'],
});
