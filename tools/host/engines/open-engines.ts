/** Opens every engine that was asked for, or none: one that is missing is an error before anything has started. */
import { delimiter, isAbsolute } from "node:path";
import type { Config } from "../project/config.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { findBrowser } from "./browser.ts";
import { openBrowserEngine } from "./browser-engine.ts";
import { bundleOnce } from "./bundle.ts";
import type { Engine, EngineName, EngineSetup } from "./engine.ts";
import { openProcessEngine } from "./process-engine.ts";

const ASK_MS = 30_000;

export interface EngineOptions {
  readonly browsers: Config["browsers"];
  /** The folder that the paths in `browsers` are relative to. */
  readonly root: string;
  /** How long one system may run. */
  readonly timeoutSeconds: number;
}

/** In the order of `names`. The caller closes each. */
export async function openEngines(names: readonly EngineName[], options: EngineOptions): Promise<Engine[]> {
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

function findEngine(name: EngineName, options: EngineOptions): string {
  if (name === "bun") return process.execPath;
  return name === "node" ? findNode() : findBrowser(name, options);
}

/** Each `node` on PATH is asked what it is, as `bun run` and `bunx` put Bun there under that name. */
function findNode(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).flatMap((PATH) => Bun.which("node", { PATH }) ?? []);
  for (const candidate of candidates) {
    const asked = Bun.spawnSync(
      [candidate, "-p", '"Bun" in globalThis || "Deno" in globalThis ? "" : process.execPath'],
      { timeout: ASK_MS },
    );
    const executable = asked.stdout.toString().trim();
    if (asked.success && isAbsolute(executable)) return executable;
  }
  const others = candidates.length > 0 ? ` (${candidates.join(", ")} did not answer as Node.js)` : "";
  throw new UsageError(`cannot find node${others}: install Node.js 20 or later, and put it on PATH`);
}
