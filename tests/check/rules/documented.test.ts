import { expect, test } from "bun:test";
import { importsOf } from "../../../tools/check/analysis/imports.ts";
import { RULES } from "../../../tools/check/rules/index.ts";
import { SourceFile } from "../../../tools/check/source/source-file.ts";
import { portableFiles } from "../../../tools/host/project/portable-files.ts";

const docs = (await Bun.file(`${import.meta.dir}/../../../docs/check.md`).text()).replaceAll("\r\n", "\n");

function rulesBrokenBy(section, label) {
  const file = new SourceFile("sample.js", section.split(`// ${label}\n`)[1].split("```")[0]);
  const loads = importsOf(file).map(({ specifier }) => ({ specifier, isLibrary: true }));
  const early = portableFiles(["sample.js"], () => loads).get("sample.js")?.earlyLibraries ?? [];
  const lookup = {
    untrustedPackageOf: (name) => (name === "easystarjs" ? name : undefined),
    isQuarantined: () => false,
    isFound: () => true,
    isBeforePortable: (name) => early.includes(name),
  };
  return RULES.filter((rule) => [...rule.check(file, lookup)].length > 0).map(({ name }) => name);
}

test.each(RULES.map(({ name }) => name))("the documented samples of %s fail and pass as they say", (name) => {
  const section = docs.split(`\n### ${name}\n`)[1].split("\n### ")[0];
  expect(rulesBrokenBy(section, "fails")).toEqual([name]);
  expect(rulesBrokenBy(section, "passes")).toEqual([]);
});
