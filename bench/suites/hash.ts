/** `hash()` against the usual way of hashing a world, and against the floor: xxh64 over its raw bytes. */
import stringify from "fast-json-stable-stringify";
import xxhash from "xxhash-wasm";
import { race } from "../measure.ts";
import { asBytes, asObjects } from "../plain-world.ts";
import { fasterThan, figure, type Row, within } from "../row.ts";
import { churnedScene, SIZES, TARGET_SIZE, tidyScene } from "../scene.ts";

const { h64, h64Raw } = await xxhash();

export default function* hash(): Iterable<Row> {
  for (const [kind, scene] of Object.entries({ tidy: tidyScene, churned: churnedScene })) {
    for (const size of SIZES) {
      const sim = scene(size);
      const objects = asObjects(sim);
      const bytes = asBytes(sim);
      const { ours, json, raw } = race({
        ours: { prepare: () => sim.step(), run: () => sim.hash() },
        json: { run: () => h64(stringify(objects)) },
        raw: { run: () => h64Raw(bytes) },
      });
      const work = `hash, ${figure(size)} ${kind}`;
      const hasTarget = size === TARGET_SIZE;
      yield fasterThan({ work, ours, peer: ["sorted JSON + xxh64", json], target: hasTarget ? 150 : undefined });
      yield within({ work, ours, peer: ["xxh64 of raw bytes", raw], target: hasTarget ? 4 : undefined });
    }
  }
}
