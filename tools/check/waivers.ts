/** Waivers: `// ticktape-allow <rule>: <reason>`. One that is malformed or waives nothing is itself a finding. */

import type { TSESTree } from "@typescript-eslint/typescript-estree";
import { cached } from "../../src/values/internal.ts";
import { type LocalFinding, placeOf } from "./finding.ts";

export const WAIVER_RULE = "waiver";

export interface Waiver {
  readonly line: number;
  readonly rules: readonly string[];
  readonly reason: string;
}

export interface Waived {
  readonly findings: LocalFinding[];
  readonly waivers: Waiver[];
}

const WAIVER = /^[\s*]*ticktape-allow\b([\s\S]*?)(?:(?::|\s--)([\s\S]*))?$/;
const FORM = "write // ticktape-allow <rule>: <why this cannot change a run>";

/** `known` has every rule's name, and says whether that rule is on. */
export function applyWaivers(
  text: string,
  comments: readonly TSESTree.Comment[],
  findings: readonly LocalFinding[],
  known: ReadonlyMap<string, boolean>,
): Waived {
  const byLine = new Map<number, LocalFinding[]>();
  for (const finding of findings) cached(byLine, finding.line, () => []).push(finding);
  const waived = new Set<LocalFinding>();
  const complaints: LocalFinding[] = [];
  const waivers: Waiver[] = [];
  for (const [index, comment] of comments.entries()) {
    const match = WAIVER.exec(comment.value);
    if (!match) continue;
    const rules = match[1].split(/[\s,]+/).filter(Boolean);
    const reason = (match[2] ?? "").replace(/\s+/g, " ").trim();
    const complain = (message: string, instead: string): void => {
      complaints.push({ ...placeOf(comment.loc), rule: WAIVER_RULE, message, instead });
    };
    const unknown = rules.find((rule) => !known.has(rule));
    if (rules.length === 0) complain("This waiver names no rule", FORM);
    else if (unknown) complain(`There is no rule "${unknown}"`, `${FORM}, with one of ${[...known.keys()].join(", ")}`);
    else if (reason === "") complain("This waiver gives no reason", FORM);
    else {
      waivers.push({ line: comment.loc.start.line, rules, reason });
      const line = coveredLine(text, comments, index);
      for (const rule of rules.filter((name) => known.get(name))) {
        const covered = (byLine.get(line) ?? []).filter((finding) => finding.rule === rule);
        if (covered.length === 0) complain(`This waives nothing: line ${line} has no ${rule} finding`, "delete it");
        for (const finding of covered) waived.add(finding);
      }
    }
  }
  return { findings: [...findings.filter((finding) => !waived.has(finding)), ...complaints], waivers };
}

/** The comment's own line if code comes before it there, and otherwise the next line that has code. */
function coveredLine(text: string, comments: readonly TSESTree.Comment[], index: number): number {
  const { range, loc } = comments[index];
  if (text.slice(range[0] - loc.start.column, range[0]).trim() !== "") return loc.start.line;
  const space = /\s*/y;
  for (let last = index; ; last++) {
    space.lastIndex = comments[last].range[1];
    const [gap] = space.exec(text) as RegExpExecArray;
    if (comments[last + 1]?.range[0] !== space.lastIndex)
      return comments[last].loc.end.line + gap.split("\n").length - 1;
  }
}
