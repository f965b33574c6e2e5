import rule from "../../../tools/check/rules/sort-comparator.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    "xs.sort((a, b) => (a.x > b.x ? 1 : 0))",
    "xs.sort((a, b) => Number(a > b))",
    "xs.sort((a, b) => -(a < b))",
    'const by = (k) => (a, b) => (a[k] > b[k] ? 1 : -1); xs.sort(by("x"))',
    "xs.sort((a, b) => a > b)",
    "xs.toSorted(function (a, b) { return !a.alive; })",
    "xs.sort((a, b) => (a > b ? 1 : -1))",
    "xs.sort((a, b) => { if (a < b) return -1; else return +1; })",
    "xs.sort((a, b) => a - b || 1)",
    "xs.sort(by); function by(a, b) { const less = a < b; return less; }",
    "const by = { x: (a, b) => a.x >= b.x }; xs.sort(by.x as any)",
    "xs.sort(() => Math.random() - 0.5)",
    "xs.sort((a, b) => a - b || ctx.rng.next() - 0.5)",
    'const loot = rng.fork("loot"); xs.sort(() => loot.int(-1, 1))',
    "const coin = () => rng.next() - 0.5; xs.sort(() => coin())",
  ],
  passes: [
    "xs.sort((a, b) => a.x - b.x || (a.id < b.id ? -1 : 1))",
    "xs.sort((a, b) => (a < b ? -1 : Number(a > b)))",
    'const by = (k) => (a, b) => a[k] - b[k]; xs.sort(by("x"))',
    "xs.sort()",
    "xs.sort(imported)",
    "xs.sort((a, b) => a - b)",
    "xs.sort((a, b) => (a < b ? -1 : a > b ? 1 : 0))",
    "xs.sort((a, b) => (a > b) - (a < b))",
    "xs.sort((a, b) => (a < b ? -1 : a > b))",
    "xs.sort((a, b) => a > b || -(a < b))",
    "xs.sort((a, b) => { if (a < b) return -1; if (a > b) return 1; })",
    "xs.sort((a, b) => a.next() - b.next())",
    "xs.sort((a, b) => a.brand.rank() - b.brand.rank())",
    "xs.sort((a, b) => { const f = () => true; return a - b; })",
    "const a = b, b = a; xs.sort(a)",
  ],
});
