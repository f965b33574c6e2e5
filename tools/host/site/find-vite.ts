/** Whether Vite serves a page, and with which arguments. It runs none of the project's code. */
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import * as walk from "empathic/walk";
import { unlessThrows } from "../../../src/values/internal.ts";
import type { SourceFiles } from "./source.ts";

/** In the order in which Vite looks for them. */
export const VITE_CONFIGS = ["js", "mjs", "ts", "cjs", "mts", "cts"].map((extension) => `vite.config.${extension}`);
/** A page in one of these is past Vite. */
const FINISHED = /(^|[/\\])(dist|build|public)[/\\]/;

/** As on Vite's command line. */
export interface ViteCall {
  readonly cwd: string;
  readonly root?: string;
  readonly configFile?: string;
  readonly mode?: string;
  readonly base?: string;
}

export function findVite({ page, root }: SourceFiles): ViteCall | undefined {
  for (const cwd of walk.up(dirname(page), { last: root })) {
    if (FINISHED.test(relative(cwd, page))) return undefined;
    const manifest = unlessThrows(() => JSON.parse(readFileSync(join(cwd, "package.json"), "utf8").trim()));
    const scripts = { dev: "", start: "", ...manifest?.scripts };
    const call = Object.values(scripts).flatMap((script) => servingCall(String(script), cwd) ?? [])[0];
    const isInstalled = cwd === dirname(page) && (manifest?.devDependencies?.vite ?? manifest?.dependencies?.vite);
    if (call || isInstalled || VITE_CONFIGS.some((name) => existsSync(join(cwd, name)))) return call ?? { cwd };
  }
  return undefined;
}

function servingCall(script: string, cwd: string): ViteCall | undefined {
  const words = /(?:^|[\s"'])vite(?: dev| serve)?(?! (?:build|preview|optimize)\b)((?: [^&|;]*)?)(?:$|[&|;"'])/.exec(
    script,
  );
  if (!words) return undefined;
  const text = { type: "string" } as const;
  // Of the flags that take a value, `--host` and `--open` may go without one, so a root counts only in first place.
  const options = { config: { ...text, short: "c" }, mode: { ...text, short: "m" }, base: text };
  const args = words[1].match(/[^\s"']+/g) ?? [];
  const { config, mode, base } = parseArgs({ args, options, strict: false }).values as Record<string, string>;
  return { cwd, root: args[0]?.startsWith("-") ? undefined : args[0], configFile: config, mode, base };
}
