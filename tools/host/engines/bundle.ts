/** Bundles a game with the tracer into one module that any engine can import. Nothing in it is minified or folded. */
import { fileURLToPath } from "node:url";
import { buildForBrowser } from "../pages/build.ts";

/** Bundles each game module when it is first asked for. */
export function bundleOnce(): (module: string) => Promise<string> {
  const bundles = new Map<string, Promise<string>>();
  return (module) => {
    const bundle = bundles.get(module) ?? bundleGame(module);
    bundles.set(module, bundle);
    return bundle;
  };
}

/** The code that loads a game's bundle inside an engine. */
export async function bundleHost(kind: "process" | "worker"): Promise<string> {
  const target = kind === "process" ? "node" : "browser";
  const { outputs } = await Bun.build({ entrypoints: [inRealm(`${kind}-host.ts`)], target, format: "esm" });
  return outputs[0].text();
}

async function bundleGame(module: string): Promise<string> {
  const source = `
    import game from ${JSON.stringify(module)};
    import { traceGame } from ${JSON.stringify(inRealm("trace-game.ts"))};
    export default (request, beat) => traceGame(game, request, beat);`;
  const { outputs } = await buildForBrowser(module, source);
  return outputs[0].text();
}

function inRealm(file: string): string {
  return fileURLToPath(new URL(`realm/${file}`, import.meta.url));
}
