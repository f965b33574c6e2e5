/** A library that loads before `ticktape/portable` may keep the functions that it replaces. */
import { importsOf } from "../analysis/imports.ts";
import type { Rule } from "./rule.ts";

const rule: Rule = {
  name: "portable-order",
  summary: "ticktape/portable is imported before any library",
  description: "A library that loads before `ticktape/portable` can keep the engine's own functions.",
  remedy: "Import `ticktape/portable` first.",
  *check(file, surroundings) {
    for (const { specifier, node } of importsOf(file)) {
      if (!surroundings.isBeforePortable(specifier)) continue;
      yield {
        node,
        message: `${JSON.stringify(specifier)} loads before "ticktape/portable", so it may keep the host's \`Math\` and clock`,
        instead: `make import "ticktape/portable" the first import of the game's module`,
      };
    }
  },
};

export default rule;
