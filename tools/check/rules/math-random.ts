/** `Math.random` is a finding in every zone, and so is `Math` wherever it could be hiding it. */

import { globalReaches } from "../analysis/global-reaches.ts";
import { OR_PORTABLE } from "../source/global-kinds.ts";
import type { Rule } from "./rule.ts";

const rule: Rule = {
  name: "math-random",
  summary: "Math.random has no seed, so no run that uses it can be repeated",
  description: "`Math.random` has no seed, so no run that uses it can be repeated.",
  remedy: "Draw from the seeded `rng`.",
  everywhere: true,
  *check(file) {
    for (const { node, name, use } of globalReaches(file)) {
      if (name === "Math.random") {
        yield {
          node,
          message: "`Math.random` has no seed, so it differs on every run",
          instead: `use rng.next() or rng.int(min, max); in a renderer, use its cosmetic rng${OR_PORTABLE}`,
          mended: "in-a-sim",
        };
      } else if (name === "Math" && use === "escapes") {
        yield {
          node,
          message: "`Math` goes where its uses cannot be checked, and `Math.random` goes with it",
          instead: "name the functions that you need, or pass the seeded rng",
          mended: "in-a-sim",
        };
      }
    }
  },
};

export default rule;
