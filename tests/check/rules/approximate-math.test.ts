import rule from "../../../tools/check/rules/approximate-math.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    "Math.floor(Math.exp(x))",
    "const { sin } = Math",
    'const m = self.Math; m["atan2"](y, x)',
    "list.map(Math.log2)",
    "Math.hypot(x, y)",
    "Math.pow(x, 3)",
    "Math.pow(...pair, 2)",
    "Math.pow.call(null, 2, 0.5)",
    "const { pow } = Math; pow(x, y)",
    "list.reduce(Math.pow)",
    "x ** 3",
    "x **= 0.5",
    "10 ** 3",
    "2 ** 0.5",
    "(n) => 2 ** n",
    "(n = 1) => 2 ** n",
    "for (let i = 0; i < 9; i += 0.5) 2 ** i",
    "for (const i of list) 2 ** i",
    "const a = b, b = a; x ** a",
  ],
  passes: [
    "Math.sqrt(x) + Math.abs(x) + Math.fround(x) + Math.imul(x, y) + Math.LOG2E",
    "math.sin(x)",
    "x ** 2; x **= 2; Math.pow(x, 2)",
    "const { pow } = Math; pow(x, 2)",
    "2 ** 32 + 2 ** -53 + Math.pow(2, 31)",
    "const BITS = 8; 2 ** (BITS - 1)",
    "2 ** Math.floor(x) + 2 ** (x | 0) + 2 ** list.length",
    "for (let i = 0; i < 9; i++) 2 ** i",
    "10n ** n; BigInt(x) ** y",
  ],
});
