import { unresolvedImport as rule } from "../../../tools/check/rules/import.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    'import "./gone"',
    'export * from "./gone"',
    'import a = require("./gone")',
    'import(flag ? "./here" : "./gone")',
    "import(name)",
    `import(\`./levels/\${name}.js\`)`,
    "const load = require; load(name)",
    "names.map(require)",
  ],
  passes: [
    'import "./here"',
    'const name = "./here"; import(name)',
    'const load = require; load("./here")',
    'import type { T } from "./gone"',
    'if (typeof require === "function") require("./here")',
    "function f(require) { require(name) }",
  ],
});
