/** Finds the methods that answer by the player's language, whether they are called or passed on. */

import { keyOf } from "../analysis/syntax.ts";
import type { Rule } from "./rule.ts";

const FORMAT_LATER = "keep the plain value in the world and format it in the renderer";
const REPLACEMENTS = new Map([
  ["localeCompare", "compare with `a < b ? -1 : a > b ? 1 : 0`"],
  ["toLocaleLowerCase", "use `toLowerCase`"],
  ["toLocaleUpperCase", "use `toUpperCase`"],
  ["toLocaleString", FORMAT_LATER],
  ["toLocaleDateString", FORMAT_LATER],
  ["toLocaleTimeString", FORMAT_LATER],
]);

export const localeRule: Rule = {
  name: "locale",
  summary: "Locale methods differ between players and engines",
  description: "Locale methods answer by the player's language and the engine's Unicode data.",
  remedy: "Compare with `<` and `>`, and format values in the renderer.",
  *check(file) {
    const destructured = file.nodes("Property").filter(({ parent }) => parent.type === "ObjectPattern");
    for (const access of [...file.nodes("MemberExpression"), ...destructured]) {
      const name = keyOf(file, access);
      const instead = name && REPLACEMENTS.get(name);
      if (!instead) continue;
      yield {
        node: access.type === "Property" ? access.key : access.property,
        message: `\`${name}\` depends on the player's language and the engine's Unicode data`,
        instead,
      };
    }
  },
};
