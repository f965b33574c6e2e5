/** Checks one file's text. The command and the ESLint plugin both come through here. */

import type { TSError } from "@typescript-eslint/typescript-estree";
import { cached, messageOf } from "../../src/values/internal.ts";
import type { Load, Portability } from "../host/project/portable-files.ts";
import { packageOf } from "../host/project/sources.ts";
import { type Import, importsOf } from "./analysis/imports.ts";
import { type Outline, outlineOf } from "./analysis/outline.ts";
import { isBuiltIn, isOwnSource, isSource, type Loader, resolveImport } from "./analysis/resolve-import.ts";
import { type ScriptNames, scriptNamesOf } from "./analysis/shared-names.ts";
import { type LocalFinding, placeOf } from "./finding.ts";
import { neighboursOf } from "./open-source.ts";
import { RULES } from "./rules/index.ts";
import type { ImportLookup, Problem } from "./rules/rule.ts";
import { type Neighbours, type Node, SourceFile } from "./source/source-file.ts";
import { timingOf } from "./state/timing.ts";
import { applyWaivers, type Waived } from "./waivers.ts";
import type { Zones } from "./zones.ts";

export const PARSE_RULE = "parse-error";
export const UNREADABLE_RULE = "unreadable";

export interface CheckedText extends Waived {
  /** What it loads, in the order in which that runs. */
  readonly loads: readonly Load[];
  /** Absent if the file could not be read or parsed. */
  readonly outline?: Outline;
  /** Set if it is a plain script. */
  readonly script?: ScriptNames;
}

/** What only a look at the whole project can tell about a file. */
export interface InProject {
  readonly portable?: Portability;
  /** By default, all that is not quarantined. */
  readonly isSimulation?: (path: string) => boolean;
  readonly shared?: Neighbours["shared"];
}

export function checkText(
  path: string,
  text: string,
  zones: Zones,
  { portable, isSimulation = (other) => !zones.isQuarantined(other), shared }: InProject = {},
): CheckedText {
  // Without it, positions are those that an editor shows.
  const source = text.replace(/^\uFEFF/, "");
  let file: SourceFile;
  try {
    file = new SourceFile(path, source, neighboursOf(path, zones, shared));
  } catch (error) {
    return { findings: [parseFinding(error)], waivers: [], loads: [] };
  }
  const targets = new Map<string, string | undefined>();
  function targetOf(specifier: string, loader: Loader): string | undefined {
    if (isProvided(specifier)) return undefined;
    return cached(targets, `${loader} ${specifier}`, () => resolveImport(path, specifier, loader));
  }
  const isQuarantined = zones.isQuarantined(path);
  const surroundings: ImportLookup = {
    isSimulation: isQuarantined ? isSimulation : undefined,
    untrustedPackageOf(specifier, loader) {
      const target = targetOf(specifier, loader);
      const name = target && (isSource(target) || /\.(wasm|node)$/.test(target)) ? packageOf(target) : undefined;
      return name && !zones.isTrusted(name) ? name : undefined;
    },
    isFound: (specifier, loader) => isProvided(specifier) || targetOf(specifier, loader) !== undefined,
    isBeforePortable: (specifier) => portable?.earlyLibraries.includes(specifier) === true,
    isQuarantined(specifier, loader) {
      const target = targetOf(specifier, loader);
      return isOwnSource(target) && zones.isQuarantined(target);
    },
  };
  const isOn = new Map(RULES.map(({ name }) => [name, zones.isOn(name)]));
  const timing = portable && !isQuarantined ? timingOf(file) : undefined;
  const stands = ({ node, mended }: Problem): boolean => {
    if (!timing || !mended) return true;
    if (mended === "in-a-sim") return usesOf(file, node).some((use) => timing.unitOf(use).runsAtLoad);
    return timing.unitOf(node).runsAtLoad && portable?.isEarly === true;
  };
  const found = RULES.filter((rule) => isOn.get(rule.name) && (rule.everywhere || !isQuarantined)).flatMap((rule) =>
    [...rule.check(file, surroundings)]
      .filter(stands)
      .map(({ node, mended: _, ...words }) => ({ ...placeOf(node.loc), rule: rule.name, ...words })),
  );
  const { findings, waivers } = applyWaivers(source, file.ast.comments ?? [], found, isOn);
  findings.sort((a, b) => a.line - b.line || a.column - b.column);
  // Declarations are hoisted above every `require` and `import()`.
  const isCall = ({ node }: Import): number => Number(node.type.endsWith("Expression"));
  const loads = importsOf(file)
    .filter(({ isCode }) => isCode)
    .sort((a, b) => isCall(a) - isCall(b) || a.node.range[0] - b.node.range[0])
    .map((item): Import & Load => {
      const target = targetOf(item.specifier, item.loader);
      if (isOwnSource(target)) return { ...item, source: target, isLibrary: false };
      return { ...item, isLibrary: target !== undefined && isSource(target) };
    });
  const outline = outlineOf(
    file,
    loads.flatMap((load) => (load.source ? { ...load, source: load.source } : [])),
  );
  return {
    findings,
    waivers,
    outline,
    script: file.isScript ? scriptNamesOf(file) : undefined,
    loads: loads.map(({ specifier, source, isLibrary }) => ({ specifier, source, isLibrary })),
  };
}

/** The runtime's modules and the engine's are known without being looked for. */
function isProvided(specifier: string): boolean {
  return isBuiltIn(specifier) || /^ticktape($|\/)/.test(specifier);
}

function parseFinding(error: unknown): LocalFinding {
  // Bun gives every error a `column` of its own, that of the code which threw it.
  const start = (error as Partial<TSError>).location?.start ?? { line: 1, column: 0 };
  const reason = error instanceof RangeError ? "it is nested too deeply" : messageOf(error).replace(/\.$/, "");
  return {
    ...placeOf({ start, end: { line: start.line, column: start.column + 1 } }),
    rule: PARSE_RULE,
    message: `This file does not parse, so it was not checked: ${reason}`,
    instead: "fix it, or list it under check.ignore",
  };
}

/** An imported function is reported at its import, and runs where it is named. */
function usesOf(file: SourceFile, node: Node): Node[] {
  if (node.type === "ImportDeclaration") return node.specifiers.flatMap(({ local }) => usesOf(file, local));
  const variable = /^Import.*Specifier$/.test(node.parent?.type ?? "") && file.variableOf(node);
  return variable ? variable.references.map(({ identifier }) => identifier) : [node];
}
