/**
 * Makes every entry point of ticktape mean the running copy, in this process. Both sides of a diff must hash alike,
 * and a revision may hold another copy: installed, vendored, or because it is ticktape's own repository.
 */
import { posix } from "node:path";
import manifest from "../../package.json" with { type: "json" };

export function pinEngine(): void {
  Bun.plugin({
    name: "the running ticktape",
    setup(build) {
      for (const [entry, target] of Object.entries(manifest.exports)) {
        const file = typeof target === "string" ? target : target.bun;
        const url = new URL(`../../${file}`, import.meta.url).href;
        build.module(posix.join(manifest.name, entry), async () => ({ loader: "object", exports: await import(url) }));
      }
    },
  });
}
