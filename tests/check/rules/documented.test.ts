import { expect, test } from "bun:test";
import { RULES } from "../../../tools/check/rules/index.ts";
import { SourceFile } from "../../../tools/check/source/source-file.ts";

const docs = (await Bun.file(`${import.meta.dir}/../../../docs/rules.md`).text()).replaceAll("\r\n", "\n");

function rulesBrokenBy(section, label) {
  const file = new SourceFile("sample.js", section.split(`// ${label}\n`)[1].split("```")[0]);
  return RULES.filter(
    (rule) => [...rule.check(file, { isQuarantined: () => false, isFound: () => true })].length > 0,
  ).map(({ name }) => name);
}

test.each(RULES.map(({ name }) => name))("the documented samples of %s fail and pass as they say", (name) => {
  const section = docs.split(`\n## ${name}\n`)[1].split("\n## ")[0];
  expect(rulesBrokenBy(section, "fails")).toEqual([name]);
  expect(rulesBrokenBy(section, "passes")).toEqual([]);
});
