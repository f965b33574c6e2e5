/** What a page downloads for core, without Pixi: every export with its dependencies, the hash's WebAssembly included. */
import { resolve } from "node:path";
import { type Row, within } from "../row.ts";

export default async function* size(): AsyncIterable<Row> {
  const entrypoints = [resolve(import.meta.dir, "../../src/core/index.ts")];
  const { outputs } = await Bun.build({ entrypoints, target: "browser", minify: true });
  const minified = new Uint8Array(await outputs[0].arrayBuffer());
  yield within({
    work: "all of core, minified and gzipped",
    ours: Bun.gzipSync(minified, { level: 9 }).length / 1000,
    peer: ["only minified", minified.length / 1000],
    unit: "KB",
  });
}
