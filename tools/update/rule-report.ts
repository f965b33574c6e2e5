/** Prints the observed invariants that today's runs have broken. */
import colors from "picocolors";
import { markdownTable } from "../host/terminal/markdown.ts";
import { command, indent, number, plain, table } from "../host/terminal/words.ts";
import { commitLines } from "../host/terminal/write-lines.ts";
import type { BrokenRule } from "./result.ts";

const NEVER = {
  ">= 0": "been negative",
  "never falls": "fallen",
  "never rises": "risen",
  "<=": "been above",
};
const HEADINGS = { new: "NEW IN KIND", "not-new": "NOT NEW", "cannot-tell": "CANNOT TELL", accepted: "ACCEPTED" };

/** Every command in it repeats `flags`. The one that accepts the rule also repeats `again`. */
export function ruleLines(rule: BrokenRule, flags: readonly string[], again: readonly string[]): string[] {
  const [first, ...rest] = detailsOf(rule, flags, again);
  const paint = rule.status === "new" ? colors.red : colors.dim;
  return [`${paint(HEADINGS[rule.status])} ${first}`, ...indent(rest)];
}

export function rulesMarkdown(
  rules: readonly BrokenRule[],
  flags: readonly string[],
  again: readonly string[],
): string[] {
  const rows = rules.map((rule) => [rule.name, HEADINGS[rule.status], detailsOf(rule, flags, again)]);
  return markdownTable(["Observed invariant", "Result", "Details"], rows);
}

function detailsOf(broken: BrokenRule, flags: readonly string[], again: readonly string[]): string[] {
  const { name, rule, status, tick, entity, path, system, at, file, shownBy, revision } = broken;
  const quoted = plain(JSON.stringify(name));
  if (status === "accepted") return [`${quoted} is no longer kept`];
  if (status === "not-new") return [`${quoted} is no longer kept, as revision ${revision} can break it too`];
  if (status === "cannot-tell")
    return [`${quoted} is no longer kept: only new inputs break it, and git has no old code to try them on`];
  const never = `${rule.path} had never ${NEVER[rule.kind]}${rule.bound === undefined ? "" : ` ${rule.bound}`}`;
  const where = at === undefined ? (system === undefined ? "" : `, written in ${system}`) : `, written at ${at}`;
  const whose = entity === undefined ? "" : `for entity ${entity}, `;
  const holder = entity === undefined ? [] : ["--entity", String(entity)];
  const look = shownBy && command("inspect", shownBy, "--history", path, ...holder, "--to", String(tick), ...flags);
  return [
    plain(`${never}; at tick ${number(tick)} it ${valueWords(broken)}${where}`),
    ...commitLines(broken.commit, "that line"),
    `${whose}in ${shownBy === file ? "" : "the new run of "}${plain(file)}`,
    revision === undefined
      ? "cannot tell whether the old code could do that too, as no revision in git that reproduces the file could be searched"
      : `a short search did not get revision ${revision} to do that`,
    ...table([
      ["see its history:", look ?? "update without --dry-run saves that run"],
      ["if that is meant:", command("update", ...again, "--accept", name, ...flags)],
    ]),
  ];
}

function valueWords({ rule, value, against }: BrokenRule): string {
  if (rule.kind === ">= 0") return `is ${value}`;
  return rule.kind === "<=" ? `is ${value} against ${against}` : `goes from ${against} to ${value}`;
}
