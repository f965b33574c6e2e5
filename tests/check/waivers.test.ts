import { expect, test } from "bun:test";
import { checkText } from "../../tools/check/check-text.ts";
import { RULE_SUMMARIES } from "../../tools/check/rule-summaries.ts";
import { createZones } from "../../tools/check/zones.ts";

const check = (text) => checkText("/game/src/a.ts", text, createZones("/game")).findings;

test.each([
  ["// ticktape-allow global: only logged\nDate.now();", []],
  ["Date.now(); /* ticktape-allow global -- only logged */", []],
  ["// ticktape-allow global, math-random: a demo\n\n// more words\nDate.now() + Math.random();", []],
  ["// ticktape-allow no-throw: the rule is off, so there is nothing to say\nthrow 1;", []],
  ["// ticktape-allow global: one line only\nDate.now();\nDate.now();", ["3 global"]],
  ["Date.now(); // ticktape-allow global: this line only\nDate.now();", ["2 global"]],
  ["// ticktape-allow global\nDate.now();", ["1 waiver", "2 global"]],
  ["// ticktape-allow: no rule\nDate.now();", ["1 waiver", "2 global"]],
  ["// ticktape-allow clock: no such rule\nDate.now();", ["1 waiver", "2 global"]],
  ["// ticktape-allow math-random: the wrong rule\nDate.now();", ["1 waiver", "2 global"]],
  ["// ticktape-allow global: nothing follows", ["1 waiver"]],
  ['"// ticktape-allow global: in a string";\nDate.now();', ["2 global"]],
])("%j gives %j", (text, expected) => {
  expect(check(text).map(({ line, rule }) => `${line} ${rule}`)).toEqual(expected);
  expect(check(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(check(text));
});

test("each rule has a section in the docs", async () => {
  const docs = await Bun.file(`${import.meta.dir}/../../docs/check.md`).text();
  for (const { name } of RULE_SUMMARIES) expect(docs).toContain(`\n### ${name}\n`);
});
