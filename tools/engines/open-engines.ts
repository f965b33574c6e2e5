/** Opens every engine that was asked for, or none: one that is missing is an error before anything has started. */
import type { Config } from "../project/config.ts";
import { UsageError } from "../usage-error.ts";
import { findBrowser } from "./browser.ts";
import { openBrowserEngine } from "./browser-engine.ts";
import { bundleOnce } from "./bundle.ts";
import type { Engine, EngineName, EngineSetup } from "./engine.ts";
import { openProcessEngine } from "./process-engine.ts";

export interface OpenOptions {
  readonly browsers: Config["browsers"];
  /** The folder that the paths in `browsers` are relative to. */
  readonly root: string;
  /** How long one system may run. */
  readonly timeoutSeconds: number;
}

/** In the order of `names`. The caller closes each. */
export async function openEngines(names: readonly EngineName[], options: OpenOptions): Promise<Engine[]> {
  const bundleOf = bundleOnce();
  const { timeoutSeconds } = options;
  const found = names.map((name) => ({ name, executable: findEngine(name, options) }));
  const opened = await Promise.allSettled(
    found.map(({ name, executable }) => {
      const setup: EngineSetup = { executable, bundleOf, timeoutSeconds };
      return name === "bun" || name === "node" ? openProcessEngine(name, setup) : openBrowserEngine(name, setup);
    }),
  );
  const engines = opened.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failure = opened.find((result) => result.status === "rejected");
  if (!failure) return engines;
  await Promise.all(engines.map((engine) => engine.close()));
  throw failure.reason;
}

function findEngine(name: EngineName, options: OpenOptions): string {
  if (name === "bun") return process.execPath;
  if (name !== "node") return findBrowser(name, options);
  const node = Bun.which("node");
  if (!node) throw new UsageError("cannot find node: install Node.js 20 or later, and put it on PATH");
  return node;
}
