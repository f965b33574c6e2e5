/** Findings for machines: GitHub annotations and SARIF 2.1.0. */
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { annotation, repositoryPath } from "../host/terminal/github.ts";
import { type Finding, sentenceOf } from "./finding.ts";
import { RULE_SUMMARIES } from "./rule-summaries.ts";
import type { SuppressedReport } from "./suppressions.ts";

export function checkAnnotations(findings: readonly Finding[]): string[] {
  return findings.map((finding) => {
    const { file, line, column, endLine, rule } = finding;
    return annotation({ file, line, col: column, endLine, title: `ticktape ${rule}` }, textOf(finding));
  });
}

export function sarifOf({ findings, suppressed }: SuppressedReport): object {
  const rules = RULE_SUMMARIES.map(({ name, summary, description, remedy }) => {
    const help = `${description}\n\n${remedy}`;
    return {
      id: name,
      shortDescription: { text: summary },
      fullDescription: { text: description },
      help: { text: help, markdown: help },
    };
  });
  const results = findings.map((finding) => {
    const { line, column, endLine, endColumn, rule } = finding;
    const file = repositoryPath(finding.file);
    const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split("/").map(encodeURIComponent).join("/");
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    const locations = [{ physicalLocation: { artifactLocation: { uri }, region } }];
    return { ruleId: rule, level: "error", message: { text: textOf(finding) }, locations };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        columnKind: "utf16CodeUnits",
        results,
        properties: { suppressed },
      },
    ],
  };
}

function textOf(finding: Finding): string {
  return finding.chain ? `${sentenceOf(finding)} Reached by ${finding.chain.join(" > ")}.` : sentenceOf(finding);
}
