/** Every name that a finding can carry, for the tools that want the list up front. */
import { PARSE_RULE, UNREADABLE_RULE } from "./check-text.ts";
import { RULES } from "./rules/index.ts";
import { WAIVER_RULE } from "./waivers.ts";

export const RULE_SUMMARIES: readonly { readonly name: string; readonly summary: string }[] = [
  ...RULES,
  { name: WAIVER_RULE, summary: "A waiver names a rule, gives a reason, and waives something" },
  { name: PARSE_RULE, summary: "A file that does not parse cannot be checked" },
  { name: UNREADABLE_RULE, summary: "A file or folder that cannot be read cannot be checked" },
];
