import { expect, test } from "bun:test";
import { SourceFile } from "../../../tools/check/source/source-file.ts";

/** Declares a test per case. A case is source text, or `[text, path]`. Specifiers with `/pixi/` count as quarantined, and `./gone` is not found. */
export function cases(rule, { fails, passes }) {
  function problemsIn(item) {
    const [text, path = "case.ts"] = [item].flat();
    const surroundings = {
      isQuarantined: (specifier) => specifier.includes("/pixi/"),
      isFound: (specifier) => specifier !== "./gone",
    };
    return [...rule.check(new SourceFile(path, text), surroundings)].map(({ message }) => message);
  }
  for (const item of fails) test(`${rule.name} finds: ${item}`, () => expect(problemsIn(item)).not.toEqual([]));
  for (const item of passes) test(`${rule.name} allows: ${item}`, () => expect(problemsIn(item)).toEqual([]));
}
