/** Bun or Node as an engine: each realm has a process and a folder of its own, and neither outlives it. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { reapIfKilled } from "../files/reaper.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { ProcessRealm } from "../runner/process-realm.ts";
import { bundleHost, bundleOf } from "./bundle.ts";
import type { Engine } from "./engine.ts";

export async function openProcessEngine(name: "bun" | "node", executable: string): Promise<Engine> {
  const host = await bundleHost("process");
  return {
    name,
    async open(job, options) {
      const bundle = await bundleOf(job);
      using owned = new DisposableStack();
      const { path } = owned.use(makeScratchFolder());
      writeFileSync(join(path, "host.mjs"), host);
      writeFileSync(join(path, "game.mjs"), bundle);
      const realm = owned.use(
        new ProcessRealm([executable, join(path, "host.mjs")], { ...options, quiet: true }, "json"),
      );
      owned.use(reapIfKilled(path, realm.pid));
      const kept = owned.move();
      return {
        run: (next) => realm.run(next),
        lastBeat: () => realm.lastBeat(),
        [Symbol.dispose]: () => kept.dispose(),
      };
    },
    close: async () => {},
  };
}
