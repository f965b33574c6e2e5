/** Opens every engine that was asked for, or none: one that is missing is an error before anything has started. */
import type { Config } from "../project/config.ts";
import { openBrowserEngine } from "./browser-engine.ts";
import { bundleOnce } from "./bundle.ts";
import type { BundleOf, Engine, EngineName } from "./engine.ts";
import { findBrowser } from "./find-browser.ts";
import { findNode } from "./find-node.ts";
import { openProcessEngine } from "./process-engine.ts";

export interface EngineOptions {
  readonly browsers: Config["browsers"];
  /** The folder that the paths in `browsers` are relative to. */
  readonly root: string;
}

/** In the order of `names`. The caller closes each. */
export async function openEngines(names: readonly EngineName[], options: EngineOptions): Promise<Engine[]> {
  const bundleOf = bundleOnce();
  const openers = names.map((name) => findEngine(name, options));
  const opened = await Promise.allSettled(openers.map((open) => open(bundleOf)));
  const engines = opened.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failure = opened.find((result) => result.status === "rejected");
  if (!failure) return engines;
  await Promise.all(engines.map((engine) => engine.close()));
  throw failure.reason;
}

function findEngine(name: EngineName, options: EngineOptions): (bundleOf: BundleOf) => Promise<Engine> {
  if (name === "bun" || name === "node") {
    const executable = name === "bun" ? process.execPath : findNode();
    return (bundleOf) => openProcessEngine(name, executable, bundleOf);
  }
  const executables = findBrowser(name, options);
  return (bundleOf) => openBrowserEngine(name, executables, bundleOf);
}
