import { expect, test } from "bun:test";
import { Command } from "commander";
import * as fc from "fast-check";
import { someOf } from "../../../tools/host/flags/command.ts";
import { configOption, configWords } from "../../../tools/host/flags/config-flag.ts";
import { shellWord } from "../../../tools/host/terminal/words.ts";

function configOf(args) {
  const command = new Command().addOption(configOption("the default")).exitOverride();
  return (
    command
      .configureOutput({ writeErr() {} })
      .parse(args, { from: "user" })
      .opts().config ?? {}
  );
}
const given = (...values) => configOf(values.flatMap((value) => ["--config", value]));

test.each([
  [["speed=2", "hard=true", "mode=duel", "speed=-0.5"], { speed: -0.5, hard: true, mode: "duel" }],
  [["title=Last stand", "code='12'", "none=", "sum=a=b"], { title: "Last stand", code: "12", none: "", sum: "a=b" }],
  [["deck=['ace',2]", "purse={coins:5}"], { deck: ["ace", 2], purse: { coins: 5 } }],
  [['{"speed":2,"a=b":1}', "hard=false"], { speed: 2, "a=b": 1, hard: false }],
])("--config takes %j", (values, config) => {
  expect(given(...values)).toEqual(config);
});

test.each([
  ["speed", "name=value"],
  ["[1]", "name=value"],
  ["{mode:duel}", "the shell took its quotes"],
  ["deck=[ace]", "the shell took its quotes"],
  ["deck=[NaN]", "finite"],
])("--config refuses %s", (value, cause) => {
  expect(() => given(value)).toThrow(cause);
});

test("the suggested flags give any config back, and have one spelling on every system", async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.constantFrom("true", "NaN", "12", "__proto__"));
  const configs = fc.dictionary(text, fc.oneof(text, fc.jsonValue())).map((data) => JSON.parse(JSON.stringify(data)));
  const holds = (config) => {
    const words = configWords(config);
    expect(JSON.stringify(configOf(words))).toBe(JSON.stringify(config));
    for (const word of words) expect(shellWord(word, "win32")).toBe(shellWord(word, "linux"));
  };
  await fc.assert(fc.property(configs, holds), { seed: 1, numRuns: 300 });
});

test("a list may have commas, or the spaces that PowerShell makes of them", () => {
  const parse = someOf(["bun", "node", "webkit"]);
  for (const text of ["node,bun", "node bun", "node, bun,node"]) expect(parse(text)).toEqual(["bun", "node"]);
  for (const text of ["deno", "", "bun,"]) expect(() => parse(text)).toThrow("is not one of bun, node, webkit");
});
