/** The checker's rules for ESLint. Each file goes through `checkText` once, so both tools always agree. */

import { createRequire } from "node:module";
import { dirname } from "node:path";
import { any } from "empathic/find";
import type { ESLint, Linter, Rule } from "eslint";
import { cached } from "../../src/values/internal.ts";
import type { CheckConfig } from "../host/project/config.ts";
import { forgetResolutions, isSource } from "./analysis/resolve-import.ts";
import { checkText } from "./check-text.ts";
import { NOT_SIMULATION } from "./find-sources.ts";
import { type LocalFinding, sentenceOf } from "./finding.ts";
import { RULE_SUMMARIES } from "./rule-summaries.ts";
import { createZones, DEFAULT_QUARANTINE, globsOf, matcherFor } from "./zones.ts";

// By name, because this file also runs from dist.
const manifest: { name: string; version: string } = createRequire(import.meta.url)("ticktape/package.json");

interface Settings extends CheckConfig {
  /** The files that only games with `ticktape/portable` load. The command works this out from the imports. */
  readonly portable?: readonly string[];
  /** The absolute folder that zones are relative to. Default: that of the file's nearest `eslint.config.*`. */
  readonly root?: string;
}

const CONFIG_NAMES = ["js", "mjs", "cjs", "ts", "mts", "cts"].map((extension) => `eslint.config.${extension}`);

/** ESLint does not tell a rule where its config is, so this looks for it as ESLint does. */
function configFolderOf(filename: string): string | undefined {
  const file = any(CONFIG_NAMES, { cwd: dirname(filename) });
  return file && dirname(file);
}

const findingsBySource = new WeakMap<object, readonly LocalFinding[]>();

function findingsIn({ sourceCode, filename, cwd, settings }: Rule.RuleContext): readonly LocalFinding[] {
  return cached(findingsBySource, sourceCode, () => {
    forgetResolutions();
    const check = settings.ticktape as Settings | undefined;
    const root = check?.root ?? configFolderOf(filename) ?? cwd;
    const zones = createZones(root, check);
    if (!isSource(filename) || zones.isIgnored(filename)) return [];
    const isPortable = matcherFor(root, check?.portable ?? [])(filename);
    const portable = isPortable ? { isEarly: false, earlyLibraries: [] } : undefined;
    return checkText(filename, sourceCode.text, zones, { portable }).findings;
  });
}

function eslintRule(name: string, description: string): Rule.RuleModule {
  return {
    meta: { type: "problem", docs: { description }, schema: [] },
    create: (context) => ({
      Program() {
        for (const finding of findingsIn(context).filter(({ rule }) => rule === name)) {
          const { line, column, endLine, endColumn } = finding;
          const loc = { start: { line, column: column - 1 }, end: { line: endLine, column: endColumn - 1 } };
          context.report({ loc, message: sentenceOf(finding) });
        }
      },
    }),
  };
}

const plugin: ESLint.Plugin = {
  meta: { name: manifest.name, version: manifest.version },
  rules: Object.fromEntries(RULE_SUMMARIES.map(({ name, summary }) => [name, eslintRule(name, summary)])),
};

/** A flat config for these zones: the `check` section of `ticktape.config.ts`, or the defaults. */
function config(check: Settings = {}): Linter.Config {
  const { simulation = ["src"], quarantine = DEFAULT_QUARANTINE } = check;
  return {
    name: "ticktape",
    ...(check.root === undefined ? {} : { basePath: check.root }),
    files: globsOf([...simulation, ...quarantine]).map((glob) => [glob, "**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}"]),
    ignores: NOT_SIMULATION,
    plugins: { ticktape: plugin },
    settings: { ticktape: check },
    rules: Object.fromEntries(RULE_SUMMARIES.map(({ name }) => [`ticktape/${name}`, "error"])),
  };
}

const withConfigs: ESLint.Plugin & { config: typeof config; configs: { recommended: Linter.Config } } = Object.assign(
  plugin,
  { config, configs: { recommended: config() } },
);

export default withConfigs;
