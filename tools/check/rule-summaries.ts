/** Every name that a finding can carry, for the tools that want the list up front. */
import { PARSE_RULE, UNREADABLE_RULE } from "./check-text.ts";
import { RULES } from "./rules/index.ts";
import type { RuleSummary } from "./rules/rule.ts";
import { WAIVER_RULE } from "./waivers.ts";

export const RULE_SUMMARIES: readonly RuleSummary[] = [
  ...RULES,
  {
    name: WAIVER_RULE,
    summary: "A waiver names a rule, gives a reason, and waives something",
    description:
      "A waiver with no reason or an unknown rule, or a waiver or suppression that is unused, can hide a fault.",
    remedy: "Mend or delete the waiver. For a suppression, run `ticktape check --prune-suppressions`.",
  },
  {
    name: PARSE_RULE,
    summary: "A file that does not parse cannot be checked",
    description: "This file has a syntax error, so neither it nor what it imports was checked.",
    remedy: "Fix the file, or list it under `check.ignore`.",
  },
  {
    name: UNREADABLE_RULE,
    summary: "A file or folder that cannot be read cannot be checked",
    description: "This file or folder could not be opened, so nothing in it was checked.",
    remedy: "Mend its permissions or its link, or list it under `check.ignore`.",
  },
];
