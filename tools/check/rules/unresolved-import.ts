/** What simulation code loads is simulation code, so an import that cannot be followed leaves some of it unchecked. */
import { computedImportsOf, importsOf } from "../analysis/imports.ts";
import type { Rule } from "./rule.ts";

const rule: Rule = {
  name: "unresolved-import",
  summary: "An import that is computed, or that leads to no file, cannot be checked",
  description: "An import that leads nowhere, or whose name is computed, runs code that was not checked.",
  remedy: "Import a fixed name, and install or generate what it names.",
  *check(file, surroundings) {
    const computed = computedImportsOf(file);
    for (const node of computed) {
      yield {
        node,
        message: "The name of this module is computed, so what it loads was not checked",
        instead: "import each module by its name, and choose among them",
      };
    }
    for (const { specifier, node, loader } of importsOf(file)) {
      if (computed.includes(node) || surroundings.isFound(specifier, loader)) continue;
      yield {
        node,
        message: `${JSON.stringify(specifier)} leads to no file, so what it loads was not checked`,
        instead: "correct the name, install or build the package, or put the alias in tsconfig's paths",
      };
    }
  },
};

export default rule;
