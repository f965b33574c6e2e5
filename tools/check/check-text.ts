/** Checks one file's text. The command and the ESLint plugin both come through here. */
import { messageOf } from "../../src/core/failure.ts";
import { type LocalFinding, placeOf } from "./finding.ts";
import { importsOf } from "./imports.ts";
import { resolveImport } from "./resolve-import.ts";
import { RULES } from "./rules/index.ts";
import { SourceFile } from "./source-file.ts";
import { applyWaivers, type Waived } from "./waivers.ts";
import type { Zones } from "./zones.ts";

export const PARSE_RULE = "parse-error";

export interface Checked extends Waived {
  /** The project's own source files that this one loads. */
  readonly imports: readonly string[];
}

export function checkText(path: string, text: string, zones: Zones): Checked {
  // Without it, positions are those that an editor shows.
  const source = text.replace(/^\uFEFF/, "");
  let file: SourceFile;
  try {
    file = new SourceFile(path, source);
  } catch (error) {
    return { findings: [parseFinding(error)], waivers: [], imports: [] };
  }
  const targets = new Map(importsOf(file).map(({ specifier }) => [specifier, resolveImport(path, specifier)]));
  const surroundings = {
    isQuarantined(specifier: string): boolean {
      const target = targets.get(specifier);
      return target !== undefined && zones.isQuarantined(target);
    },
  };
  const isOn = new Map(RULES.map(({ name }) => [name, zones.isOn(name)]));
  const isQuarantined = zones.isQuarantined(path);
  const found = RULES.filter((rule) => isOn.get(rule.name) && (rule.everywhere || !isQuarantined)).flatMap((rule) =>
    Array.from(rule.check(file, surroundings), ({ node, message, instead }) => ({
      ...placeOf(node.loc),
      rule: rule.name,
      message,
      instead,
    })),
  );
  const { findings, waivers } = applyWaivers(source, file.ast.comments ?? [], found, isOn);
  findings.sort((a, b) => a.line - b.line || a.column - b.column);
  return { findings, waivers, imports: [...targets.values()].filter((target) => target !== undefined) };
}

function parseFinding(error: unknown): LocalFinding {
  const { lineNumber: line = 1, column = 0 } =
    error instanceof RangeError ? {} : (error as { lineNumber?: number; column?: number });
  const reason = error instanceof RangeError ? "it is nested too deeply" : messageOf(error).replace(/\.$/, "");
  return {
    line,
    column: column + 1,
    endLine: line,
    endColumn: column + 2,
    rule: PARSE_RULE,
    message: `This file does not parse, so it was not checked: ${reason}`,
    instead: "fix it, or list it under check.ignore",
  };
}
