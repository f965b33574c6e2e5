/** Results as JUnit XML, which most CI systems show test by test. */
import type { OutputKind } from "./write.ts";

export const JUNIT_OUTPUT: OutputKind = {
  name: "a JUnit report of ticktape's",
  matches: (text) => /^\s*<\?xml [^>]*>\s*<testsuites>\s*<testsuite name="ticktape \w+"/.test(text),
};

export interface TestCase {
  readonly name: string;
  /** The line of the game's code that the report points to. */
  readonly source?: { readonly file: string; readonly line: number };
  /** The report of a case that did not pass, already free of control characters. */
  readonly failure?: { readonly tag: "failure" | "error"; readonly lines: readonly string[] };
}

export function junitXml(suite: string, cases: readonly TestCase[]): string {
  const text = (value: string): string => Bun.escapeHTML(value.replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD"));
  const count = (tag: string): number => cases.filter(({ failure }) => failure?.tag === tag).length;
  const elements = cases.map(({ name, source, failure }) => {
    const place = source ? ` file="${text(source.file)}" line="${source.line}"` : "";
    const open = `    <testcase classname="${text(suite)}" name="${text(name)}"${place}`;
    if (!failure) return `${open}/>`;
    const { tag, lines } = failure;
    return `${open}><${tag} message="${text(lines[0])}">${text(lines.join("\n"))}</${tag}></testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    "<testsuites>",
    `  <testsuite name="${text(suite)}" tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}">`,
    ...elements,
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}
