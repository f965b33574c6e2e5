/**
 * Gives one task a fresh process for each call, cheaply. Most of a short run is loading the engine's modules, so for
 * many calls the task and the engine are bundled once. The game is not: it loads from its own files, as it always does.
 */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { GameProcess, type ProcessOptions } from "./game-process.ts";
import { reapIfKilled } from "./reaper.ts";
import type { Answer } from "./supervise.ts";
import type { Task } from "./task.ts";

/** Bundling costs about as much as it saves on this many calls. */
const CALLS_WORTH_A_BUNDLE = 4;

export class FreshProcesses<Request, Reply> implements Disposable {
  readonly #task: Task<Request, Reply>;
  readonly #options: ProcessOptions;
  #prepared: GameProcess | undefined;
  readonly #owned = new DisposableStack();
  #bundle: Promise<string> | undefined;

  /** The first process starts at once, and loads while the caller does. */
  constructor(task: Task<Request, Reply>, options: ProcessOptions, first = GameProcess.preparedFor(task, options)) {
    this.#task = task;
    this.#options = options;
    this.#prepared = first;
  }

  /** Says how many calls are to come. */
  expect(calls: number): void {
    if (calls > CALLS_WORTH_A_BUNDLE) this.bundle();
  }

  bundle(): void {
    const { path } = this.#owned.use(makeScratchFolder());
    this.#owned.use(reapIfKilled(path));
    this.#bundle = bundleTask(this.#task.url, path);
  }

  async call(request: Request): Promise<Answer<Reply>> {
    const prepared = this.#prepared;
    this.#prepared = undefined;
    const script = await this.#bundle;
    using child = prepared ?? new GameProcess(this.#options, script === undefined ? undefined : [script]);
    return await child.call(this.#task, request);
  }

  [Symbol.dispose](): void {
    this.#prepared?.[Symbol.dispose]();
    this.#owned.dispose();
  }
}

async function bundleTask(taskUrl: string, outdir: string): Promise<string> {
  const pathTo = (url: string): string => JSON.stringify(fileURLToPath(new URL(url, import.meta.url)));
  const entry = join(outdir, "entry.js");
  const source = `
    import * as core from ${pathTo("../../../src/core/index.ts")};
    import { pinEngine } from ${pathTo("pin-engine.ts")};
    import { serveTasks } from ${pathTo("serve.ts")};
    import task from ${pathTo(taskUrl)};
    pinEngine(${JSON.stringify(new URL("../../../", import.meta.url).href)}, { ...core });
    serveTasks(async () => task);`;
  // With the map, a stack names the engine's own files, which is how a report tells them from the game's.
  const { outputs } = await Bun.build({
    entrypoints: [entry],
    files: { [entry]: source },
    target: "bun",
    sourcemap: "linked",
    outdir,
  });
  return outputs[0].path;
}
