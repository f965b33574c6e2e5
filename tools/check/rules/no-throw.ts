/** Keeps every failure on one path, so that none leaves a tick half done unnoticed. */
import type { Rule } from "./rule.ts";

export const noThrow: Rule = {
  name: "no-throw",
  summary: "Simulation code has no bare throw or try",
  description: "A `throw` in simulation code stops a tick halfway. This rule is off unless the config turns it on.",
  remedy: "Return the failure as a value.",
  *check(file) {
    for (const node of file.nodes("ThrowStatement")) {
      yield {
        node,
        message: "A bare `throw` leaves the tick half done",
        instead: "return a result, or call the project's one failure function",
      };
    }
    for (const node of file.nodes("TryStatement")) {
      yield {
        node,
        message: "`try` can hide a half-done tick, or an error that only one engine raises",
        instead: "check the condition first, or have the callee return a result",
      };
    }
  },
};
