/** Opens every engine that was asked for, or none: one that is missing is an error before anything has started. */
import { openBrowserEngine } from "./browser-engine.ts";
import type { Engine, EngineName } from "./engine.ts";
import { type BrowserSettings, findBrowser } from "./find-browser.ts";
import { findNode } from "./find-node.ts";
import { openProcessEngine } from "./process-engine.ts";

/** In the order of `names`. The caller closes each. */
export async function openEngines(names: readonly EngineName[], options: BrowserSettings): Promise<Engine[]> {
  const openers = names.map((name) => findEngine(name, options));
  const opened = await Promise.allSettled(openers.map((open) => open()));
  const engines = opened.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failure = opened.find((result) => result.status === "rejected");
  if (!failure) return engines;
  await Promise.all(engines.map((engine) => engine.close()));
  throw failure.reason;
}

function findEngine(name: EngineName, options: BrowserSettings): () => Promise<Engine> {
  if (name === "bun" || name === "node") {
    const executable = name === "bun" ? process.execPath : findNode();
    return () => openProcessEngine(name, executable);
  }
  const executables = findBrowser(name, options);
  return () => openBrowserEngine(name, executables);
}
