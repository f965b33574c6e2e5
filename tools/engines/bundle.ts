/** Bundles a game with the tracer into one module that any engine can import. Nothing in it is minified or folded. */
import { fileURLToPath } from "node:url";
import { messageOf } from "../../src/core/failure.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";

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
export function bundleHost(kind: "process" | "worker"): Promise<string> {
  return build({ entrypoints: [inRealm(`${kind}-host.ts`)], target: kind === "process" ? "node" : "browser" });
}

async function bundleGame(module: string): Promise<string> {
  const entry = inRealm("generated-entry.js");
  const source = `
    import game from ${JSON.stringify(module)};
    import { traceGame } from ${JSON.stringify(inRealm("trace-game.ts"))};
    export default (request, beat) => traceGame(game, request, beat);`;
  try {
    return await build({
      entrypoints: [entry],
      files: { [entry]: source },
      target: "browser",
      minify: { keepNames: true },
      plugins: [ONE_TICKTAPE],
    });
  } catch (error) {
    const causes = (error instanceof AggregateError ? error.errors : [error]).map(causeOf);
    throw new UsageError(`${shownPath(module)} cannot be bundled for a browser: ${causes.join("; ")}`);
  }
}

/** The project may have another copy than the one that is running, and the tracer works only with its own classes. */
const ONE_TICKTAPE: Bun.BunPlugin = {
  name: "one ticktape",
  setup(builder) {
    builder.onResolve({ filter: /^ticktape(\/|$)/ }, ({ path }) => ({ path: Bun.resolveSync(path, import.meta.dir) }));
  },
};

async function build(config: Bun.BuildConfig): Promise<string> {
  const { outputs } = await Bun.build({ ...config, format: "esm" });
  return outputs[0].text();
}

function inRealm(file: string): string {
  return fileURLToPath(new URL(`realm/${file}`, import.meta.url));
}

function causeOf(error: unknown): string {
  const { message = messageOf(error), position } = error as Partial<BuildMessage>;
  return position ? `${message} (${shownPath(position.file)}:${position.line})` : message;
}
