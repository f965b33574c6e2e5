/**
 * Makes every entry point of ticktape mean the running copy, in this process. The tools work only with their own
 * classes, and a project or one of its revisions may hold another copy.
 */
import manifest from "../../../package.json" with { type: "json" };

/** `root` is the URL of this package's folder. `core`, if given, is the main entry point, already loaded. */
export function pinEngine(root: string, core?: Record<string, unknown>): void {
  Bun.plugin({
    name: "the running ticktape",
    setup(build) {
      for (const [entry, target] of Object.entries(manifest.exports)) {
        const { href } = new URL(typeof target === "string" ? target : target.bun, root);
        const load = async (): Promise<Record<string, unknown>> => (entry === "." && core) || import(href);
        build.module(manifest.name + entry.slice(1), async () => ({ loader: "object", exports: await load() }));
      }
    },
  });
}
