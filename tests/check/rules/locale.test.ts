import { localeRule as rule } from "../../../tools/check/rules/locale.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    "a.localeCompare(b)",
    "a?.toLocaleString()",
    'a["toLocaleUpperCase"]()',
    "use(String.prototype.localeCompare)",
    'const { localeCompare } = "";',
  ],
  passes: [
    "a.toLowerCase()",
    '"localeCompare"',
    "a[localeCompare]",
    "a.toLocalPoint()",
    'type T = string["localeCompare"];',
    "({ toLocaleString: 1 })",
  ],
});
